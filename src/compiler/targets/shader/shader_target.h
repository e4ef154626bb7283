#pragma once

#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler {

/// Hears of each source text and binary that is made.
using TextObserver =
    std::function<void(std::string_view stage, std::string_view extension, std::string_view text)>;

/// The variants of a kernel as OpenCL C, SPIR-V or DXBC, as image/shader_abi.h describes them. One that the
/// target cannot express has a refusal.
std::vector<image::Code> emitShader(const KernelForm& kernel, image::Target target,
                                    const StageObserver& observe, const TextObserver& observeText);

} // namespace reamp::compiler
