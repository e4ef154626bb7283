// Tokens to add to a file before it is compiled again. msvc/repairs.h finds and applies them.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <set>

namespace reamp::compiler {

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

} // namespace reamp::compiler
