// What Reamp finds or mends in the text of a shader, because glslang drops it or lacks it.
#pragma once

#include <llvm/ADT/StringSet.h>

#include <vector>

namespace reamp::compiler::hlsl {

/// By the name of what they follow.
struct Annotations {
  llvm::StringMap<unsigned> registers;
  llvm::StringMap<unsigned> firstUses; ///< The order in which the text has its words.
  llvm::StringMap<unsigned> offsets;   ///< Of `packoffset`, in bytes.
  llvm::StringSet<> rawBuffers;
};

/// The `asuint` that splits a double. The translator gives it its body.
constexpr llvm::StringLiteral kSplitDouble = "reamp_asuint";

/// Replaces other line ends, `unsigned`, and that `asuint`.
std::string respell(llvm::StringRef text);

// These take preprocessed text.

Annotations findAnnotations(llvm::StringRef text);
std::vector<std::string> findEntries(llvm::StringRef text);
/// Makes each `for` that declares the variable do so for the rest of its block. Lines stay where they are.
std::string widenLoopScopes(llvm::StringRef text, llvm::StringRef variable);

} // namespace reamp::compiler::hlsl
