#include "compiler/kernel/passes.h"
#include "compiler/lowering/hidden_memory.h"
#include "compiler/lowering/root_table.h"
#include "compiler/lowering/steps.h"
#include "image/launch_abi.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler {
namespace {

/// In registers the two halves stay apart, so that a constant root folds away.
struct Pointer {
  TrackingVH<Value> root;   ///< i32
  TrackingVH<Value> offset; ///< i64
};

/// An access whose index is a byte offset, and whose root is one of several.
struct OpenAccess {
  Instruction* call;
  Pointer pointer;
  std::set<unsigned> roots;
};

class Resolver {
public:
  Resolver(Lowering& lowering, const RootTable& table, Function& function)
      : lowering_(lowering), table_(table), function_(function), builder_(function.getContext()) {}

  void resolve() {
    std::vector<Instruction*> original;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function_))
      append_range(original, make_pointer_range(*block));
    for (Instruction* instruction : original)
      translate(*instruction);
    completePhis(original);
    // From the end, so that splitting a block moves each instruction once.
    for (const OpenAccess& access : reverse(accesses_))
      emitAccess(access);
    for (Instruction* instruction : obsolete_)
      if (!instruction->use_empty())
        instruction->replaceAllUsesWith(PoisonValue::get(instruction->getType()));
    for (Instruction* instruction : obsolete_)
      instruction->eraseFromParent();
  }

