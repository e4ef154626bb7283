// Takes each restrict clause out of the tokens, and remembers it by the parameter list that it followed.
// No single place for an attribute suits every declarator, and `restrict` is an ordinary name elsewhere.
#pragma once

#include "compiler/frontend/amp/restriction.h"

#include <clang/Basic/SourceLocation.h>

#include <map>

namespace reamp::compiler {

class TokenEditor;

struct Clause {
  Restriction restriction;
  clang::SourceLocation location;
};

struct Clauses {
  std::map<clang::SourceLocation, Clause> byParameterList; ///< By the closing parenthesis.
  std::map<clang::SourceLocation, Restriction> byLambda;   ///< By the capture list's opening bracket.
  std::map<clang::SourceLocation, Restriction> byArrow;    ///< By the `->` of a trailing return type.
};

/// Adds to `clauses`, and reports those that are ill-formed or in the wrong place.
void extractClauses(TokenEditor& tokens, Clauses& clauses);

} // namespace reamp::compiler
