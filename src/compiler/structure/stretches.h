#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <vector>

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace reamp::compiler {

/// Kept value 0 is the number of the stretch that the thread runs next, or kNoStretch once it has ended.
constexpr unsigned kNextStretch = 0;
constexpr uint32_t kNoStretch = UINT32_MAX;

struct Stretches {
  /// Each is `void ()`, in kernel form and free of barriers. The first begins the kernel. Where threads
  /// wait for several, the one that stands first here must run first.
  std::vector<llvm::Function*> functions;
  /// For each stretch, those that may follow it.
  std::vector<std::vector<unsigned>> successors;
  /// For each number that Op::Keep and Op::Recall use, the value of the original function; null for 0.
  std::vector<llvm::Instruction*> kept;
};

/// Splits a tile's body at its barriers. A CPU runs the threads of a tile one lane group after another, so
/// every thread must finish one stretch before any thread starts the next.
///
/// A stretch is all the code that can follow one barrier before the next, so barriers may stand in any
/// control flow. A value that crosses a barrier is kept, or computed again from its operands if
/// `recompute` says so, which it may for pure instructions. `function` is left unfit for other use.
Stretches splitAtBarriers(llvm::Function& function,
                          llvm::function_ref<bool(const llvm::Instruction&)> recompute);

} // namespace reamp::compiler