private:
  Pointer pointerOf(Value* value) {
    auto known = pointers_.find(value);
    if (uint64_t bits = 0; known == pointers_.end() && match(value, m_IntToPtr(m_ConstantInt(bits))))
      return {builder_.getInt32(0), builder_.getInt64(bits)};
    return known != pointers_.end()
               ? known->second
               : Pointer{builder_.getInt32(table_.rootStartingAt(value)), builder_.getInt64(0)};
  }

  bool isFlat() const { return lowering_.kernel.roots[0].kind == RootKind::Flat; }

  /// An address may have all 48 bits, so beside the flat root the others move up by one.
  Value* pack(const Pointer& pointer) {
    Value* root = builder_.CreateZExt(pointer.root, builder_.getInt64Ty());
    if (isFlat())
      root = builder_.CreateAdd(root, builder_.CreateZExt(builder_.CreateIsNotNull(root), root->getType()));
    return builder_.CreateAdd(builder_.CreateShl(root, image::kRootShift), pointer.offset);
  }

  /// The offset is signed, so a pointer just before its array keeps its root.
  Pointer unpack(Value* bits, const Value* pointer) {
    if (isFlat() && table_.possibleRoots(pointer).size() == 1)
      return {builder_.getInt32(0), bits};
    constexpr unsigned rootBits = 64 - image::kRootShift;
    Value* offset = builder_.CreateAShr(builder_.CreateShl(bits, rootBits), rootBits);
    Value* root = builder_.CreateLShr(builder_.CreateSub(bits, offset), image::kRootShift);
    if (isFlat()) {
      root = builder_.CreateBinaryIntrinsic(Intrinsic::usub_sat, root, builder_.getInt64(1));
      offset = builder_.CreateSelect(builder_.CreateIsNull(root), bits, offset);
    }
    return {builder_.CreateTrunc(root, builder_.getInt32Ty()), offset};
  }

  /// What stands for a pointer in memory.
  Value* bitsOf(Value* pointer) { return isFlat() ? addressOf(pointer) : pack(pointerOf(pointer)); }

  Value* addressOf(Value* value) {
    Pointer pointer = pointerOf(value);
    Value* start = pack({pointer.root, builder_.getInt64(0)});
    for (unsigned root : table_.possibleRoots(value)) {
      if (lowering_.kernel.roots[root].kind != RootKind::Slot)
        continue;
      size_t binding = image::bindingOffset(root - image::kFirstSlotRoot);
      Value* identity =
          emitOp(builder_, Op::Argument, start->getType(), binding + offsetof(image::SlotBinding, identity));
      start = builder_.CreateSelect(builder_.CreateICmpEQ(pointer.root, builder_.getInt32(root)), identity,
                                    start);
    }
    return builder_.CreateAdd(start, pointer.offset);
  }

  std::optional<Pointer> translatePointer(Instruction& instruction) {
    if (table_.rootStartingAt(&instruction))
      return pointerOf(&instruction);
    if (isa<AddrSpaceCastInst, FreezeInst>(instruction))
      return pointerOf(instruction.getOperand(0));
    if (isa<IntToPtrInst>(instruction))
      return unpack(builder_.CreateZExtOrTrunc(instruction.getOperand(0), builder_.getInt64Ty()),
                    &instruction);
    if (isa<PHINode>(instruction))
      return Pointer{builder_.CreatePHI(builder_.getInt32Ty(), 2),
                     builder_.CreatePHI(builder_.getInt64Ty(), 2)};
    if (isa<GetElementPtrInst>(instruction)) {
      Pointer base = pointerOf(instruction.getOperand(0));
      Value* step = emitGEPOffset(&builder_, function_.getDataLayout(), &instruction, true);
      return Pointer{base.root, builder_.CreateAdd(base.offset, step)};
    }
    if (auto* choice = dyn_cast<SelectInst>(&instruction)) {
      Pointer yes = pointerOf(choice->getTrueValue());
      Pointer no = pointerOf(choice->getFalseValue());
      return Pointer{builder_.CreateSelect(choice->getCondition(), yes.root, no.root),
                     builder_.CreateSelect(choice->getCondition(), yes.offset, no.offset)};
    }
    return std::nullopt;
  }

  Value* translateInteger(Instruction& instruction) {
    auto packed = [&](unsigned operand) { return bitsOf(instruction.getOperand(operand)); };
    if (hiddenOpOf(&instruction) == HiddenOp::Address)
      return addressOf(instruction.getOperand(0));
    if (isa<PtrToIntInst>(instruction))
      return builder_.CreateZExtOrTrunc(packed(0), instruction.getType());
    auto* comparison = dyn_cast<ICmpInst>(&instruction);
    if (comparison && comparison->getOperand(0)->getType()->isPointerTy())
      return builder_.CreateICmp(comparison->getPredicate(), packed(0), packed(1));
    return nullptr;
  }

  void translate(Instruction& instruction) {
    builder_.SetInsertPoint(&instruction);
    bool givesPointer = instruction.getType()->isPointerTy();
    if (is_contained({HiddenOp::Load, HiddenOp::Store, HiddenOp::Atomic}, hiddenOpOf(&instruction))) {
      Value* pointer = instruction.getOperand(0);
      Instruction* call = &instruction;
      if (givesPointer) {
        // A stand-in for the loaded bits, until the access is emitted.
        call = cast<Instruction>(builder_.CreatePtrToInt(&instruction, builder_.getInt64Ty()));
        pointers_[&instruction] = unpack(call, &instruction);
        obsolete_.push_back(&instruction);
      }
      accesses_.push_back({call, pointerOf(pointer), table_.possibleRoots(pointer)});
    } else if (hiddenOpOf(&instruction) == HiddenOp::Volatile) {
      orderVolatile(table_.possibleRoots(instruction.getOperand(0)));
      obsolete_.push_back(&instruction);
    } else if (auto pointer = givesPointer ? translatePointer(instruction) : std::nullopt) {
      pointers_[&instruction] = *pointer;
      obsolete_.push_back(&instruction);
    } else if (Value* integer = translateInteger(instruction)) {
      instruction.replaceAllUsesWith(integer);
      obsolete_.push_back(&instruction);
    }
  }

  /// Older CUDA code counts on a warp running in step, and shows that only by volatile shared memory.
  void orderVolatile(const std::set<unsigned>& roots) {
    auto mayBe = [&](RootKind kind) {
      return any_of(roots, [&](unsigned root) { return lowering_.kernel.roots[root].kind == kind; });
    };
    if (mayBe(RootKind::Tile) && isFlat())
      emitWarpSync(builder_);
    else if (mayBe(RootKind::Tile) || mayBe(RootKind::Slot) || mayBe(RootKind::Flat))
      emitOp(builder_, Op::Fence, builder_.getVoidTy(),
             mayBe(RootKind::Tile) ? FenceTile | FenceGlobal : FenceGlobal);
  }

  void completePhis(ArrayRef<Instruction*> original) {
    for (Instruction* instruction : original) {
      auto* phi = dyn_cast<PHINode>(instruction);
      if (!phi || !phi->getType()->isPointerTy())
        continue;
      Pointer merged = pointerOf(phi);
      for (auto [value, block] : zip(phi->incoming_values(), phi->blocks())) {
        cast<PHINode>(&*merged.root)->addIncoming(pointerOf(value).root, block);
        cast<PHINode>(&*merged.offset)->addIncoming(pointerOf(value).offset, block);
      }
    }
  }

  Access describe(const OpenAccess& open) {
    Access access{.type = open.call->getType(), .index = open.pointer.offset};
    if (hiddenOpOf(open.call) == HiddenOp::Store) {
      Value* value = open.call->getOperand(1);
      access.op = Op::Store;
      access.value = value->getType()->isPointerTy() ? bitsOf(value) : value;
      access.type = access.value->getType();
    } else if (hiddenOpOf(open.call) == HiddenOp::Atomic) {
      access.op = Op::Atomic;
      access.atomic = static_cast<AtomicKind>(cast<ConstantInt>(open.call->getOperand(1))->getZExtValue());
      access.value = open.call->getOperand(2);
      access.expected = open.call->getOperand(3);
    }
    return access;
  }

  bool isWritable(unsigned root) const {
    RootKind kind = lowering_.kernel.roots[root].kind;
    if (kind != RootKind::Slot)
      return kind == RootKind::Tile || kind == RootKind::Private || kind == RootKind::Flat;
    unsigned slot = root - image::kFirstSlotRoot;
    return lowering_.kernel.image.slots[slot].kind != image::CaptureKind::View ||
           !lowering_.source.closure.captures[slot].isConst;
  }

  void emitAccess(const OpenAccess& open) {
    builder_.SetInsertPoint(open.call);
    Access access = describe(open);
    std::set<unsigned> roots = open.roots;
    if (access.op != Op::Load && !roots.empty()) {
      std::erase_if(roots, [&](unsigned root) { return !isWritable(root); });
      if (roots.empty())
        lowering_.error(open.call, Message::WriteToConstant);
    }

    // No language with such atomics has them for local variables.
    if (access.op == Op::Atomic && lowering_.kernel.image.isGrid())
      std::erase_if(roots,
                    [&](unsigned root) { return lowering_.kernel.roots[root].kind == RootKind::Private; });

    BasicBlock* head = open.call->getParent();
    BasicBlock* tail = head->splitBasicBlock(open.call);
    head->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(head);
    SwitchInst* dispatch = builder_.CreateSwitch(open.pointer.root, tail);
    PHINode* result = access.op == Op::Store ? nullptr : PHINode::Create(access.type, 2, "", tail->begin());
    if (result)
      result->addIncoming(Constant::getNullValue(access.type), head);
    for (unsigned root : roots) {
      builder_.SetInsertPoint(BasicBlock::Create(builder_.getContext(), "root", &function_, tail));
      dispatch->addCase(builder_.getInt32(root), builder_.GetInsertBlock());
      access.root = root;
      Value* value = access.emit(builder_);
      if (result)
        result->addIncoming(value, builder_.GetInsertBlock());
      builder_.CreateBr(tail);
    }
    replaceInstruction(open.call, result);
  }

  Lowering& lowering_;
  const RootTable& table_;
  Function& function_;
  IRBuilder<> builder_;
  DenseMap<Value*, Pointer> pointers_;
  std::vector<OpenAccess> accesses_;
  std::vector<Instruction*> obsolete_;
};

} // namespace

void resolveRoots(Lowering& lowering) {
  Module& module = *lowering.kernel.module;
  for (Function* function : lowering.kernel.functions())
    if (function != lowering.kernel.entry && function->use_empty())
      function->eraseFromParent();
  convertUsersOfConstantsToInstructions(SmallVector<Constant*>(make_pointer_range(module.globals())));

  RootTable table(lowering);
  for (Function* function : lowering.kernel.functions()) {
    if (lowering.failed)
      return;
    Resolver(lowering, table, *function).resolve();
    runPasses(*function, "instsimplify,simplifycfg,early-cse,instcombine<no-verify-fixpoint>,simplifycfg");
  }
}

} // namespace reamp::compiler
