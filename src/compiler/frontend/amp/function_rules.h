// What an amp function may not be, declare, capture or do.
#pragma once

namespace clang {
class FunctionDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace reamp::compiler {

/// The device pass reports the errors. The host pass gives the warnings, and checks the cpu side's calls.
void checkAmpFunction(const clang::FunctionDecl& function);

/// Null unless the node names a variable with static or thread storage.
clang::VarDecl* staticVariableNamedBy(clang::Stmt& node);

} // namespace reamp::compiler
