#include "compiler/targets/cpu/lane_values.h"

#include "compiler/targets/cpu/arithmetic.h"

using namespace llvm;

namespace reamp::compiler {

Type* LaneValues::typeOf(const Value* value) const {
  return shapes.of(value).isExact() ? value->getType() : lanes.vectorOf(value->getType());
}

void LaneValues::define(const Value* value, Value* emitted) {
  if (emitted->getType() != typeOf(value))
    emitted = emitted->getType()->isVectorTy() ? lanes.CreateExtractElement(emitted, uint64_t{0})
                                               : lanes.splat(emitted);
  emitted_[value] = emitted;
}

Value* LaneValues::first(Value* value) {
  if (isa<Constant>(value))
    return value;
  Value* emitted = emitted_.at(value);
  return emitted->getType()->isVectorTy() ? lanes.CreateExtractElement(emitted, uint64_t{0}) : emitted;
}

Value* LaneValues::vector(Value* value) {
  Shape shape = shapes.of(value);
  if (!shape.isExact())
    return emitted_.at(value);
  Value* base = lanes.splat(first(value));
  return shape.stride == 0 ? base : lanes.CreateAdd(base, lanes.steps(value->getType(), shape.stride));
}

Value* LaneValues::compute(Instruction& instruction, Value* mask) {
  if (shapes.of(&instruction).isExact())
    return emitScalarOperation(lanes, instruction, [&](Value* operand) { return first(operand); });
  return emitVectorOperation(lanes, instruction, mask, [&](Value* operand) { return vector(operand); });
}

Value* LaneValues::freshVector(Value* value, Value* mask) {
  DenseMap<Value*, Value*> fresh;
  std::function<Value*(Value*)> recompute = [&](Value* each) {
    using Rule = Shape::Rule;
    if (is_contained({Rule::Exact, Rule::Arbitrary, Rule::Compared}, shapes.of(each).rule))
      return vector(each);
    if (Value* known = fresh.lookup(each))
      return known;
    Value* result = emitVectorOperation(lanes, *cast<Instruction>(each), mask, recompute);
    return fresh[each] = result;
  };
  return recompute(value);
}

} // namespace reamp::compiler
