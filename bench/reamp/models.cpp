#include "amp_run.h"

namespace bench {
namespace {

void accelerate(const accelerator_view& queue, array_view<Vector> accelerations,
                array_view<const Body> bodies) {
  const int count = bodies.extent[0];
  parallel_for_each(
      queue, bodies.extent, [=](index<1> i) restrict(amp) {
        const Body own = bodies[i];
        Vector sum = {0, 0, 0};
        for (int j = 0; j < count; ++j) {
          const Body other = bodies[j];
          const float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
          const float strength = pull(dx, dy, dz, other.mass);
          sum.x += strength * dx;
          sum.y += strength * dy;
          sum.z += strength * dz;
        }
        accelerations[i] = sum;
      });
}

void price(const accelerator_view& queue, array_view<float> calls, array_view<const Option> options) {
  parallel_for_each(
      queue, calls.extent, [=](index<1> i) restrict(amp) {
        calls[i] = callPrice(options[i].price, options[i].strike, options[i].years);
      });
}

void mandelbrot(const accelerator_view& queue, array_view<int, 2> steps) {
  const int size = steps.extent[0];
  parallel_for_each(
      queue, steps.extent, [=](index<2> i) restrict(amp) { steps[i] = mandelbrotSteps(i[0], i[1], size); });
}

void trace(const accelerator_view& queue, array_view<float, 2> picture, array_view<const Sphere> spheres) {
  const int size = picture.extent[0], count = spheres.extent[0];
  parallel_for_each(
      queue, picture.extent, [=](index<2> i) restrict(amp) {
        const Vector ray = rayThrough(i[0], i[1], size);
        float nearest = NO_HIT;
        int hit = -1;
        for (int s = 0; s < count; ++s) {
          const float distance =
              distanceToSphere(ray, spheres[s].x, spheres[s].y, spheres[s].z, spheres[s].radius);
          if (distance < nearest) {
            nearest = distance;
            hit = s;
          }
        }
        picture[i] = hit < 0 ? 0 : brightness(ray, nearest, spheres[hit]);
      });
}

const Registration kAll[] = {{"n-body", onDevice(accelerate)},
                             {"Black-Scholes", onDevice(price)},
                             {"Mandelbrot", onDevice(mandelbrot)},
                             {"ray tracer", onDevice(trace)}};

} // namespace
} // namespace bench
