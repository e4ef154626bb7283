#pragma once

#include "runtime/core/kernel.h"

namespace reamp::runtime {

/// A grid kernel's object while it is filled in.
class GridClosure {
public:
  explicit GridClosure(const image::KernelImage& image)
      : units_((image.closureSize + sizeof(image::GridHeader) - 1) / sizeof(image::GridHeader)),
        size_(image.closureSize) {
    std::ranges::fill(bytes(), 0);
  }

  image::GridHeader& grid() const { return units_[0]; }
  std::span<char> bytes() const { return {reinterpret_cast<char*>(&grid()), size_}; }
  void store(uint32_t offset, const void* value, size_t size) const {
    std::copy_n(static_cast<const char*>(value), size, bytes().data() + offset);
  }

private:
  InlineArray<image::GridHeader, 16> units_;
  size_t size_;
};

/// Throws REAMP_INVALID_DOMAIN unless the kernel allows such tiles.
void checkGrid(const Kernel& kernel, const image::GridHeader& grid);

/// Launches a kernel of CUDA, OpenCL C or HLSL. `pointees` has one for each slot that is a pointer, and then
/// the other data that addresses in memory may lead to, in the order of those addresses.
void launchGrid(Kernel& kernel, Queue& queue, const GridClosure& closure, std::span<const Pointee> pointees);

} // namespace reamp::runtime
