// The limits on a launch as a whole: its domain, its tile, what its kernel captures and what that reaches.
#pragma once

#include "compiler/frontend/amp/call_graph.h"
#include "compiler/frontend/common/dialect.h"

namespace clang {
class ClassTemplateSpecializationDecl;
class Sema;
} // namespace clang

namespace reamp::compiler {

/// `reached` are the functions that the kernel's entry reaches.
void checkLaunch(clang::Sema& sema, const ParsedKernel& kernel, const FunctionSet& reached, bool allIntegers);

/// parallel_for_each instantiates reamp_detail::illegal_domain for what it cannot take. Returns whether
/// `instance` is that, and has been reported.
bool reportIllegalDomain(clang::Sema& sema, const clang::ClassTemplateSpecializationDecl& instance);

} // namespace reamp::compiler
