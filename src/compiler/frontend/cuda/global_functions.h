#pragma once

#include "compiler/frontend/common/dialect.h"

namespace reamp::compiler {

/// Lays out the parameters of a `__global__` function, and finds the pointers in them.
ParsedKernel describeGlobalFunction(const clang::FunctionDecl& function);

} // namespace reamp::compiler
