#pragma once

#include <vector>

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace reamp::compiler::shader {

struct Step;
using Steps = std::vector<Step>;

/// A statement as C without `goto` has it. Control falls from each to the next.
struct Step {
  enum class Kind {
    Code,   ///< The instructions of `block`, but for its phis and its terminator.
    Edge,   ///< Gives the phis of `block` the values that come from `from`.
    If,     ///< On the condition that ends `block`, or, without a block, on whether any of `flags` is set.
    Loop,   ///< Repeats `body`.
    Break,  ///< Leaves the innermost loop.
    Return, ///< The value that ends `block`, if it has one.
    DeclareFlag, ///< The one in `flags`, not set.
    SetFlag,
  };

  Kind kind = Kind::Code;
  llvm::BasicBlock* block = nullptr;
  llvm::BasicBlock* from = nullptr;
  std::vector<unsigned> flags = {};
  bool isNegated = false;
  Steps body = {};
  Steps otherwise = {};
};

/// Removes the jumps that shader languages lack. A jump that passes over other code sets a flag, which that
/// code tests. Each label has its own flag, which only the jumps to it set: those cannot vary within a tile
/// if they pass over a barrier, so no barrier comes to stand under a varying flag.
Steps plainFlowOf(llvm::Function& function);

/// How deep the statements nest.
unsigned depthOf(const Steps& steps);

} // namespace reamp::compiler::shader
