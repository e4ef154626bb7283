// Clang folds 1 / 0, 1 << 33 and (int)1e20f to poison before any pass can give them Direct3D's meaning.
#pragma once

#include <optional>
#include <string>

namespace clang {
class ASTContext;
class CastExpr;
class FunctionDecl;
} // namespace clang

namespace reamp::compiler {

/// Gives each such constant expression of a function the value that it would have at run time.
void defineEdgeConstants(clang::ASTContext& context, const clang::FunctionDecl& function);

/// If the cast takes a floating constant to an integer type that cannot hold it: the result in a kernel.
std::optional<std::string> saturatedValue(const clang::ASTContext& context, const clang::CastExpr& cast);

} // namespace reamp::compiler
