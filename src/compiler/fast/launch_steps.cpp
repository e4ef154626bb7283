#include "compiler/fast/launch_steps.h"

#include "compiler/kernel/intrinsics.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace reamp::compiler::fast {
namespace {

using StepKind = image::Step::Kind;

constexpr std::pair<unsigned, StepKind> kBinarySteps[] = {{Instruction::Add, StepKind::Add},
                                                          {Instruction::Sub, StepKind::Subtract},
                                                          {Instruction::Mul, StepKind::Multiply},
                                                          {Instruction::And, StepKind::And},
                                                          {Instruction::Or, StepKind::Or},
                                                          {Instruction::Xor, StepKind::Xor},
                                                          {Instruction::Shl, StepKind::ShiftLeft},
                                                          {Instruction::LShr, StepKind::ShiftRight},
                                                          {Instruction::AShr, StepKind::SignedShiftRight},
                                                          {Instruction::UDiv, StepKind::Divide},
                                                          {Instruction::SDiv, StepKind::SignedDivide},
                                                          {Instruction::URem, StepKind::Remainder},
                                                          {Instruction::SRem, StepKind::SignedRemainder}};

bool hasStep(const Instruction& instruction) {
  if (instruction.getType()->isIntegerTy(32))
    return isa<BinaryOperator, SelectInst, ZExtInst, MinMaxIntrinsic>(instruction) ||
           opOf(&instruction) == Op::Argument;
  if (isa<ICmpInst>(instruction))
    return instruction.getOperand(0)->getType()->isIntegerTy(32);
  return instruction.isBitwiseLogicOp() || isa<SelectInst>(instruction);
}

} // namespace

LaunchSteps::LaunchSteps(std::vector<image::Step>& steps) : steps_(steps) {
  for (auto [number, step] : enumerate(steps))
    numbers_[step] = number;
}

bool LaunchSteps::canCompute(Value* value) {
  if (!value->getType()->isIntegerTy(32) && !value->getType()->isIntegerTy(1))
    return false;
  auto* instruction = dyn_cast<Instruction>(value);
  if (!instruction || !hasStep(*instruction))
    return isa<ConstantInt>(value);
  if (auto known = computable_.find(value); known != computable_.end())
    return known->second;
  bool result = all_of(instruction->operands(),
                       [&](Value* operand) { return isa<Function>(operand) || canCompute(operand); });
  return computable_[value] = result;
}

uint32_t LaunchSteps::stepOf(Value* value) {
  if (auto known = translated_.find(value); known != translated_.end())
    return known->second;
  uint32_t number = add(translate(value));
  return translated_[value] = number;
}

uint32_t LaunchSteps::add(const image::Step& step) {
  auto [entry, isNew] = numbers_.try_emplace(step, steps_.size());
  if (isNew)
    steps_.push_back(step);
  return entry->second;
}

image::Step LaunchSteps::translate(Value* value) {
  if (auto* literal = dyn_cast<ConstantInt>(value))
    return {StepKind::Literal, static_cast<uint32_t>(literal->getZExtValue())};
  if (opOf(value) == Op::Argument)
    return {StepKind::Argument, selectorOf(value)};
  auto* instruction = cast<Instruction>(value);
  const uint32_t a = stepOf(instruction->getOperand(0));
  if (isa<ZExtInst>(instruction))
    return steps_[a];
  const uint32_t b = stepOf(instruction->getOperand(1));
  if (isa<SelectInst>(instruction))
    return {StepKind::Select, a, b, stepOf(instruction->getOperand(2))};

  auto compare = [&](CmpInst::Predicate predicate) -> image::Step {
    StepKind kind = ICmpInst::isEquality(predicate) ? StepKind::Equal
                    : CmpInst::isSigned(predicate)  ? StepKind::SignedLess
                                                    : StepKind::Less;
    bool isSwapped = ICmpInst::isGT(predicate) || ICmpInst::isLE(predicate);
    image::Step test{kind, isSwapped ? b : a, isSwapped ? a : b};
    if (predicate == CmpInst::ICMP_EQ || CmpInst::isStrictPredicate(predicate))
      return test;
    return {StepKind::Xor, add(test), add({StepKind::Literal, 1})};
  };
  if (auto* comparison = dyn_cast<ICmpInst>(instruction))
    return compare(comparison->getPredicate());
  if (auto* extreme = dyn_cast<MinMaxIntrinsic>(instruction))
    return {StepKind::Select, add(compare(extreme->getPredicate())), a, b};
  return {find_if(kBinarySteps, [&](auto entry) { return entry.first == instruction->getOpcode(); })->second,
          a, b};
}

} // namespace reamp::compiler::fast
