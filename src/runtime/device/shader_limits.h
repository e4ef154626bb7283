// What a device that runs shaders allows, and which code of a kernel fits it.
#pragma once

#include "runtime/device/device.h"
#include "runtime/device/grid.h"

namespace reamp::runtime {

struct ShaderLimits {
  uint32_t groupThreads = 0;
  Size3 groupShape{};
  uint64_t groupMemory = 0; ///< In bytes.
  Size3 groups{};           ///< In one dispatch.
  uint64_t bufferRange = 0; ///< The bytes of one buffer that a kernel can reach.
  uint32_t features = 0;    ///< image::Feature bits.
};

/// Applies REAMP_DEVICE_LIMITS, which can only lower them.
ShaderLimits lowered(ShaderLimits limits);

/// As in "the kernel at blur.cpp:41".
std::string describeKernel(const image::KernelImage& image);

/// As Device::describeTileExcess.
std::string describeTileExcess(const ShaderLimits& limits, const image::KernelImage& image,
                               const image::Code& code, const char* arguments);

/// `code` itself, or its folded variant if the tile is too large. Throws if the device can run neither.
const image::Code& fittingCode(const std::string& path, const ShaderLimits& limits,
                               const image::KernelImage& image, const image::Code& code);

/// Throws if the code needs a feature that the device lacks.
void checkFeatures(const std::string& path, const ShaderLimits& limits, const image::KernelImage& image,
                   const image::Code& code);

/// Null if the compiler made none, or could not.
const image::Code* foldedVariant(const image::KernelImage& image, const image::Code& code);

/// Throws if a slot reaches beyond the limit.
void checkBufferRanges(const std::string& path, const ShaderLimits& limits, const Launch& launch);

} // namespace reamp::runtime
