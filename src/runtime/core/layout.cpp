#include "runtime/core/layout.h"

#include "runtime/support/error.h"

namespace reamp::runtime {
namespace {

constexpr uint32_t kMaxRank = 128;

/// In bytes, for each dimension.
std::vector<uint64_t> stridesOf(const Layout& layout) {
  std::vector<uint64_t> strides(layout.rank, layout.elementSize);
  for (uint32_t d = layout.rank - 1; d-- > 0;)
    strides[d] =
        layout.pitch ? uint64_t{layout.pitch[d]} * layout.elementSize : strides[d + 1] * layout.extent[d + 1];
  return strides;
}

struct Dimension {
  uint64_t count;
  uint64_t fromStride;
  uint64_t toStride;
};

// `dimensions` stand innermost first, and the first counts bytes.
void addTransfers(std::vector<Transfer>& transfers, std::span<const Dimension> dimensions, uint64_t from,
                  uint64_t to) {
  if (dimensions.size() > 3) {
    const Dimension& outer = dimensions.back();
    for (uint64_t i = 0; i < outer.count; ++i)
      addTransfers(transfers, dimensions.first(dimensions.size() - 1), from + i * outer.fromStride,
                   to + i * outer.toStride);
    return;
  }
  Dimension rows = dimensions.size() > 1 ? dimensions[1] : Dimension{1, 0, 0};
  Dimension slices = dimensions.size() > 2 ? dimensions[2] : Dimension{1, 0, 0};
  transfers.push_back({dimensions[0].count,
                       rows.count,
                       slices.count,
                       {from, rows.fromStride, slices.fromStride},
                       {to, rows.toStride, slices.toStride}});
}

void addOuter(std::vector<Dimension>& dimensions, const Dimension& outer) {
  Dimension& inner = dimensions.back();
  if (outer.fromStride == inner.count * inner.fromStride && outer.toStride == inner.count * inner.toStride)
    inner.count *= outer.count;
  else if (outer.count > 1)
    dimensions.push_back(outer);
}

} // namespace

Layout Layout::of(reamp_view_ref view, uint64_t sourceSize) {
  if (view.rank < 1 || view.rank > kMaxRank || view.element_size == 0)
    fail(REAMP_INVALID_ARGUMENT, "a view cannot have rank ", +view.rank, " and elements of ",
         +view.element_size, " bytes");
  const auto* extent = reinterpret_cast<const int32_t*>(view.view + 1);
  const auto* pitch = reinterpret_cast<const uint32_t*>(extent + view.rank);

  // A pitch has 32 bits and is checked to be at least `span`, so nothing here overflows.
  uint64_t span = 1;
  uint64_t count = 1;
  for (uint32_t d = view.rank; d-- > 0;) {
    uint64_t step = d + 1 == view.rank ? 1 : pitch[d];
    if (extent[d] < 1)
      fail(REAMP_INVALID_ARGUMENT, "the view's extent ", describeExtent({extent, view.rank}),
           " is not positive");
    if (extent[d] > 1 && step < span)
      fail(REAMP_INVALID_ARGUMENT, "the view's rows overlap in dimension ", +d);
    span += (extent[d] - 1) * step;
    count *= extent[d];
  }
  uint64_t origin = view.view->origin.offset;
  uint64_t length = 0;
  if (__builtin_mul_overflow(view.view->first + span, view.element_size, &length) || origin > sourceSize ||
      length > sourceSize - origin)
    fail(REAMP_INVALID_ARGUMENT, "a view of extent ", describeExtent({extent, view.rank}),
         " reaches beyond its source of ", +sourceSize, " bytes");
  uint64_t end = origin + length;
  return {end - span * view.element_size, end, count, extent, pitch, view.rank, view.element_size};
}

Region Layout::region() const {
  if (isContiguous())
    return {begin, end};
  Region bytes(0, uint64_t{elementSize} * extent[rank - 1]);
  for (uint32_t d = rank - 1; d-- > 0;)
    if (extent[d] > 1)
      bytes = bytes.repeated(extent[d], uint64_t{pitch[d]} * elementSize);
  return bytes.shifted(begin);
}

Region Layout::region(uint64_t count) const {
  if (count == elementCount)
    return region();
  std::vector<uint64_t> strides = stridesOf(*this);
  uint64_t firstLeftOut = begin;
  for (uint32_t d = rank; d-- > 0; count /= extent[d])
    firstLeftOut += count % extent[d] * strides[d];
  return region() & Region(begin, firstLeftOut);
}

std::vector<Transfer> planCopy(const Layout& from, const Layout& to, uint64_t count) {
  if (from.isContiguous() && to.isContiguous())
    return {{count * from.elementSize, 1, 1, {from.begin}, {to.begin}}};

  std::vector<uint64_t> fromStrides = stridesOf(from);
  std::vector<uint64_t> toStrides = stridesOf(to);
  std::vector<Transfer> transfers;
  uint64_t fromOffset = from.begin;
  uint64_t toOffset = to.begin;
  uint64_t elementsPerStep = from.elementCount;
  // The first `count` elements are some whole steps of each dimension in turn.
  for (uint32_t d = 0; d < from.rank; ++d) {
    elementsPerStep /= from.extent[d];
    uint64_t steps = count / elementsPerStep;
    if (steps == 0)
      continue;
    std::vector<Dimension> dimensions = {{from.elementSize, 1, 1}};
    for (uint32_t inner = from.rank; inner-- > d;)
      addOuter(dimensions, {inner == d ? steps : from.extent[inner], fromStrides[inner], toStrides[inner]});
    addTransfers(transfers, dimensions, fromOffset, toOffset);
    fromOffset += steps * fromStrides[d];
    toOffset += steps * toStrides[d];
    count %= elementsPerStep;
  }
  return transfers;
}

std::string describeExtent(std::span<const int32_t> extent) {
  return concat("(", listed(extent), ")");
}

} // namespace reamp::runtime
