// HLSL's names for the short vectors, and the one intrinsic that takes them.
#pragma once

#include <reamp/graphics/short_vector.h>

namespace Concurrency {
namespace reamp_detail {

inline unsigned masked_byte_differences(unsigned reference, unsigned source) restrict(amp) {
  unsigned sum = 0;
  for (int bit = 0; bit < 32; bit += 8) {
    const unsigned wanted = reference >> bit & 0xFF;
    const unsigned seen = source >> bit & 0xFF;
    sum += wanted == 0 ? 0 : wanted > seen ? wanted - seen : seen - wanted;
  }
  return sum;
}

} // namespace reamp_detail

namespace graphics {
namespace direct3d {

#define REAMP_DETAIL_NAME_VECTORS(S)                                                                         \
  typedef S##_2 S##2;                                                                                        \
  typedef S##_3 S##3;                                                                                        \
  typedef S##_4 S##4;
REAMP_DETAIL_EACH_SCALAR(REAMP_DETAIL_NAME_VECTORS)
#undef REAMP_DETAIL_NAME_VECTORS

// Component k compares the four bytes of `reference` with bytes k to k + 3 of `source`.
inline uint4 msad4(uint reference, uint2 source, uint4 accumulated) restrict(amp) {
  using reamp_detail::masked_byte_differences;
  return uint4(accumulated.x + masked_byte_differences(reference, source.x),
               accumulated.y + masked_byte_differences(reference, source.x >> 8 | source.y << 24),
               accumulated.z + masked_byte_differences(reference, source.x >> 16 | source.y << 16),
               accumulated.w + masked_byte_differences(reference, source.x >> 24 | source.y << 8));
}

} // namespace direct3d
} // namespace graphics
} // namespace Concurrency
