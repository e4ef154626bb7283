#include "runtime/device/dispatch_plan.h"

#include "runtime/support/error.h"

#include <bit>

namespace reamp::runtime {
namespace {

// It keeps a driver's 32-bit thread counts from overflowing, and gives a watchdog its turn.
constexpr uint64_t kMostPointsPerDispatch = uint64_t{1} << 28;
// Room for a thousand large tiles, which fills any GPU.
constexpr uint64_t kUsualScratchBytes = uint64_t{64} << 20;

Size3 chooseUntiledGroup(const ShaderLimits& limits, Size3 size) {
  bool isOneRow = size[1] == 1 && size[2] == 1;
  for (uint32_t& length : size)
    length = std::bit_ceil(std::min(length, image::kMaxUntiledBlock));
  if (isOneRow)
    size[0] = image::kMaxUntiledBlock;
  Size3 group = chooseBlock(size, 0, limits.groupThreads);
  for (size_t axis = 0; axis < group.size(); ++axis)
    group[axis] = std::min(group[axis], std::bit_floor(limits.groupShape[axis]));
  return group;
}

} // namespace

DispatchPlan::DispatchPlan(const ShaderLimits& limits, const Launch& launch, const image::Code& code)
    : code_(code), arguments_(launch.arguments),
      groupScratch_(image::scratchBytes(launch.image, code, launch.arguments)) {
  const image::KernelImage& image = launch.image;
  if (code.inlineWords.size() > image::opencl::kMaxInlineWords)
    fail(REAMP_FAILED, describeKernel(image), " is damaged: it has too many inline words");

  const Size3 size = std::to_array(header().size);
  group_ = pointsPerGroup_ =
      image.isTiled() ? image::tileOf(image, arguments_) : chooseUntiledGroup(limits, size);
  uint64_t budget = kMostPointsPerDispatch / volumeOf(pointsPerGroup_);
  if (code.isFolded) {
    group_ = {std::min({static_cast<uint32_t>(volumeOf(pointsPerGroup_)), image::kMaxUntiledBlock,
                        limits.groupThreads, limits.groupShape[0]}),
              1, 1};
    if (groupScratch_ > limits.bufferRange)
      fail(REAMP_UNSUPPORTED, describeKernel(image), " needs ", groupScratch_,
           " bytes for each tile, but a buffer has at most ", limits.bufferRange);
    uint64_t fitting =
        std::min(kUsualScratchBytes, limits.bufferRange) / std::max<uint64_t>(groupScratch_, 1);
    budget = std::clamp<uint64_t>(fitting, 1, budget);
  }
  for (size_t axis = 0; axis < size.size(); ++axis) {
    uint64_t needed = (size[axis] - 1) / pointsPerGroup_[axis] + 1;
    mostGroups_[axis] = std::min<uint64_t>({needed, budget, limits.groups[axis]});
    budget /= mostGroups_[axis];
  }
}

} // namespace reamp::runtime
