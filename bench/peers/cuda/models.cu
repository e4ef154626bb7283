#include "cuda_run.h"

namespace bench {
namespace {

// A CUDA programmer would use float4, which loads a body at once.
__global__ void accelerate(const float4* __restrict__ bodies, In, Vector* __restrict__ accelerations,
                           int count) {
  const int i = globalX();
  if (i >= count)
    return;
  const float4 own = bodies[i];
  Vector sum = {0, 0, 0};
  for (int j = 0; j < count; ++j) {
    const float4 other = bodies[j];
    const float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
    const float strength = pull(dx, dy, dz, other.w);
    sum.x += strength * dx;
    sum.y += strength * dy;
    sum.z += strength * dz;
  }
  accelerations[i] = sum;
}

__global__ void price(const Option* __restrict__ options, In, Out calls, int count) {
  if (const int i = globalX(); i < count)
    calls[i] = callPrice(options[i].price, options[i].strike, options[i].years);
}

__global__ void mandelbrot(In, In, int* steps, int size) {
  if (const int x = globalX(), y = globalY(); x < size && y < size)
    steps[y * size + x] = mandelbrotSteps(y, x, size);
}

__global__ void trace(const Sphere* __restrict__ spheres, In, Out picture, int size) {
  const int x = globalX(), y = globalY();
  if (x >= size || y >= size)
    return;
  const Vector ray = rayThrough(y, x, size);
  float nearest = NO_HIT;
  int hit = -1;
  for (int s = 0; s < SPHERES; ++s) {
    const float distance = distanceToSphere(ray, spheres[s].x, spheres[s].y, spheres[s].z, spheres[s].radius);
    if (distance < nearest) {
      nearest = distance;
      hit = s;
    }
  }
  picture[y * size + x] = hit < 0 ? 0 : brightness(ray, nearest, spheres[hit]);
}

const Registration kAll[] = {{"n-body", onGpu(over(1, kLine, accelerate))},
                             {"Black-Scholes", onGpu(over(1, kLine, price))},
                             {"Mandelbrot", onGpu(over(2, kPlane, mandelbrot))},
                             {"ray tracer", onGpu(over(2, kPlane, trace))}};

} // namespace
} // namespace bench
