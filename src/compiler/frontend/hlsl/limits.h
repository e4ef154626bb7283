// glslang recurses and expands without any limit of its own.
#pragma once

#include "compiler/kernel/kernel_source.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace reamp::compiler::hlsl {

constexpr size_t kLargestText = size_t{4} << 20;
/// Enough for all that findExcess allows.
constexpr unsigned kParserStackBytes = 128 << 20;

/// Tries the step in a process of its own, which has a few seconds and a limited memory.
bool endsSoon(llvm::function_ref<void()> step);

/// Where preprocessed text is too large or nests too deeply, if it does.
std::optional<Remark> findExcess(llvm::StringRef text, const std::string& file);

} // namespace reamp::compiler::hlsl
