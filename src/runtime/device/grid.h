// How a GPU's launch is cut into blocks of threads, and into grids that its driver accepts.
#pragma once

#include "image/launch_abi.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace reamp::runtime {

using Size3 = std::array<uint32_t, 3>;

inline uint64_t volumeOf(const Size3& size) {
  return uint64_t{size[0]} * size[1] * size[2];
}

/// The thread at a position along axes 0, 1 and 2, in the terms of the kernel's language: "thread (3, 4)".
std::string describeThread(const image::KernelImage& image, const Size3& position,
                           std::span<const int32_t> domain, const char* closure);

/// The block for an untiled launch of `size` threads. Warps stay full and contiguous in memory even where the
/// last dimension is narrow, and a small launch still reaches every multiprocessor.
Size3 chooseBlock(const Size3& size, uint32_t multiprocessors,
                  uint32_t mostThreads = image::kMaxUntiledBlock);

/// Covers the launch with grids of at most `mostBlocks`, each of which spans `block` points a block. It sets
/// LaunchHeader::firstGroup before each call of `launchGrid(grid)`.
void forEachGrid(image::LaunchHeader& header, const Size3& block, const Size3& mostBlocks,
                 const auto& launchGrid) {
  auto forEachPart = [&](int axis, const auto& next) {
    uint64_t blocks = (header.size[axis] - 1) / block[axis] + 1;
    for (uint64_t first = 0; first < blocks; first += mostBlocks[axis]) {
      header.firstGroup[axis] = first;
      next(static_cast<uint32_t>(std::min<uint64_t>(blocks - first, mostBlocks[axis])));
    }
  };
  forEachPart(2, [&](uint32_t z) {
    forEachPart(1, [&](uint32_t y) { forEachPart(0, [&](uint32_t x) { launchGrid(Size3{x, y, z}); }); });
  });
}

} // namespace reamp::runtime
