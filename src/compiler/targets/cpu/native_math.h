#pragma once

namespace llvm {
class Function;
}

namespace reamp::compiler {

/// Replaces each Op::Native by a short polynomial without tables or branches, which vectorises well.
void expandNativeMath(llvm::Function& function);

} // namespace reamp::compiler
