// Some of Visual C++'s leniency depends on types: a missing `typename` or `template`, a temporary bound to
// a reference that is not const, a const object without an initializer, an object passed through `...`, and
// a name that its looser lookup finds, or that only this system's C library takes for itself, such as y1.
// Clang's errors say where, so the file is compiled again with tokens added.
#pragma once

#include "compiler/frontend/common/repair.h"

namespace clang {
class Diagnostic;
}

namespace reamp::compiler {

class TokenEditor;

/// Adds what would cure the error at `finding`, which is `diagnostic` or has it for a note.
void suggestRepairs(const clang::Diagnostic& diagnostic, clang::SourceLocation finding, Repairs& repairs);

void applyRepairs(TokenEditor& tokens, const Repairs& repairs);

} // namespace reamp::compiler
