// Describes a kernel for the back end: its shape, and where its containers lie in the kernel object.
#pragma once

#include "compiler/frontend/common/dialect.h"

#include <optional>

namespace reamp::compiler {

/// `entry` is an instantiation of kernel_entry. Gives nothing after reporting an error.
std::optional<ParsedKernel> describeKernel(const clang::FunctionDecl& entry);

} // namespace reamp::compiler
