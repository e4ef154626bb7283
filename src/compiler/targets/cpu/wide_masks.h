#pragma once

namespace llvm {
class Function;
}

namespace reamp::compiler {

/// Keeps masks as vectors of 32-bit signs. Without mask registers, LLVM packs a vector of i1 into narrow
/// lanes wherever it leaves a block, and unpacks it again for each use.
void widenMasks(llvm::Function& function);

} // namespace reamp::compiler
