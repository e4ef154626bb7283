#include <amp.h>

#include <cstdio>

int main() {
  // The exact product is 1 + 2^-11 + 2^-24, and rounding it loses the last term.
  float values[] = {1.0F + 0x1p-12F, -(1.0F + 0x1p-11F)};
  concurrency::array_view<float> view(2, values);
  concurrency::parallel_for_each(
      concurrency::extent<1>(1), [=](concurrency::index<1> i) restrict(amp) {
        view[i] = view[i] * view[i] + view[i + 1];
      });
  std::printf("%g\n", view[0]);
}
