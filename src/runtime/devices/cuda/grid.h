#pragma once

#include <array>
#include <cstdint>

namespace reamp::runtime::cuda {

using Size3 = std::array<uint32_t, 3>;

struct GridLimits {
  Size3 blocks{};
  uint32_t multiprocessors = 0;
};

/// The block for an untiled launch of `size` threads. Warps stay full and contiguous in memory even where the
/// last dimension is narrow, and a small launch still reaches every multiprocessor.
Size3 chooseBlock(const Size3& size, uint32_t multiprocessors);

} // namespace reamp::runtime::cuda
