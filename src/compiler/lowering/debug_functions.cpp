#include "compiler/lowering/hidden_memory.h"
#include "compiler/lowering/steps.h"

#include "image/launch_abi.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr StringLiteral kTextName = "__reamp_text";
constexpr StringLiteral kCallSiteName = "__reamp_call_site";

SmallVector<CallInst*> callsOf(Function& function, StringRef name) {
  SmallVector<CallInst*> calls;
  for (Instruction& instruction : instructions(function))
    if (auto* call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction()->getName() == name)
      calls.push_back(call);
  return calls;
}

/// Null unless it is a string literal, or a choice between some.
Value* numberOfText(Value* pointer, image::KernelImage& image, unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  Type* word = Type::getInt32Ty(pointer->getContext());
  pointer = pointer->stripPointerCasts();
  if (StringRef text; getConstantStringInfo(pointer, text))
    return ConstantInt::get(word, textNumber(image, text));
  if (!isa<PHINode, SelectInst>(pointer) || depth == deepest)
    return nullptr;
  Instruction* choice = cast<Instruction>(pointer)->clone();
  choice->mutateType(word);
  choice->insertBefore(cast<Instruction>(pointer)->getIterator());
  for (Use& operand : drop_begin(choice->operands(), isa<SelectInst>(choice) ? 1 : 0)) {
    Value* number = numberOfText(operand, image, depth + 1);
    if (!number)
      return nullptr;
    operand = number;
  }
  return choice;
}

void replaceByText(CallInst* call, StringRef text, image::KernelImage& image) {
  replaceInstruction(call, ConstantInt::get(call->getType(), textNumber(image, text)));
}

} // namespace

bool isMessageBuiltin(const Function& function) {
  return is_contained({kMessageLogName, kTextName, kCallSiteName, kEndThreadName}, function.getName());
}

void lowerMessages(Lowering& lowering) {
  KernelForm& kernel = lowering.kernel;
  if (!kernel.image.hasMessageLog())
    return;
  Function& entry = *kernel.entry;
  for (CallInst* call : callsOf(entry, kMessageLogName)) {
    IRBuilder<> builder(call);
    const size_t slot = kernel.image.slots.size() - 1;
    replaceInstruction(call, lowering.keepsPointers
                                 ? emitArgumentLoad(builder, kernel.module->getNamedGlobal(kArgumentsName),
                                                    call->getType(), image::bindingOffset(slot))
                                 : emitHiddenSlot(builder, slot));
  }
  for (CallInst* call : callsOf(entry, kTextName)) {
    Value* number = numberOfText(call->getArgOperand(0), kernel.image);
    if (!number && kernel.image.isGrid())
      return lowering.error(call, Message::Uncovered, {"printing text that is not a string literal"});
    if (!number)
      return lowering.error(call, Message::UnsupportedDebugArgument,
                            {"a debug function", "text that is not a string literal"});
    replaceInstruction(call, number);
  }
  for (CallInst* call : callsOf(entry, kCallSiteName)) {
    SourcePosition position = lowering.positionOf(call);
    replaceByText(call, position.file + ":" + std::to_string(position.line), kernel.image);
  }
  for (CallInst* call : callsOf(entry, kEndThreadName)) {
    BasicBlock* block = call->getParent();
    block->splitBasicBlock(call);
    ReplaceInstWithInst(block->getTerminator(), ReturnInst::Create(entry.getContext()));
    call->eraseFromParent();
    kernel.mayEndThreads = true;
  }
  EliminateUnreachableBlocks(entry);
}

} // namespace reamp::compiler
