#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace reamp::compiler::shader {

/// The bytes of the SPIR-V module for a compute shader, or glslang's complaint. All its float arithmetic is
/// marked as `precise` would mark it, and fma too, which that qualifier misses.
llvm::Expected<std::string> compileGlsl(const std::string& source);

} // namespace reamp::compiler::shader
