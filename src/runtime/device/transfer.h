// A strided copy of up to three dimensions: the one shape in which data moves.
#pragma once

#include <cstdint>
#include <functional>

namespace reamp::runtime {

/// Where a transfer's bytes lie in one memory. Rows never overlap, and nor do slices.
struct Placement {
  uint64_t offset = 0;
  uint64_t rowPitch = 0;   ///< Meaningless for one row.
  uint64_t slicePitch = 0; ///< Meaningless for one slice. It need not be a multiple of `rowPitch`.

  Placement advanced(uint64_t bytes, uint64_t rows, uint64_t slices) const {
    return {offset + bytes + rows * rowPitch + slices * slicePitch, rowPitch, slicePitch};
  }
};

struct Transfer {
  uint64_t width = 0; ///< In bytes.
  uint64_t rows = 1;
  uint64_t slices = 1; ///< 1 if `rows` is.
  Placement from;
  Placement to;

  uint64_t bytes() const { return width * rows * slices; }

  /// The two halves of a transfer that goes through the start of a dense buffer.
  Transfer packing() const { return {width, rows, slices, from, {0, width, width * rows}}; }
  Transfer unpacking() const { return {width, rows, slices, {0, width, width * rows}, to}; }
};

/// Cuts a transfer into pieces of at most `mostBytes`.
void splitTransfer(const Transfer& transfer, uint64_t mostBytes,
                   const std::function<void(const Transfer&)>& take);

/// Carries out a transfer between two pieces of host memory, with several threads if it is large.
void copyOnHost(const char* from, char* to, const Transfer& transfer);

} // namespace reamp::runtime
