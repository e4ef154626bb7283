#include "harness/formulas.h"
#include "harness/host_run.h"

namespace bench {
namespace {

void accelerate(const Body* __restrict bodies, const float*, Vector* __restrict accelerations, int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i) {
    const Body own = bodies[i];
    float x = 0, y = 0, z = 0;
#pragma omp simd reduction(+ : x, y, z)
    for (int j = 0; j < count; ++j) {
      const float dx = bodies[j].x - own.x, dy = bodies[j].y - own.y, dz = bodies[j].z - own.z;
      const float strength = pull(dx, dy, dz, bodies[j].mass);
      x += strength * dx;
      y += strength * dy;
      z += strength * dz;
    }
    accelerations[i] = {x, y, z};
  }
}

void price(const Option* __restrict options, const float*, float* __restrict calls, int count) {
#pragma omp parallel for simd
  for (int i = 0; i < count; ++i)
    calls[i] = callPrice(options[i].price, options[i].strike, options[i].years);
}

// Rows differ in cost, so a static schedule would leave cores idle.
void mandelbrot(const float*, const float*, int* steps, int size) {
#pragma omp parallel for schedule(dynamic)
  for (int y = 0; y < size; ++y) {
#pragma omp simd
    for (int x = 0; x < size; ++x)
      steps[y * size + x] = mandelbrotSteps(y, x, size);
  }
}

void trace(const Sphere* __restrict spheres, const float*, float* __restrict picture, int size) {
#pragma omp parallel for schedule(dynamic)
  for (int y = 0; y < size; ++y) {
#pragma omp simd
    for (int x = 0; x < size; ++x) {
      const Vector ray = rayThrough(y, x, size);
      float nearest = NO_HIT;
      int hit = -1;
      for (int s = 0; s < SPHERES; ++s) {
        const float distance =
            distanceToSphere(ray, spheres[s].x, spheres[s].y, spheres[s].z, spheres[s].radius);
        if (distance < nearest) {
          nearest = distance;
          hit = s;
        }
      }
      picture[y * size + x] = hit < 0 ? 0 : brightness(ray, nearest, spheres[hit]);
    }
  }
}

const Registration kAll[] = {{"n-body", onHost(accelerate)},
                             {"Black-Scholes", onHost(price)},
                             {"Mandelbrot", onHost(mandelbrot)},
                             {"ray tracer", onHost(trace)}};

} // namespace
} // namespace bench
