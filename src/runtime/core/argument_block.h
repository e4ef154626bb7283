#pragma once

#include "image/launch_abi.h"
#include "runtime/core/source.h"
#include "runtime/support/inline_array.h"

namespace reamp::runtime {

constexpr size_t kUsualCaptures = 16;

/// Where a pointer of a grid kernel leads.
struct Pointee {
  Source* source;   ///< Null if it leads nowhere that the runtime knows.
  uint64_t offset;  ///< Of the pointer.
  uint64_t end;     ///< Of the bytes that the kernel may reach.
  uint64_t address; ///< In CUDA: the pointer, as the program has it.
  bool staysOnHost; ///< The device is to use the host's memory.
};

/// What one slot of a kernel refers to in one launch.
struct Capture {
  const reamp_view* view;
  Source* source;
  Layout layout;
  bool isUsed;
  bool writes;
  uint32_t firstAlias; ///< The first slot with the same source.
  Place place;
  Replica* replica;       ///< Null stands for the host's.
  const Pointee* pointee; ///< In place of `view`.
};

/// The most bytes of a slot that code with bounds can number.
inline uint64_t mostBytesOf(const image::Slot& slot) {
  return uint64_t{UINT32_MAX} *
         std::min(slot.finestStep == 0 ? slot.elementSize : slot.finestStep, slot.elementSize);
}

/// The bytes that compiled code receives, as image/launch_abi.h lays them out.
class ArgumentBlock {
public:
  ArgumentBlock(const image::KernelImage& image, std::span<const char> closure,
                std::span<const int32_t> domain, std::span<const Capture> captures);

  char* data() const { return reinterpret_cast<char*>(units_.items().data()); }
  std::span<Buffer* const> buffers() const { return buffers_.items(); }
  std::span<const Reachable> reachable() const { return reachable_; }

  /// The image::Assumption bits that hold.
  uint32_t facts() const { return facts_; }

private:
  struct alignas(image::kArgumentAlignment) Unit {
    char bytes[image::kArgumentAlignment];
  };

  template <class T>
  void store(size_t offset, const T& value);
  void bind(const image::KernelImage& image, uint32_t index, const Capture& capture);
  void bindPointer(const image::KernelImage& image, uint32_t index, const Capture& capture);
  void storeBinding(uint32_t index, const image::SlotBinding& binding, const Capture& capture);

  InlineArray<Unit, image::kMaxPtxParameterSize / sizeof(Unit)> units_;
  InlineArray<Buffer*, kUsualCaptures> buffers_;
  std::vector<Reachable> reachable_;
  uint32_t facts_ = image::AlignedSlots | image::DistinctSlots;
};

} // namespace reamp::runtime
