#include "runtime/core/argument_block.h"

#include <algorithm>
#include <cstring>

namespace reamp::runtime {
namespace {

image::LaunchHeader headerFor(std::span<const int32_t> domain) {
  image::LaunchHeader header = {{1, 1, 1}, {}, {}, 0, 0};
  for (size_t axis = 0; axis < domain.size(); ++axis)
    header.size[std::min<size_t>(axis, 2)] *= domain[domain.size() - 1 - axis];
  return header;
}

} // namespace

template <class T>
void ArgumentBlock::store(size_t offset, const T& value) {
  std::memcpy(data() + offset, &value, sizeof value);
}

ArgumentBlock::ArgumentBlock(const image::KernelImage& image, std::span<const char> closure,
                             std::span<const int32_t> domain, std::span<const Capture> captures)
    : units_((image.argumentSize + sizeof(Unit) - 1) / sizeof(Unit)), buffers_(captures.size()) {
  std::memset(data(), 0, units_.items().size_bytes());
  store(0, headerFor(domain));
  std::memcpy(data() + image.domainOffset, domain.data(), domain.size_bytes());
  std::ranges::copy(closure, data() + image.closureOffset);
  for (uint32_t i = 0; i < captures.size(); ++i) {
    bind(image, i, captures[i]);
    for (uint32_t other = captures[i].firstAlias; other < i; ++other)
      if (captures[other].source == captures[i].source && captures[other].isUsed && captures[i].isUsed &&
          (image.slots[other].written || image.slots[i].written))
        facts_ &= ~image::DistinctSlots;
  }
}

void ArgumentBlock::bind(const image::KernelImage& image, uint32_t index, const Capture& capture) {
  const image::Slot& slot = image.slots[index];
  if (slot.kind == image::CaptureKind::ArrayReference) {
    // Another thread may be stamping the array, so its stamp is left out.
    store(slot.viewOffset + offsetof(reamp_view, first), capture.view->first);
    std::memcpy(data() + slot.viewOffset + sizeof(reamp_view), capture.view + 1,
                image::viewSize(slot.rank) - sizeof(reamp_view));
    store(image.closureOffset + slot.captureOffset,
          image::kernelPointer(image::kArgumentRoot, slot.viewOffset));
  }
  store(slot.viewOffset, image::kernelPointer(image::kFirstSlotRoot + index, 0));

  uint64_t origin = capture.view->origin.offset;
  image::SlotBinding binding{};
  binding.identity = image::kernelPointer(image::kFirstSlotRoot + capture.firstAlias, origin);
  binding.streamingMask = ~0U;
  if (capture.isUsed) {
    binding.address =
        origin + (capture.replica ? capture.replica->storage.address()
                                  : reinterpret_cast<uintptr_t>(capture.source->head.host_data));
    binding.count = std::min<uint64_t>((capture.source->size() - origin) / slot.elementSize, UINT32_MAX);
  }
  if (binding.address % image::kSlotAlignment != 0)
    facts_ &= ~image::AlignedSlots;
  store(image::bindingOffset(index), binding);
  buffers_[index] = capture.replica ? capture.replica->storage.buffer() : nullptr;
}

} // namespace reamp::runtime
