#include "compiler/targets/cpu/frame.h"

#include "compiler/kernel/intrinsics.h"

using namespace llvm;

namespace reamp::compiler {

std::optional<Shape> seedShape(const Frame& frame, const Value* value) {
  Op op = opOf(value);
  if (op == Op::GlobalId || op == Op::LocalId)
    return Shape::exact(selectorOf(value) == frame.laneAxis ? 1 : 0);
  if (op == Op::Recall)
    return frame.kept[selectorOf(value)].shape;
  bool readsOwnMemory = op == Op::Load && frame.kernel.roots[selectorOf(value)].kind == RootKind::Private;
  if (readsOwnMemory || op == Op::Atomic || isa<Argument>(value))
    return Shape{};
  return std::nullopt;
}

} // namespace reamp::compiler
