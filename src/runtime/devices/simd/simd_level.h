#pragma once

#include "image/kernel_image.h"

#include <optional>

namespace reamp::runtime {

/// The instruction sets that this processor and operating system support, best first.
std::vector<image::Target> supportedSimdLevels();

/// `supported`, or only the level that REAMP_SIMD_LEVEL's value `forced` names.
std::vector<image::Target> chooseSimdLevels(std::vector<image::Target> supported,
                                            const std::optional<std::string>& forced);

} // namespace reamp::runtime
