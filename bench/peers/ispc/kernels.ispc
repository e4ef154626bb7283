#include "harness/formulas.h"

extern "C" uniform int threadCount();

#define PARAMETERS(A, Output) \
  const uniform A a[], const uniform float b[], uniform Output output[], uniform int size

// Defines the kernel `name` as so many tasks for each thread. The body follows.
#define KERNEL(name, tasksPerThread, A, Output)                           \
  task void name##Task(PARAMETERS(A, Output));                            \
  export void name(PARAMETERS(A, Output)) {                               \
    launch[tasksPerThread * threadCount()] name##Task(a, b, output, size); \
  }                                                                       \
  task void name##Task(PARAMETERS(A, Output))

// This task's share of `count` things.
#define BEGIN(count) ((uniform int)((uniform int64)(count) * taskIndex / taskCount))
#define END(count) ((uniform int)((uniform int64)(count) * (taskIndex + 1) / taskCount))
#define OWN(count) BEGIN(count) ... END(count)

KERNEL(copyLine, 1, float, float) {
  foreach (i = OWN(size))
    output[i] = a[i];
}

KERNEL(scale, 1, float, float) {
  foreach (i = OWN(size))
    output[i] = STREAM_FACTOR * a[i];
}

KERNEL(add, 1, float, float) {
  foreach (i = OWN(size))
    output[i] = a[i] + b[i];
}

KERNEL(triad, 1, float, float) {
  foreach (i = OWN(size))
    output[i] = a[i] + STREAM_FACTOR * b[i];
}

KERNEL(dot, 1, float, float) {
  float sum = 0;
  foreach (i = OWN(size))
    sum += a[i] * b[i];
  output[taskIndex] = reduce_add(sum);
}

KERNEL(doubleEach, 1, float, unsigned int) {
  foreach (i = OWN(size))
    output[i] *= 2;
}

// On a CPU nobody would stage a halo, so this stands against the tiled blur too.
KERNEL(blur, 4, float, float) {
  foreach (y = OWN(size), x = 0 ... size) {
    float sum = 0;
    for (uniform int dy = -1; dy <= 1; ++dy)
      for (uniform int dx = -1; dx <= 1; ++dx)
        sum += gaussianWeight(dy, dx) * a[clampIndex(y + dy, size) * size + clampIndex(x + dx, size)];
    output[y * size + x] = sum;
  }
}

task void convolveRows(PARAMETERS(float, float)) {
  foreach (y = OWN(size), x = 0 ... size) {
    float sum = 0;
    for (uniform int k = -RADIUS; k <= RADIUS; ++k)
      if (x + k >= 0 && x + k < size)
        sum += b[k + RADIUS] * a[y * size + x + k];
    output[y * size + x] = sum;
  }
}

task void convolveColumns(PARAMETERS(float, float)) {
  for (uniform int y = BEGIN(size); y < END(size); ++y) {
    foreach (x = 0 ... size) {
      float sum = 0;
      for (uniform int k = -RADIUS; k <= RADIUS; ++k)
        if (y + k >= 0 && y + k < size)
          sum += b[k + RADIUS] * a[(y + k) * size + x];
      output[y * size + x] = sum;
    }
  }
}

export void convolve(PARAMETERS(float, float)) {
  launch[4 * threadCount()] convolveRows(a, b, output + size * size, size);
  sync;
  launch[4 * threadCount()] convolveColumns(output + size * size, b, output, size);
}

KERNEL(stencil, 4, float, float) {
  const uniform int last = size - 1;
  foreach (z = OWN(size), y = 0 ... size, x = 0 ... size) {
    const int i = (z * size + y) * size + x;
    if (x == 0 || y == 0 || z == 0 || x == last || y == last || z == last)
      output[i] = a[i];
    else
      output[i] = 0.25f * a[i] + 0.125f * (a[i - 1] + a[i + 1] + a[i - size] + a[i + size] +
                                           a[i - size * size] + a[i + size * size]);
  }
}

