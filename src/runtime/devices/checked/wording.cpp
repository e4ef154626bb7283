#include "runtime/devices/checked/wording.h"

#include "runtime/support/error.h"

#include <numeric>

namespace reamp::runtime::checked {
namespace {

int64_t floorQuotient(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// Only the first dimension can be negative.
std::vector<int64_t> indexOf(int64_t element, std::span<const int64_t> pitches) {
  std::vector<int64_t> index;
  for (int64_t pitch : pitches) {
    index.push_back(floorQuotient(element, pitch));
    element -= index.back() * pitch;
  }
  index.push_back(element);
  return index;
}

} // namespace

const image::Slot* Wording::slotOf(uint32_t root) const {
  const size_t number = size_t{root} - image::kFirstSlotRoot;
  return number < image_.slots.size() ? &image_.slots[number] : nullptr;
}

const image::Variable* Wording::variableOf(uint32_t root) const {
  const size_t number = size_t{root} - image::kFirstSlotRoot - image_.slots.size();
  return number < code_.variables.size() ? &code_.variables[number] : nullptr;
}

const Reachable* Wording::reachableOf(uint32_t root) const {
  const size_t number = size_t{root} - image::kFirstSlotRoot - image_.slots.size() - code_.variables.size();
  return number < reachable_.size() ? &reachable_[number] : nullptr;
}

std::string Wording::kernel() const {
  return concat("the kernel at ", image_.file, ":", image_.line);
}

std::string Wording::line(uint32_t site) const {
  return concat(image_.texts[code_.sites[site].file], ":", code_.sites[site].line);
}

std::string Wording::thread(const Size3& position) const {
  const std::span domain(reinterpret_cast<const int32_t*>(arguments_ + image_.domainOffset), image_.rank);
  return describeThread(image_, position, domain, arguments_ + image_.closureOffset);
}

std::string Wording::name(uint32_t root) const {
  if (const image::Slot* slot = slotOf(root))
    return concat("'", slot->name, "'");
  if (const image::Variable* variable = variableOf(root))
    return variable->kind == image::Variable::Kind::LaunchTile ? image_.language == image::Language::Cuda
                                                                     ? "the dynamic shared memory"
                                                                     : "the local arguments"
           : variable->name.empty()                            ? "a temporary"
                                                               : concat("'", variable->name, "'");
  if (reachableOf(root))
    return "an allocation";
  return root == image::kArgumentRoot ? "the kernel's captures" : "nothing";
}

std::string Wording::element(uint32_t root, std::span<const int64_t> index, std::span<const int64_t> extent,
                             bool isOfView) const {
  const image::Variable* variable = variableOf(root);
  const bool isWhole = isOfView || (variable && std::ranges::equal(variable->extent, extent));
  return concat("index (", listed(index), ") of ", isWhole ? "" : "an array in ", name(root),
                ", whose extent is (", listed(extent), ")");
}

std::string Wording::elementOfView(uint32_t root, int64_t offset) const {
  const image::Slot& slot = *slotOf(root);
  const auto* view = reinterpret_cast<const reamp_view*>(arguments_ + slot.viewOffset);
  const auto* extent = reinterpret_cast<const int32_t*>(view + 1);
  const auto* pitch = reinterpret_cast<const uint32_t*>(extent + slot.rank);
  // A texture poses as such a view. Only a dimension of extent 1 can have a pitch that means nothing.
  if ((slot.rank > 3 && std::count(extent, extent + slot.rank, 1) >= slot.rank - 1) ||
      std::count(pitch, pitch + slot.rank - 1, 0) != 0)
    return concat("byte ", offset, " of ", name(root));
  return element(root,
                 indexOf(floorQuotient(offset, slot.elementSize) - view->first,
                         std::vector<int64_t>(pitch, pitch + slot.rank - 1)),
                 std::vector<int64_t>(extent, extent + slot.rank), true);
}

std::string Wording::elementOfPointer(uint32_t root, int64_t offset) const {
  const image::Slot& slot = *slotOf(root);
  const int64_t first = image::pointerOf(slot, arguments_).first;
  const int64_t count = image::bindingOf(arguments_, root - image::kFirstSlotRoot).count;
  return concat("index ", floorQuotient(offset, slot.elementSize) - first, " of ", name(root),
                first == 0
                    ? concat(", which has ", count, " elements")
                    : concat(", whose allocation has the indices ", -first, " to ", count - first - 1));
}

std::string Wording::element(uint32_t root, int64_t offset) const {
  auto byteOf = [&](uint64_t size) {
    return concat("byte ", offset, " of ", name(root), ", whose size is ", size);
  };
  if (const image::Slot* slot = slotOf(root))
    return slot->kind == image::CaptureKind::Pointer ? elementOfPointer(root, offset)
                                                     : elementOfView(root, offset);
  if (const Reachable* data = reachableOf(root))
    return byteOf(data->size);
  const image::Variable* variable = variableOf(root);
  if (!variable)
    return root == image::kArgumentRoot ? "a pointer into a captured variable" : "a null or stray pointer";
  if (variable->kind == image::Variable::Kind::LaunchTile)
    return byteOf(image::launchTileBytes(image_, arguments_));
  if (variable->extent.empty())
    return offset >= 0 && offset < variable->size ? name(root) : byteOf(variable->size);

  const std::vector<int64_t> extent(variable->extent.begin(), variable->extent.end());
  std::vector<int64_t> pitches(extent.size());
  std::partial_sum(extent.rbegin(), extent.rend(), pitches.rbegin(), std::multiplies());
  const int64_t elementSize = std::max<int64_t>(variable->size / pitches.front(), 1);
  return element(root, indexOf(floorQuotient(offset, elementSize), std::span(pitches).subspan(1)), extent,
                 true);
}

} // namespace reamp::runtime::checked
