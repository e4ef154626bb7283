#include "harness/formulas.h"

#define KERNEL(name, A, Output) \
  kernel void name(global const A* restrict a, global const float* restrict b, global Output* restrict output, int size)

#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))

KERNEL(copyLine, float, float) {
  output[get_global_id(0)] = a[get_global_id(0)];
}

KERNEL(scale, float, float) {
  output[get_global_id(0)] = STREAM_FACTOR * a[get_global_id(0)];
}

KERNEL(add, float, float) {
  const size_t i = get_global_id(0);
  output[i] = a[i] + b[i];
}

KERNEL(triad, float, float) {
  const size_t i = get_global_id(0);
  output[i] = a[i] + STREAM_FACTOR * b[i];
}

KERNEL(doubleEach, float, uint) {
  output[get_global_id(0)] *= 2;
}

static void storeSumOfGroup(float own, local float* parts, global float* sums) {
  const int place = get_local_id(0);
  parts[place] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = LINE_TILE / 2; step > 0; step /= 2) {
    if (place < step)
      parts[place] += parts[place + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (place == 0)
    sums[get_group_id(0)] = parts[0];
}

KERNEL(reduce, float, float) {
  local float parts[LINE_TILE];
  storeSumOfGroup(a[X], parts, output);
}

KERNEL(dotProduct, float, float) {
  local float parts[LINE_TILE];
  float sum = 0;
  for (int i = X; i < size; i += STRIDING_THREADS)
    sum += a[i] * b[i];
  storeSumOfGroup(sum, parts, output);
}

KERNEL(histogram, uint, uint) {
  local uint own[BINS];
  own[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = X; i < size; i += STRIDING_THREADS)
    atomic_inc(&own[a[i] % BINS]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&output[get_local_id(0)], own[get_local_id(0)]);
}

KERNEL(blur, float, float) {
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += gaussianWeight(dy, dx) * a[clampIndex(Y + dy, size) * size + clampIndex(X + dx, size)];
  output[Y * size + X] = sum;
}

KERNEL(blurInTiles, float, float) {
  local float halo[TILE + 2][TILE + 2];
  const int top = get_group_id(1) * TILE, left = get_group_id(0) * TILE;
  const int row = get_local_id(1), column = get_local_id(0);
  for (int y = row; y < TILE + 2; y += TILE)
    for (int x = column; x < TILE + 2; x += TILE)
      halo[y][x] = a[clampIndex(top + y - 1, size) * size + clampIndex(left + x - 1, size)];
  barrier(CLK_LOCAL_MEM_FENCE);

  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += gaussianWeight(dy, dx) * halo[row + 1 + dy][column + 1 + dx];
  if (Y < size && X < size)
    output[Y * size + X] = sum;
}

KERNEL(convolveRows, float, float) {
  float sum = 0;
  for (int k = -RADIUS; k <= RADIUS; ++k)
    if (X + k >= 0 && X + k < size)
      sum += b[k + RADIUS] * a[Y * size + X + k];
  output[(size + Y) * size + X] = sum;
}

KERNEL(convolveColumns, float, float) {
  float sum = 0;
  for (int k = -RADIUS; k <= RADIUS; ++k)
    if (Y + k >= 0 && Y + k < size)
      sum += b[k + RADIUS] * output[(size + Y + k) * size + X];
  output[Y * size + X] = sum;
}

KERNEL(stencil, float, float) {
  const int z = get_global_id(2), last = size - 1, i = (z * size + Y) * size + X;
  if (X == 0 || Y == 0 || z == 0 || X == last || Y == last || z == last)
    output[i] = a[i];
  else
    output[i] = 0.25f * a[i] + 0.125f * (a[i - 1] + a[i + 1] + a[i - size] + a[i + size] +
                                         a[i - size * size] + a[i + size * size]);
}

KERNEL(multiply, float, float) {
  float sum = 0;
  for (int k = 0; k < size; ++k)
    sum += a[Y * size + k] * b[k * size + X];
  output[Y * size + X] = sum;
}

KERNEL(multiplyInTiles, float, float) {
  local float blockOfA[TILE][TILE], blockOfB[TILE][TILE];
  const int y = get_local_id(1), x = get_local_id(0);
  float sum = 0;
  for (int start = 0; start < size; start += TILE) {
    blockOfA[y][x] = a[Y * size + start + x];
    blockOfB[y][x] = b[(start + y) * size + X];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k)
      sum += blockOfA[y][k] * blockOfB[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  output[Y * size + X] = sum;
}

KERNEL(transpose, float, float) {
  output[Y * size + X] = a[X * size + Y];
}

KERNEL(accelerate, Body, Vector) {
  const Body own = a[X];
  Vector sum = {0, 0, 0};
  for (int j = 0; j < size; ++j) {
    const float dx = a[j].x - own.x, dy = a[j].y - own.y, dz = a[j].z - own.z;
    const float strength = pull(dx, dy, dz, a[j].mass);
    sum.x += strength * dx;
    sum.y += strength * dy;
    sum.z += strength * dz;
  }
  output[X] = sum;
}

KERNEL(price, Option, float) {
  const size_t i = get_global_id(0);
  output[i] = callPrice(a[i].price, a[i].strike, a[i].years);
}

KERNEL(mandelbrot, float, int) {
  output[Y * size + X] = mandelbrotSteps(Y, X, size);
}

KERNEL(trace, Sphere, float) {
  const Vector ray = rayThrough(Y, X, size);
  float nearest = NO_HIT;
  int hit = -1;
  for (int s = 0; s < SPHERES; ++s) {
    const float distance = distanceToSphere(ray, a[s].x, a[s].y, a[s].z, a[s].radius);
    if (distance < nearest) {
      nearest = distance;
      hit = s;
    }
  }
  output[Y * size + X] = hit < 0 ? 0 : brightness(ray, nearest, a[hit]);
}
