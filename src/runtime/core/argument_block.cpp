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

uint64_t addressOf(const Capture& capture) {
  return capture.replica ? capture.replica->storage.address()
                         : reinterpret_cast<uintptr_t>(capture.source->head.host_data);
}

Buffer* bufferOf(const Capture& capture) {
  return capture.replica && capture.place ? capture.replica->storage.buffer() : nullptr;
}

/// How many elements before a CUDA pointer its slot is to begin.
int32_t elementsBefore(const image::Slot& slot, uint64_t offset) {
  uint64_t first = std::min<uint64_t>(offset / slot.elementSize, INT32_MAX);
  for (uint32_t tries = slot.alignment;
       tries > 0 && first > 0 && (offset - first * slot.elementSize) % slot.alignment != 0; --tries)
    --first;
  return static_cast<int32_t>(first);
}

} // namespace

template <class T>
void ArgumentBlock::store(size_t offset, const T& value) {
  std::memcpy(data() + offset, &value, sizeof value);
}

ArgumentBlock::ArgumentBlock(const image::KernelImage& image, std::span<const char> closure,
                             std::span<const int32_t> domain, std::span<const Capture> captures)
    : units_((image.argumentSize + sizeof(Unit) - 1) / sizeof(Unit)), buffers_(image.slots.size()) {
  std::memset(data(), 0, units_.items().size_bytes());
  store(0, headerFor(domain));
  std::memcpy(data() + image.domainOffset, domain.data(), domain.size_bytes());
  std::ranges::copy(closure, data() + image.closureOffset);
  for (uint32_t i = 0; i < image.slots.size(); ++i) {
    if (captures[i].pointee)
      bindPointer(image, i, captures[i]);
    else
      bind(image, i, captures[i]);
    const void* shared = buffers_[i] ? buffers_[i]->sharedIdentity : nullptr;
    auto isSameMemory = [&](uint32_t other) {
      return captures[other].source == captures[i].source ||
             (shared && buffers_[other] && buffers_[other]->sharedIdentity == shared);
    };
    for (uint32_t other = shared ? 0 : captures[i].firstAlias; other < i; ++other)
      if (isSameMemory(other) && captures[other].isUsed && captures[i].isUsed &&
          (image.slots[other].written || image.slots[i].written))
        facts_ &= ~image::DistinctSlots;
  }
  for (const Capture& other : captures.subspan(image.slots.size()))
    reachable_.push_back({addressOf(other), other.pointee->end, bufferOf(other)});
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
    binding.address = origin + addressOf(capture);
    binding.count = std::min<uint64_t>((capture.source->size() - origin) / slot.elementSize, UINT32_MAX);
  }
  storeBinding(index, binding, capture);
}

void ArgumentBlock::bindPointer(const image::KernelImage& image, uint32_t index, const Capture& capture) {
  const image::Slot& slot = image.slots[index];
  const Pointee& pointee = *capture.pointee;
  const bool isCuda = image.language == image::Language::Cuda;
  const int32_t first = isCuda ? elementsBefore(slot, pointee.offset) : 0;
  const uint64_t bytesBefore = static_cast<uint64_t>(first) * slot.elementSize;
  const uint64_t origin = pointee.offset - bytesBefore;
  const uint64_t bytes = pointee.end - std::min(origin, pointee.end);
  const uint64_t base = capture.isUsed ? addressOf(capture) : 0;

  image::SlotBinding binding{base + origin, pointee.address - bytesBefore,
                             static_cast<uint32_t>(std::min<uint64_t>(bytes / slot.elementSize, UINT32_MAX)),
                             ~0U};
  if (!isCuda)
    binding.identity = image::kernelPointer(image::kFirstSlotRoot + capture.firstAlias, origin);
  store(slot.viewOffset, image::PointerBinding{first, static_cast<uint32_t>(bytes % slot.elementSize)});
  store(image.closureOffset + slot.captureOffset,
        pointee.source && base != 0 ? base + pointee.offset : pointee.address);
  // Every fast variant relies on this fact, and on bounds that such a pointer does not have.
  if (capture.isUsed && (!pointee.source || bytes > mostBytesOf(slot)))
    facts_ &= ~image::DistinctSlots;
  storeBinding(index, binding, capture);
}

void ArgumentBlock::storeBinding(uint32_t index, const image::SlotBinding& binding, const Capture& capture) {
  if (binding.address % image::kSlotAlignment != 0)
    facts_ &= ~image::AlignedSlots;
  store(image::bindingOffset(index), binding);
  buffers_[index] = bufferOf(capture);
}

} // namespace reamp::runtime
