// Outside any function, Clang resolves overloads as if for restrict(cpu, amp), so the two passes would choose
// differently. This gives decltype and default arguments there the restriction that AMP defines for them.
#pragma once

#include "compiler/frontend/amp/clauses.h"

#include <clang/Sema/Sema.h>

namespace reamp::compiler {

class ParseContext {
public:
  ParseContext(clang::Sema& sema, const Clauses& clauses) : sema_(sema), clauses_(clauses) {}

  /// Is called with each token, when the parser first sees it.
  void advance(const clang::Token& token);

  /// An instantiation does not belong to the place that happens to cause it.
  void enterInstantiation();
  void leaveInstantiation();

private:
  Restriction current() const;

  clang::Sema& sema_;
  const Clauses& clauses_;
  int depth_ = 0;                   ///< Of parentheses.
  std::optional<int> operandDepth_; ///< The depth around the open decltype or default argument.
  bool operandHasEnded_ = false;
  std::optional<Restriction> trailing_; ///< Within the trailing return type of a function with this clause.
  int instantiations_ = 0;
  clang::CUDAFunctionTarget outsideInstantiations_{};
};

} // namespace reamp::compiler
