// Applies AMP's rules to a parsed unit, and finds its kernels. It looks only at what this pass has parsed or
// instantiated and at what the kernels reach, so that the rest of a precompiled header is never loaded.
#pragma once

#include "compiler/frontend/common/dialect.h"

namespace clang {
class Sema;
}

namespace reamp::compiler {

class CallGraph;
class TypeRules;
struct Clauses;

/// `declarations` are the top-level ones and the instantiations. The device pass also readies the kernels'
/// functions for code generation.
ParsedUnit checkUnit(clang::Sema& sema, llvm::ArrayRef<clang::Decl*> declarations, const Clauses& clauses,
                     const TypeRules& types, CallGraph& calls);

} // namespace reamp::compiler
