#pragma once

namespace llvm {
class Function;
class Loop;
} // namespace llvm

namespace reamp::compiler {

/// In instructions.
unsigned sizeOf(const llvm::Loop& loop);

/// Fully unrolls the innermost loops that are short, and returns whether it did. A loop over a local array
/// may be longer, because the array can live in registers only once every index is a constant.
bool unrollShortLoops(llvm::Function& function);

} // namespace reamp::compiler
