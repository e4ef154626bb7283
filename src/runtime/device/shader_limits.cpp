#include "runtime/device/shader_limits.h"

#include "image/shader_abi.h"
#include "runtime/support/environment.h"
#include "runtime/support/error.h"

namespace reamp::runtime {
namespace {

constexpr const char* kLimitsVariable = "REAMP_DEVICE_LIMITS";

constexpr std::pair<image::Feature, const char*> kFeatureNames[] = {
    {image::Doubles, "double"},
    {image::LongIntegers, "64-bit integers"},
    {image::FullDoubles, "division, fma or integer conversion of double"}};

bool lowerOne(ShaderLimits& limits, std::string_view name, uint64_t value) {
  if (name == "threads" && value > 0)
    limits.groupThreads = std::min<uint64_t>(limits.groupThreads, value);
  else if (name == "memory")
    limits.groupMemory = std::min(limits.groupMemory, value);
  else if (name == "groups" && value > 0)
    for (uint32_t& groups : limits.groups)
      groups = std::min<uint64_t>(groups, value);
  else if (name == "buffer" && value >= sizeof(uint32_t))
    limits.bufferRange = std::min(limits.bufferRange, value);
  else if (name == "doubles" && value <= 1)
    limits.features &= value == 0 ? ~image::Doubles : ~0U;
  else
    return false;
  return true;
}

// Empty if it fits.
std::string describeExcess(const ShaderLimits& limits, const Size3& tile, uint64_t memory) {
  if (volumeOf(tile) > limits.groupThreads)
    return concat(volumeOf(tile), " threads, and the device allows ", limits.groupThreads);
  for (size_t axis = 0; axis < tile.size(); ++axis)
    if (tile[axis] > limits.groupShape[axis])
      return concat(tile[axis], " threads in one dimension, and the device allows ", limits.groupShape[axis]);
  if (memory > limits.groupMemory)
    return concat(memory, " bytes of memory, and the device allows ", limits.groupMemory);
  return "";
}

const image::Code* findFolded(const image::KernelImage& image, const image::Code& code) {
  const image::Code* next = &code + 1;
  return next != image.codes.data() + image.codes.size() && next->target == code.target && next->isFolded
             ? next
             : nullptr;
}

} // namespace

ShaderLimits lowered(ShaderLimits limits) {
  for (const std::string& setting : environmentList(kLimitsVariable, ',')) {
    std::string name = setting.substr(0, setting.find('='));
    std::optional<uint64_t> value = parseNumber(setting.substr(std::min(name.size() + 1, setting.size())));
    if (!value || !lowerOne(limits, name, *value))
      fail(REAMP_INVALID_ARGUMENT, kLimitsVariable, " has '", setting,
           "', but takes threads=N, memory=BYTES, groups=N, buffer=BYTES and doubles=0, with commas between");
  }
  return limits;
}

std::string describeKernel(const image::KernelImage& image) {
  return concat("the kernel at ", image.file, ":", image.line);
}

const image::Code* foldedVariant(const image::KernelImage& image, const image::Code& code) {
  const image::Code* folded = findFolded(image, code);
  return folded && folded->refusal.empty() ? folded : nullptr;
}

std::string describeTileExcess(const ShaderLimits& limits, const image::KernelImage& image,
                               const image::Code& code, const char* arguments) {
  return describeExcess(limits, image::tileOf(image, arguments),
                        uint64_t{code.groupMemorySize} + image::launchTileBytes(image, arguments));
}

const image::Code& fittingCode(const std::string& path, const ShaderLimits& limits,
                               const image::KernelImage& image, const image::Code& code) {
  const image::Code* chosen = &code;
  if (std::string excess =
          describeExcess(limits, image.hasLaunchTile ? Size3{1, 1, 1} : image.tile, code.groupMemorySize);
      !code.isFolded && !excess.empty()) {
    chosen = findFolded(image, code);
    if (!chosen || !chosen->refusal.empty())
      fail(REAMP_UNSUPPORTED, describeKernel(image), " cannot run on ", path, ": its tile has ", excess,
           chosen ? "; " + chosen->refusal : "");
  }
  checkFeatures(path, limits, image, *chosen);
  return *chosen;
}

void checkFeatures(const std::string& path, const ShaderLimits& limits, const image::KernelImage& image,
                   const image::Code& code) {
  for (auto [feature, name] : kFeatureNames)
    if (code.features & feature & ~limits.features)
      fail(REAMP_UNSUPPORTED, describeKernel(image), " uses ", name, ", which ", path, " does not support");
}

void checkBufferRanges(const std::string& path, const ShaderLimits& limits, const Launch& launch) {
  for (size_t i = 0; i < launch.image.slots.size(); ++i) {
    const image::Slot& slot = launch.image.slots[i];
    uint64_t reach =
        image::bindingOf(launch.arguments, i).address + image::boundBytes(launch.image, launch.arguments, i);
    if (image::isUsed(slot) && reach > limits.bufferRange) [[unlikely]]
      fail(REAMP_UNSUPPORTED, describeKernel(launch.image), " captures '", slot.name, "', whose data has ",
           reach, " bytes, but a kernel on ", path, " reaches at most ", limits.bufferRange,
           " bytes of one buffer");
  }
}

} // namespace reamp::runtime
