#pragma once

#include "compiler/kernel/kernel_form.h"
#include "compiler/targets/cpu/shapes.h"

#include <llvm/IR/IRBuilder.h>

namespace reamp::compiler {

/// A value that lives across a barrier.
struct KeptValue {
  llvm::Type* type = nullptr;
  /// A scalar for each group of lanes holds an exact shape, and a vector holds any other.
  Shape shape;
  unsigned offset = 0; ///< In the group's memory.

  /// A value that is equal in the whole tile has two variables instead, because the first groups keep its
  /// next value before the last groups have recalled the present one.
  bool isTileWide = false;
  llvm::AllocaInst* present = nullptr;
  llvm::AllocaInst* next = nullptr;
};

/// What the code of one group of lanes can reach, at one CPU level.
struct Frame {
  const KernelForm& kernel;
  unsigned laneAxis = 0;  ///< Neighbouring lanes are neighbours along this axis.
  bool mayStream = false; ///< Whether it may write past the caches.

  /// For each root: a constant table's global; a tile variable's place in the scratch memory; a private
  /// array's place in the group's memory, where the lanes' words alternate.
  std::vector<llvm::Value*> tables{};
  std::vector<unsigned> rootOffsets{};
  std::vector<KeptValue> kept{};
  /// The form of each kept function that takes vectors and then a mask.
  llvm::DenseMap<const llvm::Function*, llvm::Function*> vectorFunctions{};

  llvm::Value* arguments = nullptr;
  llvm::Value* scratch = nullptr;
  llvm::Value* groupMemory = nullptr;
  std::array<llvm::Value*, 3> threadIds{}; ///< Lane 0's: local in a tile, and else global.
  std::array<llvm::Value*, 3> tileIds{};
};

/// The shape of a value that does not follow from its operands' shapes.
std::optional<Shape> seedShape(const Frame& frame, const llvm::Value* value);

} // namespace reamp::compiler
