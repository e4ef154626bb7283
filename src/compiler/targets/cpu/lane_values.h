#pragma once

#include "compiler/targets/cpu/lanes.h"
#include "compiler/targets/cpu/shapes.h"

namespace reamp::compiler {

/// The emitted counterparts of one thread's values: a scalar where the shape is exact, and else a vector.
class LaneValues {
public:
  LaneValues(Lanes& lanes, const Shapes& shapes) : lanes(lanes), shapes(shapes) {}

  Lanes& lanes;
  const Shapes& shapes;

  llvm::Type* typeOf(const llvm::Value* value) const;

  /// `emitted` may be a vector, or a scalar that stands for the value's shape.
  void define(const llvm::Value* value, llvm::Value* emitted);

  /// Lane 0's value, even if that lane is not active.
  llvm::Value* first(llvm::Value* value);
  llvm::Value* vector(llvm::Value* value);

  /// Computes a pure instruction in the form that its shape calls for.
  llvm::Value* compute(llvm::Instruction& instruction, llvm::Value* mask);

  /// As `vector`, but computes guessed values anew. A path that runs when a guess fails uses this, so
  /// that the usual path need not compute them at all.
  llvm::Value* freshVector(llvm::Value* value, llvm::Value* mask);

private:
  llvm::DenseMap<const llvm::Value*, llvm::Value*> emitted_;
};

} // namespace reamp::compiler
