#pragma once

#include "image/shader_abi.h"
#include "runtime/device/shader_limits.h"

#include <cstring>

namespace reamp::runtime {

/// How one launch of shader code is cut into groups and dispatches. Both stay the same for most sizes, since
/// drivers compile a kernel again for each shape of group.
class DispatchPlan {
public:
  DispatchPlan(const ShaderLimits& limits, const Launch& launch, const image::Code& code);

  const Size3& group() const { return group_; }
  /// 0 unless the code is folded.
  uint64_t scratchSize() const { return volumeOf(mostGroups_) * groupScratch_; }

  /// Calls `dispatch(groups, inlineWords)` for each part of the launch.
  void forEach(const auto& dispatch) const {
    forEachGrid(header(), pointsPerGroup_, mostGroups_, [&](const Size3& groups) {
      std::array<uint32_t, image::opencl::kMaxInlineWords> words;
      for (size_t i = 0; i < code_.inlineWords.size(); ++i)
        std::memcpy(&words[i], arguments_ + code_.inlineWords[i] * sizeof(uint32_t), sizeof(uint32_t));
      dispatch(groups, std::span<const uint32_t>(words.data(), code_.inlineWords.size()));
    });
  }

private:
  image::LaunchHeader& header() const { return *reinterpret_cast<image::LaunchHeader*>(arguments_); }

  const image::Code& code_;
  char* arguments_;
  uint64_t groupScratch_;
  Size3 group_{};
  Size3 pointsPerGroup_{};
  Size3 mostGroups_{};
};

/// The size in which a buffer takes the argument block.
inline uint64_t paddedBlockSize(const image::KernelImage& image) {
  return (image.argumentSize + image::kArgumentAlignment - 1) / image::kArgumentAlignment *
         image::kArgumentAlignment;
}

} // namespace reamp::runtime
