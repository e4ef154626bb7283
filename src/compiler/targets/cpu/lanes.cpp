#include "compiler/targets/cpu/lanes.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace reamp::compiler {

Lanes::Lanes(Function& function, const CpuLevel& level, unsigned width)
    : IRBuilder<>(function.getContext()), level(level), width(width), function_(function) {
  SetInsertPoint(newBlock("entry"));
}

VectorType* Lanes::vectorOf(Type* element) const {
  return FixedVectorType::get(element, width);
}

Value* Lanes::splat(Value* scalar) {
  // Without mask registers, LLVM would broadcast a byte and then widen it twice.
  if (scalar->getType()->isIntegerTy(1) && !level.hasMaskBits)
    return CreateIsNeg(splat(CreateSExt(scalar, getInt32Ty())));
  return CreateVectorSplat(width, scalar);
}

Constant* Lanes::steps(Type* element, int64_t stride) {
  SmallVector<Constant*, 32> values;
  for (uint64_t lane = 0; lane < width; ++lane)
    values.push_back(
        ConstantInt::get(element, APInt(64, lane * stride).trunc(element->getIntegerBitWidth())));
  return ConstantVector::get(values);
}

Constant* Lanes::allLanes() {
  return Constant::getAllOnesValue(vectorOf(getInt1Ty()));
}

Constant* Lanes::noLanes() {
  return Constant::getNullValue(vectorOf(getInt1Ty()));
}

Value* Lanes::firstLanes(Value* count) {
  return width == 1 ? allLanes() : CreateICmpSLT(steps(getInt32Ty(), 1), splat(count));
}

Value* Lanes::inOneRegister(Value* mask, Instruction::BinaryOps combine) {
  if (width <= level.registerLanes)
    return mask;
  Value* signs = CreateSExt(mask, vectorOf(getInt32Ty()));
  Value* low = CreateShuffleVector(signs, createSequentialMask(0, width / 2, 0));
  Value* high = CreateShuffleVector(signs, createSequentialMask(width / 2, width / 2, 0));
  return CreateIsNeg(CreateBinOp(combine, low, high));
}

Value* Lanes::any(Value* mask) {
  return CreateOrReduce(inOneRegister(mask, Instruction::Or));
}

Value* Lanes::all(Value* mask) {
  return CreateAndReduce(inOneRegister(mask, Instruction::And));
}

Value* Lanes::bits(Value* mask) {
  return CreateZExt(CreateBitCast(mask, getIntNTy(width)), getInt32Ty());
}

Value* Lanes::both(Value* first, Value* second) {
  if (!first || (second && isAllLanes(first)))
    return second;
  return !second || isAllLanes(second) ? first : CreateAnd(first, second);
}

AllocaInst* Lanes::variable(Type* type) {
  BasicBlock& entry = function_.getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

Value* Lanes::read(AllocaInst* variable) {
  return CreateLoad(variable->getAllocatedType(), variable);
}

Value* Lanes::sink() {
  if (!sink_)
    sink_ = variable(getInt64Ty());
  return sink_;
}

BasicBlock* Lanes::newBlock(const Twine& name) {
  return BasicBlock::Create(getContext(), name, &function_);
}

Value* Lanes::expect(Value* condition, Emitter likely, Emitter otherwise) {
  if (!condition || isAllLanes(condition))
    return likely();
  BasicBlock* arms[] = {newBlock("usual"), newBlock("unusual")};
  BasicBlock* end = newBlock("joined");
  CreateCondBr(condition, arms[0], arms[1], MDBuilder(getContext()).createBranchWeights(64, 1));
  PHINode* result = nullptr;
  for (auto [arm, emit] : zip(arms, ArrayRef<Emitter>{likely, otherwise})) {
    SetInsertPoint(arm);
    if (Value* value = emit(); value && !value->getType()->isVoidTy()) {
      result = result ? result : PHINode::Create(value->getType(), 2, "", end);
      result->addIncoming(value, GetInsertBlock());
    }
    CreateBr(end);
  }
  SetInsertPoint(end);
  return result;
}

void Lanes::repeat(Value* begin, Value* end, unsigned step, function_ref<void(Value*)> body) {
  BasicBlock* before = GetInsertBlock();
  BasicBlock* header = newBlock("repeat");
  CreateBr(header);
  SetInsertPoint(header);
  PHINode* counter = CreatePHI(begin->getType(), 2);
  counter->addIncoming(begin, before);
  body(counter);
  Value* next = CreateNUWAdd(counter, ConstantInt::get(counter->getType(), step));
  counter->addIncoming(next, GetInsertBlock());
  BasicBlock* after = newBlock("repeated");
  CreateCondBr(CreateICmpULT(next, end), header, after);
  SetInsertPoint(after);
}

} // namespace reamp::compiler
