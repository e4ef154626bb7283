// When Clang instantiates `a.extent == b.extent`, it takes two properties for operands of no class type,
// and looks for no overloaded operator. It gets `(void(), a.extent)` right, which means the same.
#pragma once

#include <llvm/ADT/StringSet.h>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace reamp::compiler {

class TokenEditor;

using PropertyNames = llvm::StringSet<>;

void findPropertyNames(const TokenEditor& tokens, PropertyNames& names);

/// Changes a template's body, so it must come before its instantiation. It may be repeated.
void wrapPropertyOperands(clang::FunctionDecl& pattern, const PropertyNames& names);

} // namespace reamp::compiler
