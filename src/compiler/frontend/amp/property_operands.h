// When Clang instantiates `a.extent == b.extent`, it takes two properties for operands of no class type,
// and looks for no overloaded operator. It gets `(void(), a.extent)` right, which means the same.
#pragma once

#include <llvm/ADT/DenseSet.h>

namespace clang {
class Decl;
class IdentifierInfo;
} // namespace clang

namespace reamp::compiler {

class TokenEditor;

using PropertyNames = llvm::DenseSet<const clang::IdentifierInfo*>;

PropertyNames findPropertyNames(const TokenEditor& tokens);

/// Changes the templates in a declaration, so it must come before their instantiation.
void wrapPropertyOperands(clang::Decl& declaration, const PropertyNames& names);

} // namespace reamp::compiler
