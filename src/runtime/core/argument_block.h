#pragma once

#include "image/launch_abi.h"
#include "runtime/core/source.h"
#include "runtime/support/inline_array.h"

namespace reamp::runtime {

constexpr size_t kUsualCaptures = 16;

/// What one slot of a kernel refers to in one launch.
struct Capture {
  const reamp_view* view;
  Source* source;
  Layout layout;
  bool isUsed;
  bool writes;
  uint32_t firstAlias; ///< The first slot with the same source.
  Place place;
  Replica* replica; ///< Null stands for the host's.
};

/// The bytes that compiled code receives, as image/launch_abi.h lays them out.
class ArgumentBlock {
public:
  ArgumentBlock(const image::KernelImage& image, std::span<const char> closure,
                std::span<const int32_t> domain, std::span<const Capture> captures);

  char* data() const { return reinterpret_cast<char*>(units_.items().data()); }
  std::span<Buffer* const> buffers() const { return buffers_.items(); }

  /// The image::Assumption bits that hold.
  uint32_t facts() const { return facts_; }

private:
  struct alignas(image::kArgumentAlignment) Unit {
    char bytes[image::kArgumentAlignment];
  };

  template <class T>
  void store(size_t offset, const T& value);
  void bind(const image::KernelImage& image, uint32_t index, const Capture& capture);

  InlineArray<Unit, image::kMaxPtxParameterSize / sizeof(Unit)> units_;
  InlineArray<Buffer*, kUsualCaptures> buffers_;
  uint32_t facts_ = image::AlignedSlots | image::DistinctSlots;
};

} // namespace reamp::runtime