KERNEL(multiply, 4, float, float) {
  for (uniform int y = BEGIN(size); y < END(size); ++y) {
    foreach (x = 0 ... size) {
      float sum = 0;
      for (uniform int k = 0; k < size; ++k)
        sum += a[y * size + k] * b[k * size + x];
      output[y * size + x] = sum;
    }
  }
}

KERNEL(multiplyInTiles, 4, float, float) {
  const uniform int tiles = size / TILE;
  for (uniform int tile = BEGIN(tiles * tiles); tile < END(tiles * tiles); ++tile) {
    const uniform int top = tile / tiles * TILE, left = tile % tiles * TILE;
    uniform float sums[TILE][TILE];
    foreach (y = 0 ... TILE, x = 0 ... TILE)
      sums[y][x] = 0;
    for (uniform int start = 0; start < size; start += TILE) {
      for (uniform int y = 0; y < TILE; ++y) {
        foreach (x = 0 ... TILE) {
          float sum = sums[y][x];
          for (uniform int k = 0; k < TILE; ++k)
            sum += a[(top + y) * size + start + k] * b[(start + k) * size + left + x];
          sums[y][x] = sum;
        }
      }
    }
    foreach (y = 0 ... TILE, x = 0 ... TILE)
      output[(top + y) * size + left + x] = sums[y][x];
  }
}

KERNEL(transpose, 4, float, float) {
  foreach (y = OWN(size), x = 0 ... size)
    output[y * size + x] = a[x * size + y];
}

KERNEL(reduce, 1, float, float) {
  for (uniform int tile = BEGIN(size / LINE_TILE); tile < END(size / LINE_TILE); ++tile) {
    float sum = 0;
    foreach (i = 0 ... LINE_TILE)
      sum += a[tile * LINE_TILE + i];
    output[tile] = reduce_add(sum);
  }
}

KERNEL(histogram, 1, unsigned int, unsigned int) {
  uniform unsigned int own[BINS];
  foreach (bin = 0 ... BINS)
    own[bin] = 0;
  const uniform int end = END(size);
  for (uniform int i = BEGIN(size); i < end; ++i)
    ++own[a[i] % BINS];
  for (uniform int bin = 0; bin < BINS; ++bin)
    atomic_add_global(&output[bin], own[bin]);
}

KERNEL(accelerate, 4, Body, Vector) {
  foreach (i = OWN(size)) {
    const Body own = a[i];
    Vector sum = {0, 0, 0};
    for (uniform int j = 0; j < size; ++j) {
      const float dx = a[j].x - own.x, dy = a[j].y - own.y, dz = a[j].z - own.z;
      const float strength = pull(dx, dy, dz, a[j].mass);
      sum.x += strength * dx;
      sum.y += strength * dy;
      sum.z += strength * dz;
    }
    output[i] = sum;
  }
}

KERNEL(price, 4, Option, float) {
  foreach (i = OWN(size))
    output[i] = callPrice(a[i].price, a[i].strike, a[i].years);
}

KERNEL(mandelbrot, 32, float, int) {
  foreach (y = OWN(size), x = 0 ... size)
    output[y * size + x] = mandelbrotSteps(y, x, size);
}

KERNEL(trace, 32, Sphere, float) {
  foreach (y = OWN(size), x = 0 ... size) {
    const Vector ray = rayThrough(y, x, size);
    float nearest = NO_HIT;
    int hit = -1;
    for (uniform int s = 0; s < SPHERES; ++s) {
      const float distance = distanceToSphere(ray, a[s].x, a[s].y, a[s].z, a[s].radius);
      if (distance < nearest) {
        nearest = distance;
        hit = s;
      }
    }
    float shown = 0;
    if (hit >= 0)
      shown = brightness(ray, nearest, a[hit]);
    output[y * size + x] = shown;
  }
}
