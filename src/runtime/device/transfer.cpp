#include "runtime/device/transfer.h"

#include "runtime/support/thread_pool.h"

#include <algorithm>
#include <cstring>

namespace reamp::runtime {
namespace {

constexpr uint64_t kBytesPerChunk = uint64_t{128} << 10;
constexpr uint64_t kLeastParallelBytes = 4 * kBytesPerChunk;

// `begin` and `end` count the transfer's bytes in row-major order.
void copyPart(const char* from, char* to, const Transfer& transfer, uint64_t begin, uint64_t end) {
  uint64_t column = begin % transfer.width;
  uint64_t row = begin / transfer.width % transfer.rows;
  uint64_t slice = begin / transfer.width / transfer.rows;
  for (uint64_t left = end - begin; left != 0; column = 0) {
    uint64_t bytes = std::min(left, transfer.width - column);
    std::memmove(to + transfer.to.advanced(column, row, slice).offset,
                 from + transfer.from.advanced(column, row, slice).offset, bytes);
    left -= bytes;
    if (++row == transfer.rows) {
      row = 0;
      ++slice;
    }
  }
}

// Two views that were built separately over one piece of memory may be copied to each other.
bool mayOverlap(const char* from, const char* to, const Transfer& transfer) {
  auto range = [&](const char* base, const Placement& place) {
    auto start = reinterpret_cast<uintptr_t>(base);
    return std::pair(start + place.offset,
                     start + place.advanced(transfer.width, transfer.rows - 1, transfer.slices - 1).offset);
  };
  auto [fromBegin, fromEnd] = range(from, transfer.from);
  auto [toBegin, toEnd] = range(to, transfer.to);
  return fromBegin < toEnd && toBegin < fromEnd;
}

} // namespace

void splitTransfer(const Transfer& transfer, uint64_t mostBytes,
                   const std::function<void(const Transfer&)>& take) {
  uint64_t width = std::min(transfer.width, mostBytes);
  uint64_t rows = std::clamp<uint64_t>(mostBytes / transfer.width, 1, transfer.rows);
  uint64_t slices = std::clamp<uint64_t>(mostBytes / (transfer.width * transfer.rows), 1, transfer.slices);
  for (uint64_t z = 0; z < transfer.slices; z += slices)
    for (uint64_t y = 0; y < transfer.rows; y += rows)
      for (uint64_t x = 0; x < transfer.width; x += width)
        take({std::min(width, transfer.width - x), std::min(rows, transfer.rows - y),
              std::min(slices, transfer.slices - z), transfer.from.advanced(x, y, z),
              transfer.to.advanced(x, y, z)});
}

void copyOnHost(const char* from, char* to, const Transfer& transfer) {
  if (transfer.bytes() < kLeastParallelBytes || mayOverlap(from, to, transfer))
    return copyPart(from, to, transfer, 0, transfer.bytes());
  ThreadPool::shared().run({.end = transfer.bytes(), .leastChunk = kBytesPerChunk},
                           [&](uint64_t begin, uint64_t end) { copyPart(from, to, transfer, begin, end); });
}

} // namespace reamp::runtime
