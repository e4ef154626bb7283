// What the body of an amp function may not declare or do.
#pragma once

namespace clang {
class FunctionDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace reamp::compiler {

class TypeRules;

/// For the device pass.
void checkAmpBody(const clang::FunctionDecl& function, const TypeRules& types);

/// For the host pass.
void warnOfAmpBody(const clang::FunctionDecl& function);

/// Null unless the node names a variable with static or thread storage.
clang::VarDecl* staticVariableNamedBy(clang::Stmt& node);

} // namespace reamp::compiler
