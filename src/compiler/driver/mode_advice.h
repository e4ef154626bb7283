#pragma once

#include "compiler/kernel/kernel_source.h"

#include <span>
#include <string>

namespace reamp::compiler {

/// Whether the error at `place` is gone when `program` reads the same files with --reamp-msvc.
bool visualCxxModeCures(const SourcePosition& place, const std::string& program,
                        std::span<const char* const> arguments);

} // namespace reamp::compiler
