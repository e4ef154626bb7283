// A call needs a callee for each restriction of its caller. Clang sees to that when it resolves overloads,
// but not for destructors and default arguments, nor for a side of a function that is never emitted.
#pragma once

namespace clang {
class FunctionDecl;
}

namespace reamp::compiler {

/// Each pass checks its own side of the function.
void checkCalls(clang::FunctionDecl& function);

} // namespace reamp::compiler
