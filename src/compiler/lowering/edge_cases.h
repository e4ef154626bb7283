#pragma once

namespace llvm {
class Function;
}

namespace reamp::compiler {

/// Removes the attributes, flags and metadata by which the optimiser may assume that something never happens.
void withdrawPromises(llvm::Function& function, bool mayFuse);

/// Makes every undefined value 0, so that the optimiser cannot choose a different one for each use.
void zeroUndefinedValues(llvm::Function& function);

} // namespace reamp::compiler
