// Finds barriers that stand under a condition on tiled_index::local or global, which Visual C++ refuses.
//
// It follows those two through local variables, arguments and results, and nothing through memory. So what
// it reports is divergent by AMP's definition, and a barrier that it passes may still be divergent.
#pragma once

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace reamp::compiler {

void checkBarriers(clang::Sema& sema, clang::FunctionDecl& kernelEntry);

} // namespace reamp::compiler
