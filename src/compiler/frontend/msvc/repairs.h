// Some of Visual C++'s leniency depends on types: a missing `typename` or `template`, a temporary bound to
// a reference that is not const, a const object without an initializer, an object passed through `...`, and
// a name that its looser lookup finds, or that only this system's C library takes for itself, such as y1.
// Clang's errors say where, so the file is compiled again with tokens added.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <set>

namespace clang {
class Diagnostic;
}

namespace reamp::compiler {

class TokenEditor;

struct Repair {
  enum Kind {
    Typename,
    Template,
    OpenLvalue,
    CloseLvalue,
    LvalueArgument,
    LvalueVariable,
    Initializer,
    VariadicArgument,
    HiddenName,
    ForwardDeclaration,
    IdleDeclaration,
    ScopedDefault,
    StandardRange
  };

  clang::SourceLocation::UIntTy place = 0; ///< Each pass gives a token the same location, each time.
  Kind kind = Typename;
  unsigned argument = 0; ///< Its number, from 1, in the first call that follows.
  bool isInPrecompiledHeader = false;

  auto operator<=>(const Repair&) const = default;
};

using Repairs = std::set<Repair>;

/// Adds what would cure the error at `finding`, which is `diagnostic` or has it for a note.
void suggestRepairs(const clang::Diagnostic& diagnostic, clang::SourceLocation finding, Repairs& repairs);

void applyRepairs(TokenEditor& tokens, const Repairs& repairs);

} // namespace reamp::compiler
