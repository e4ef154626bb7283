#pragma once

#include "runtime/core/region.h"

#include <reamp/runtime.h>

#include <span>
#include <string>

namespace reamp::runtime {

/// Where a view's elements lie in its source. It points into the view, and owns nothing.
struct Layout {
  uint64_t begin; ///< The first element's first byte.
  uint64_t end;   ///< Past the last element.
  uint64_t elementCount;
  const int32_t* extent;
  const uint32_t* pitch; ///< Null for dense elements.
  uint32_t rank;
  uint32_t elementSize;

  /// Throws unless the view is well formed and lies within `sourceSize` bytes.
  static Layout of(reamp_view_ref view, uint64_t sourceSize);

  static Layout ofBytes(uint64_t begin, uint64_t end) {
    return {begin, end, end - begin, nullptr, nullptr, 0, 1};
  }

  std::span<const int32_t> extents() const { return {extent, rank}; }
  bool isContiguous() const { return end - begin == elementCount * elementSize; }

  /// The same extents with no gaps, from offset 0.
  Layout dense() const {
    return {0, elementCount * elementSize, elementCount, extent, nullptr, rank, elementSize};
  }

  /// The bytes of all elements, or of the first `count` in row-major order.
  Region region() const;
  Region region(uint64_t count) const;
};

/// Moves the first `count` elements between two layouts of equal extents and element size.
std::vector<Transfer> planCopy(const Layout& from, const Layout& to, uint64_t count);

/// As in "(3, 4)".
std::string describeExtent(std::span<const int32_t> extent);

} // namespace reamp::runtime
