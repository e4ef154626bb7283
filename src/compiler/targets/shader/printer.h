#pragma once

#include "compiler/targets/shader/dialect.h"

#include <llvm/Support/Error.h>

namespace reamp::compiler::shader {

/// The source text of a legalised kernel, or why the language cannot hold it. Of the user's text, only
/// letters and digits of names get into it.
llvm::Expected<std::string> print(ShaderForm& shader, const Dialect& dialect);

} // namespace reamp::compiler::shader
