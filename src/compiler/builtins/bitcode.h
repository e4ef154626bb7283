#pragma once

#include <string_view>

namespace reamp::compiler {

/// The device code of this folder: the functions of CUDA, OpenCL C and HLSL that libclc lacks or gets wrong.
std::string_view builtinsBitcode();

} // namespace reamp::compiler
