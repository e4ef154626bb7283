#pragma once

namespace llvm {
class Function;
}

namespace reamp::compiler {

/// Undoes what LLVM's passes introduce and the kernel form lacks: flags, odd operations and loose control
/// flow.
void restoreKernelForm(llvm::Function& function);

} // namespace reamp::compiler
