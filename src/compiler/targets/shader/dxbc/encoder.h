#pragma once

#include "compiler/targets/shader/legalize.h"
#include "image/dxbc/binding.h"

namespace reamp::compiler::shader::dxbc {

constexpr Abilities kAbilities{
    .inlineWords = image::dxbc::kMaxInlineWords, .hasRareOperations = false, .trustsAtomicResults = false};

/// The shader as cs_5_0 instructions, which may yet exceed Direct3D's limits. It completes ShaderForm::code.
image::dxbc::Program encode(ShaderForm& shader);

} // namespace reamp::compiler::shader::dxbc
