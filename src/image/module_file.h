// What `reamp compile` writes: the kernels of one source, in a shared library behind a header.
//
// The header is "REAMPMOD", and then in 64 bits each the version, the library's size and its FNV-1a hash.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reamp::image {

constexpr uint64_t kModuleVersion = 1;
/// The library's array of pointers to reamp_kernel, which a null one ends.
constexpr const char* kModuleKernelsSymbol = "reamp_module_kernels";

std::string wrapModule(std::string_view library);
/// Gives the library, or throws InvalidImage.
std::string_view unwrapModule(std::string_view bytes);

} // namespace reamp::image
