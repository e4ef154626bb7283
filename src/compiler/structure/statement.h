#pragma once

#include <vector>

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace reamp::compiler {

struct Statement;

/// Control never falls off the end of a sequence: its last statement is an If, a Loop or a jump.
using Sequence = std::vector<Statement>;

struct Statement {
  enum class Kind {
    Code,     ///< The instructions of `block`, but for its terminator.
    If,       ///< On the condition that ends `block`.
    Block,    ///< `body`, which a Break to `block` leaves. The code of `block` comes next.
    Loop,     ///< `body`, which a Continue to `block`, the header, starts again.
    Break,    ///< The edge from `from` to `block`.
    Continue, ///< The edge from `from` to `block`.
    Return,   ///< The one that ends `block`.
  };

  Kind kind = Kind::Code;
  llvm::BasicBlock* block = nullptr;
  llvm::BasicBlock* from = nullptr; ///< For a Loop, its preheader.
  Sequence body;
  Sequence otherwise;
};

inline bool jumpsTo(const Statement& jump, const Statement& construct) {
  using Kind = Statement::Kind;
  return jump.block == construct.block &&
         jump.kind == (construct.kind == Kind::Loop ? Kind::Continue : Kind::Break);
}

/// Turns the control-flow graph of a function in kernel form into a tree, by the dominator-tree method
/// (Ramsey, "Beyond Relooper", 2022). Masks and shader languages both need nesting, which a graph lacks.
///
/// A loop's exits stand after the loop, so threads that leave in different iterations meet again there.
/// Phis stand only in the blocks that a Block or a Loop names; to that end, needless ones are removed.
Sequence structureFunction(llvm::Function& function);

} // namespace reamp::compiler
