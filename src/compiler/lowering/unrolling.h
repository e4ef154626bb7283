#pragma once

namespace llvm {
class Function;
}

namespace reamp::compiler {

/// Fully unrolls the innermost loops that are short, and returns whether it did. A loop over a local array
/// may be longer, because the array can live in registers only once every index is a constant.
bool unrollShortLoops(llvm::Function& function);

} // namespace reamp::compiler
