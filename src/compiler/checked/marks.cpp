#include "compiler/checked/steps.h"
#include "compiler/lowering/hidden_memory.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler::checked {
namespace {

constexpr StringLiteral kMarkNames[] = {"",         "element", "real_address", "projection",
                                        "division", "abort",   "pin",          "mirror"};

void markElement(CallInst& call) {
  IRBuilder<> builder(&call);
  SmallVector<Value*> operands{call.getArgOperand(0)};
  const uint64_t rank = cast<ConstantInt>(call.getArgOperand(3))->getZExtValue();
  for (Value* numbers : {call.getArgOperand(1), call.getArgOperand(2)}) {
    for (unsigned dimension = 0; dimension < rank; ++dimension) {
      Value* address = builder.CreateConstGEP1_32(builder.getInt32Ty(), numbers, dimension);
      operands.push_back(
          builder.CreateSExt(builder.CreateLoad(builder.getInt32Ty(), address), builder.getInt64Ty()));
    }
  }
  replaceInstruction(&call, emitMark(builder, Mark::Element, operands));
}

void markInstruction(Instruction& instruction) {
  IRBuilder<> builder(&instruction);
  if (instruction.isIntDivRem()) {
    if (Value* isZero = builder.CreateIsNull(instruction.getOperand(1)); isZero != builder.getFalse())
      emitMark(builder, Mark::Division, isZero);
    return;
  }
  auto* call = dyn_cast<CallBase>(&instruction);
  const StringRef name = call && call->getCalledFunction() ? call->getCalledFunction()->getName() : "";
  auto wide = [&](unsigned number) {
    return builder.CreateSExt(call->getArgOperand(number), builder.getInt64Ty());
  };
  if (name == "__reamp_element")
    markElement(cast<CallInst>(*call));
  else if (name == "__reamp_projection")
    emitMark(builder, Mark::Projection, {call->getArgOperand(0), wide(1), wide(2)});
  else if (name == kEndThreadName || name == "__assert_fail")
    emitMark(builder, Mark::Abort, {});
}

} // namespace

Mark markOf(const Value* value) {
  return static_cast<Mark>(helperNumber(value, kMarkNames));
}

CallInst* emitMark(IRBuilderBase& builder, Mark mark, ArrayRef<Value*> operands) {
  Type* result = mark == Mark::Element   ? builder.getPtrTy()
                 : mark == Mark::Address ? builder.getInt64Ty()
                                         : builder.getVoidTy();
  return builder.CreateCall(
      declareHelper(*builder.GetInsertBlock()->getModule(), kMarkNames[static_cast<unsigned>(mark)], result,
                    operands, result->isVoidTy() ? MemoryEffects::unknown() : MemoryEffects::none()),
      operands);
}

void markAddresses(Function& function) {
  for (Instruction& call : make_early_inc_range(instructions(function))) {
    if (hiddenOpOf(&call) != HiddenOp::Address)
      continue;
    IRBuilder<> builder(&call);
    replaceInstruction(&call, emitMark(builder, Mark::Address, call.getOperand(0)));
  }
}

void markChecks(Lowering& lowering) {
  for (GlobalVariable& global : lowering.kernel.module->globals())
    global.addAttribute(kUsersGlobal);
  for (Function* function : lowering.kernel.functions())
    for (Instruction& instruction : make_early_inc_range(instructions(*function)))
      markInstruction(instruction);
}

} // namespace reamp::compiler::checked
