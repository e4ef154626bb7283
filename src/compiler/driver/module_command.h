#pragma once

#include <span>

namespace reamp::compiler {

/// As its first argument, this makes reamp++ do the work of `reamp compile`.
constexpr const char* kModuleOption = "--reamp-compile-module";

/// Turns a file of OpenCL C or HLSL into what image/module_file.h describes. Gives the exit status.
int compileModule(std::span<const char* const> arguments);

} // namespace reamp::compiler
