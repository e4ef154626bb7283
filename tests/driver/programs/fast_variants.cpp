// Kernels whose fast variants the tests look into. The dumps are named after their order.
#include <amp.h>

using namespace concurrency;

void smooth(array_view<const float, 2> input, array_view<float, 2> output) {
  parallel_for_each(
      output.extent, [=](index<2> i) restrict(amp) {
        float sum = 0;
        for (int dy = -1; dy <= 1; ++dy)
          if (i[0] + dy >= 0 && i[0] + dy < input.extent[0])
            sum += input(i[0] + dy, i[1]);
        output[i] = sum;
      });
}

struct Particle {
  float x, y, z, mass;
};

void weigh(array_view<const Particle> particles, array_view<float> moments) {
  parallel_for_each(
      moments.extent, [=](index<1> i) restrict(amp) {
        const Particle own = particles[i];
        moments[i] = (own.x + own.y + own.z) * own.mass;
      });
}

void copyByColumns(array_view<const float, 2> input, array_view<float, 2> output) {
  parallel_for_each(output.extent, [=](index<2> i) restrict(amp) { output(i[1], i[0]) = input(i[1], i[0]); });
}

void count(array_view<const int> values, array_view<unsigned> counts) {
  parallel_for_each(values.extent, [=](index<1> i) restrict(amp) { atomic_fetch_inc(&counts[values[i]]); });
}

void shift(array_view<const float> input, array_view<Particle> particles) {
  const int size = input.extent[0];
  parallel_for_each(
      input.extent, [=](index<1> i) restrict(amp) {
        particles[i] = {input[(i[0] + size - 1) % size], input[i], input[(i[0] + 1) % size], 1};
      });
}
