// What the token rewrites learn from a header, in the form that a precompiled header keeps.
#pragma once

#include "compiler/frontend/amp/clauses.h"
#include "compiler/frontend/amp/property_operands.h"

namespace clang {
class CompilerInstance;
}

namespace reamp::compiler {

class NameClashes;

std::string saveAmpState(const Clauses& clauses, const PropertyNames& properties, const NameClashes& names);

void restoreAmpState(clang::CompilerInstance& compiler, llvm::StringRef state, Clauses& clauses,
                     PropertyNames& properties, NameClashes& names);

} // namespace reamp::compiler
