#pragma once

namespace llvm {
class Function;
}

namespace reamp::compiler {

/// Puts back under a branch each root or native function that only one side of a `select` needs. It is then
/// skipped where no lane wants it, as with the rays that all miss a sphere.
void branchAroundSlowChoices(llvm::Function& function);

} // namespace reamp::compiler
