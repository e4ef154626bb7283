// A walk over the code that runs when a function is called.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

namespace clang {
class FunctionDecl;
class Stmt;
} // namespace clang

namespace reamp::compiler {

/// Visits each node once, after its children. It includes member initialisers and
/// default arguments, and leaves out unevaluated operands and the bodies of lambdas and local classes.
void forEachEvaluatedNode(const clang::FunctionDecl& function,
                          llvm::function_ref<void(clang::Stmt& node)> visit);

} // namespace reamp::compiler
