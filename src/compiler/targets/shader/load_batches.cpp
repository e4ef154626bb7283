#include "compiler/targets/shader/steps.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

constexpr size_t kLargestBatch = 16; // Each load holds a register from the start of its batch.
constexpr size_t kFewestForSharedGuard = 3;
constexpr size_t kLongestAddress = 64;

/// Loads from buffers that stand next to each other.
using Batch = SmallVector<CallInst*, kLargestBatch>;

/// Moves the load to the batch's end, and what its address needs to the batch's start, if that reads no
/// memory.
bool tryToJoin(Batch& batch, CallInst& load) {
  SetVector<Instruction*> needed;
  needed.insert(&load);
  for (size_t next = 0; next < needed.size(); ++next) {
    for (Value* operand : needed[next]->operands()) {
      auto* source = dyn_cast<Instruction>(operand);
      if (!source || source->getParent() != load.getParent() || source->comesBefore(batch.front()))
        continue;
      if (Access::of(source) || source->mayReadOrWriteMemory() || needed.size() == kLongestAddress)
        return false;
      needed.insert(source);
    }
  }
  SmallVector<Instruction*> address(drop_begin(needed));
  sort(address, [](const Instruction* a, const Instruction* b) { return a->comesBefore(b); });
  for (Instruction* instruction : address)
    instruction->moveBefore(batch.front()->getIterator());
  load.moveAfter(batch.back());
  batch.push_back(&load);
  return true;
}

void formBatches(BasicBlock& block, const KernelForm& kernel, std::vector<Batch>& batches) {
  bool isOpen = false;
  for (Instruction& instruction : make_early_inc_range(block)) {
    auto access = Access::of(&instruction);
    if (!access || kernel.roots[access->root].kind != RootKind::Slot) {
      isOpen &= !is_contained({Op::Barrier, Op::Fence}, opOf(&instruction));
    } else if (access->op != Op::Load) {
      isOpen = false;
    } else if (auto& load = cast<CallInst>(instruction);
               !isOpen || batches.back().size() == kLargestBatch || !tryToJoin(batches.back(), load)) {
      batches.push_back({&load});
      isOpen = true;
    }
  }
}

Value* allInRange(IRBuilderBase& builder, const Batch& batch) {
  MapVector<Value*, SmallSetVector<Value*, kLargestBatch>> indicesByLimit;
  for (CallInst* load : batch)
    if (auto access = Access::of(load); access && access->limit)
      indicesByLimit[access->limit].insert(access->index);
  SmallVector<Value*> tests;
  for (auto& [limit, indices] : indicesByLimit) {
    Value* highest = indices.front();
    for (Value* index : drop_begin(indices))
      highest = builder.CreateBinaryIntrinsic(Intrinsic::umax, highest, index);
    tests.push_back(builder.CreateICmpULT(highest, limit));
  }
  return tests.empty() ? nullptr : builder.CreateAnd(tests);
}

void shareGuard(const Batch& batch) {
  IRBuilder<> builder(batch.front());
  Value* isInRange = allInRange(builder, batch);
  if (!isInRange)
    return;
  Instruction* usual = nullptr;
  Instruction* rare = nullptr;
  SplitBlockAndInsertIfThenElse(isInRange, batch.front()->getIterator(), &usual, &rare);
  for (CallInst* load : batch) {
    PHINode* result = PHINode::Create(load->getType(), 2, "", load->getIterator());
    load->replaceAllUsesWith(result);
    load->moveBefore(rare->getIterator());
    result->addIncoming(load, rare->getParent());
    if (auto access = Access::of(load)) {
      access->limit = nullptr;
      builder.SetInsertPoint(usual);
      result->addIncoming(access->emit(builder), usual->getParent());
    }
  }
}

} // namespace

void batchLoads(ShaderForm& shader) {
  std::vector<Batch> batches;
  for (BasicBlock& block : *shader.kernel.entry)
    formBatches(block, shader.kernel, batches);
  for (const Batch& batch : batches)
    if (batch.size() >= kFewestForSharedGuard)
      shareGuard(batch);
}

} // namespace reamp::compiler::shader
