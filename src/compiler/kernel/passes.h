// LLVM's own passes and machines, behind a header that is quick to compile.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace reamp::compiler {

/// `pipeline` lists function passes as `opt -passes=` does. Without a machine, costs are generic.
void runPasses(llvm::Function& function, llvm::StringRef pipeline, llvm::TargetMachine* machine = nullptr);

/// All that `-O3` does.
void optimizeFully(llvm::Module& module, llvm::TargetMachine& machine);

/// Leaves the optimiser no path that it may assume is never taken.
void returnInsteadOfUnreachable(llvm::Function& function);

/// Gives a function the control flow of the kernel form: two-way branches, reducible loops with one latch
/// and their own exit blocks, one return, and LCSSA.
void normalizeControlFlow(llvm::Function& function);

/// The machine lives as long as the calling thread.
llvm::TargetMachine& targetMachine(llvm::StringRef triple, llvm::StringRef cpu, llvm::StringRef features);

} // namespace reamp::compiler
