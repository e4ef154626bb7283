// What an amp function may not be, take, return or capture.
#pragma once

namespace clang {
class FunctionDecl;
}

namespace reamp::compiler {

class TypeRules;

void checkAmpDeclaration(const clang::FunctionDecl& function, const TypeRules& types);

} // namespace reamp::compiler
