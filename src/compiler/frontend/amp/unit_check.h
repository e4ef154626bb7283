// The walk over a parsed unit. It finds every amp function and every kernel, instantiations included.
#pragma once

#include "compiler/frontend/common/dialect.h"

namespace clang {
class Sema;
}

namespace reamp::compiler {

struct Clauses;

/// Applies AMP's rules to a unit that Clang found no fault with. The device pass also readies its
/// functions for code generation.
ParsedUnit checkUnit(clang::Sema& sema, const Clauses& clauses);

} // namespace reamp::compiler
