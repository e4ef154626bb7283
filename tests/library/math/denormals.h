// Direct3D lets a device take float denormals for zero, and some drivers do.
#pragma once

#include <amp.h>

/// Whether a multiplication on the default device loses a float denormal, as its operand or as its result.
inline bool probeForFlushing() {
  const float factors[] = {0x1p-127f, 4, 0x1p-126f, 0.25f};
  const concurrency::array_view<const float, 2> in(2, 2, factors);
  const concurrency::array_view<float> products(2);
  concurrency::parallel_for_each(
      products.extent, [=](concurrency::index<1> i) restrict(amp) {
        products[i] = in(i[0], 0) * in(i[0], 1);
      });
  return products[0] == 0 || products[1] == 0;
}
