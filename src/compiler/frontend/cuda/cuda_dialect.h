// CUDA source. Clang's own mode does the parsing, so this only finds the kernels and says what is not
// covered.
#pragma once

#include "compiler/frontend/common/dialect.h"

namespace reamp::compiler {

std::unique_ptr<Dialect> makeCudaDialect(const LanguageOptions& language);

} // namespace reamp::compiler
