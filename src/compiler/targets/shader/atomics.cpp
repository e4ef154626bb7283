#include "compiler/targets/shader/steps.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

void loopOverExchange(CallInst& call, const Access& access) {
  BasicBlock* before = call.getParent();
  BasicBlock* attempt = before->splitBasicBlock(&call, "attempt");
  BasicBlock* after = attempt->splitBasicBlock(&call, "updated");
  attempt->getTerminator()->eraseFromParent();

  IRBuilder<> builder(before->getTerminator());
  Access word = access;
  word.type = builder.getInt32Ty();
  word.op = Op::Load;
  Value* first = word.emit(builder);

  builder.SetInsertPoint(attempt);
  PHINode* guess = builder.CreatePHI(word.type, 2);
  Value* old = builder.CreateBitCast(guess, access.type);
  word.op = Op::Atomic;
  word.atomic = AtomicKind::CompareExchange;
  word.expected = guess;
  word.value = builder.CreateBitCast(emitUpdate(builder, access, old), word.type);
  Value* found = word.emit(builder);
  builder.CreateCondBr(builder.CreateICmpEQ(found, guess), after, attempt);
  guess->addIncoming(first, before);
  guess->addIncoming(found, attempt);
  replaceInstruction(&call, old);
}

/// Nothing sees the number between the two, and each carry arrives once.
void updateWordByWord(CallInst& call, const Access& access) {
  IRBuilder<> builder(&call);
  Access word = access;
  word.type = builder.getInt32Ty();
  word.expected = nullptr;
  word.value = builder.CreateTrunc(access.value, word.type);
  Value* old = word.emit(builder);
  Value* carries = access.atomic == AtomicKind::Add
                       ? builder.CreateICmpULT(builder.CreateAdd(old, word.value), old)
                       : builder.getFalse();
  word.value = builder.CreateAdd(builder.CreateTrunc(builder.CreateLShr(access.value, 32), word.type),
                                 builder.CreateZExt(carries, word.type));
  word.displacement += kWordBytes;
  word.emit(builder);
  call.eraseFromParent();
}

bool splitsIntoWords(const CallInst& call, const Access& access) {
  return call.use_empty() && access.atomic <= AtomicKind::Xor;
}

} // namespace

std::string findInexpressible(const KernelForm& kernel) {
  if (kernel.accesses(RootKind::Flat))
    return "it follows a pointer that is stored in memory, or made from an integer";
  for (const Instruction& instruction : instructions(*kernel.entry)) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    if (const auto access = Access::of(&instruction);
        access && access->op == Op::Atomic && access->size() > kWordBytes && !splitsIntoWords(*call, *access))
      return "it has an atomic operation on 64 bits, other than an integer's add, and, or or xor whose "
             "result is unused";
    if (call && call->getIntrinsicID() == Intrinsic::readcyclecounter)
      return "it reads the clock";
  }
  return "";
}

void expandAtomics(ShaderForm& shader) {
  forEachAccess(*shader.kernel.entry, [&](CallInst& call, const Access& access) {
    if (access.op == Op::Atomic && access.size() > kWordBytes)
      updateWordByWord(call, access);
    else if (access.op == Op::Atomic && access.atomic > AtomicKind::CompareExchange)
      loopOverExchange(call, access);
  });
}

} // namespace reamp::compiler::shader
