// The places where Reamp takes part in Clang's semantic analysis.
#pragma once

#include "compiler/frontend/amp/clauses.h"

#include <clang/Sema/ParsedAttr.h>

namespace reamp::compiler {

/// Gives each function its restriction as soon as it is declared, before overloading looks at it: its
/// clause's, or that of the function around it. This rides on `#pragma clang attribute`, with an attribute
/// whose handler is ours.
class RestrictionMarker {
public:
  RestrictionMarker(clang::Sema& sema, const Clauses& clauses);
  RestrictionMarker(const RestrictionMarker&) = delete;
  RestrictionMarker& operator=(const RestrictionMarker&) = delete;
  ~RestrictionMarker();

  /// Must be stopped before the end of the unit, where Clang would miss the pragma's end.
  void start();
  void stop();

  void markFunction(clang::FunctionDecl& function);
  void markOpenLambda();

  /// Null unless this pass has parsed a function's name there.
  const clang::FunctionDecl* functionAt(clang::SourceLocation location) const {
    return functions_.lookup(location);
  }

  /// The function that a note on a candidate is about, or null. Clang gives only its place and its kind.
  const clang::FunctionDecl* candidateOf(const clang::Diagnostic& note);

private:
  clang::Sema& sema_;
  const Clauses& clauses_;
  clang::AttributeFactory attributeFactory_;
  clang::AttributePool attributes_{attributeFactory_};
  llvm::DenseMap<clang::SourceLocation, const clang::FunctionDecl*> functions_;
};

/// The clause of a function type, also through typedefs.
const Clause* clauseOf(clang::TypeLoc type, const Clauses& clauses);

} // namespace reamp::compiler
