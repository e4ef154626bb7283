#include "compiler/lowering/hidden_memory.h"
#include "compiler/lowering/steps.h"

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
    replaceInstruction(call, emitHiddenSlot(builder, kernel.image.slots.size() - 1));
  }
  for (CallInst* call : callsOf(entry, kTextName)) {
    StringRef text;
    if (!getConstantStringInfo(call->getArgOperand(0), text))
      return lowering.error(call, Message::UnsupportedDebugArgument,
                            {"a debug function", "text that is not a string literal"});
    replaceByText(call, text, kernel.image);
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
