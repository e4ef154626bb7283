#include "compiler/lowering/hidden_memory.h"

#include "compiler/lowering/lowering.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr StringLiteral kHiddenNames[] = {
    "",     "hidden_load", "hidden_store", "hidden_copy", "hidden_fill", "hidden_atomic",
    "slot", "address",     "volatile"};

constexpr unsigned kDeepestChoice = 4;

Value* emitHidden(IRBuilderBase& builder, HiddenOp op, Type* result, ArrayRef<Value*> operands) {
  bool isAccess = op != HiddenOp::Slot && op != HiddenOp::Address;
  MemoryEffects effects =
      op == HiddenOp::Volatile ? MemoryEffects::unknown()
      : !isAccess ? MemoryEffects::none()
                  : MemoryEffects::argMemOnly(op == HiddenOp::Load ? ModRefInfo::Ref : ModRefInfo::ModRef);
  Function* callee = declareHelper(*builder.GetInsertBlock()->getModule(),
                                   kHiddenNames[static_cast<unsigned>(op)], result, operands, effects);
  if (isAccess)
    callee->addParamAttr(0, Attribute::getWithCaptureInfo(builder.getContext(), CaptureInfo::none()));
  return builder.CreateCall(callee, operands);
}

/// Null for an operation that the kernel form lacks.
Value* hideUpdate(IRBuilderBase& builder, AtomicRMWInst& update) {
  Value* value = update.getValOperand();
  const bool subtracts = update.getOperation() == AtomicRMWInst::Sub;
  const std::optional<AtomicKind> kind = subtracts ? AtomicKind::Add : atomicKindOf(update.getOperation());
  const unsigned bits = value->getType()->getPrimitiveSizeInBits();
  if (!kind || bits < 32)
    return nullptr;
  if (kind == AtomicKind::Exchange)
    value = builder.CreateBitCast(value, builder.getIntNTy(bits));
  Value* old = emitHiddenAtomic(builder, *kind, update.getPointerOperand(),
                                subtracts ? builder.CreateNeg(value) : value, nullptr);
  return builder.CreateBitCast(old, update.getType());
}

class Hider {
public:
  Hider(Function& function, const image::KernelImage& image)
      : image_(image), layout_(function.getDataLayout()), builder_(function.getContext()) {}

  void hide(Instruction& instruction) {
    builder_.SetInsertPoint(&instruction);
    if (auto* read = dyn_cast<LoadInst>(&instruction)) {
      replaceInstruction(read, load(read->getType(), read->getPointerOperand(), read->getAlign()));
    } else if (auto* write = dyn_cast<StoreInst>(&instruction)) {
      store(write->getValueOperand(), write->getPointerOperand(), write->getAlign());
      write->eraseFromParent();
    } else if (isa<MemCpyInst, MemSetInst>(instruction)) {
      hideBlockOperation(cast<MemIntrinsic>(instruction));
    } else if (hiddenOpOf(&instruction) == HiddenOp::Address && cannotAlias(instruction.getOperand(0))) {
      replaceInstruction(&instruction,
                         builder_.CreatePtrToInt(instruction.getOperand(0), instruction.getType()));
    }
  }

  bool foldedLoads() const { return foldedLoads_; }

private:
  struct Part {
    Type* type;
    uint64_t offset;
  };

  /// The members of a composite, or the aligned pieces of an odd or misaligned number; none for the rest.
  SmallVector<Part> partsOf(Type* type, Align alignment) {
    SmallVector<Part> parts;
    auto repeat = [&](Type* element, uint64_t count) {
      for (uint64_t position = 0; position < count; ++position)
        parts.push_back({element, position * layout_.getTypeAllocSize(element)});
    };
    uint64_t size = layout_.getTypeStoreSize(type);
    if (auto* record = dyn_cast<StructType>(type)) {
      for (auto [member, offset] :
           zip(record->elements(), layout_.getStructLayout(record)->getMemberOffsets()))
        parts.push_back({member, offset});
    } else if (auto* array = dyn_cast<ArrayType>(type)) {
      repeat(array->getElementType(), array->getNumElements());
    } else if (auto* vector = dyn_cast<FixedVectorType>(type)) {
      repeat(vector->getElementType(), vector->getNumElements());
    } else if (uint64_t unit = MinAlign(MinAlign(size, 8), alignment.value());
               unit < size && !type->isPointerTy()) {
      repeat(builder_.getIntNTy(unit * 8), size / unit);
    }
    return parts;
  }

  Value* addressOf(Value* pointer, const Part& part) {
    return part.offset == 0 ? pointer : builder_.CreatePtrAdd(pointer, builder_.getInt64(part.offset));
  }

  Value* load(Type* type, Value* pointer, Align alignment) {
    if (type->isIntegerTy(1))
      return builder_.CreateIsNotNull(load(builder_.getInt8Ty(), pointer, alignment));
    bool isComposite = type->isAggregateType() || type->isVectorTy();
    SmallVector<Part> parts = partsOf(type, alignment);
    if (parts.empty() && !isComposite) {
      Value* known = knownValue(type, pointer);
      foldedLoads_ |= known != nullptr;
      return known ? known
                   : emitHidden(builder_, HiddenOp::Load, type,
                                {pointer, builder_.getInt32(alignment.value())});
    }
    Value* whole =
        Constant::getNullValue(isComposite ? type : builder_.getIntNTy(layout_.getTypeSizeInBits(type)));
    for (auto [position, part] : enumerate(parts)) {
      Value* value = load(part.type, addressOf(pointer, part), commonAlignment(alignment, part.offset));
      if (type->isAggregateType())
        whole = builder_.CreateInsertValue(whole, value, position);
      else if (type->isVectorTy())
        whole = builder_.CreateInsertElement(whole, value, position);
      else
        whole = builder_.CreateOr(
            builder_.CreateShl(builder_.CreateZExt(value, whole->getType()), part.offset * 8), whole);
    }
    return builder_.CreateBitCast(whole, type);
  }

  void store(Value* whole, Value* pointer, Align alignment) {
    Type* type = whole->getType();
    if (type->isIntegerTy(1))
      return store(builder_.CreateZExt(whole, builder_.getInt8Ty()), pointer, alignment);
    SmallVector<Part> parts = partsOf(type, alignment);
    if (parts.empty() && !type->isAggregateType())
      emitHidden(builder_, HiddenOp::Store, builder_.getVoidTy(),
                 {pointer, whole, builder_.getInt32(alignment.value())});
    for (auto [position, part] : enumerate(parts)) {
      Value* value = nullptr;
      if (type->isAggregateType()) {
        value = builder_.CreateExtractValue(whole, position);
      } else if (type->isVectorTy()) {
        value = builder_.CreateExtractElement(whole, position);
      } else {
        Value* bits = builder_.CreateBitCast(whole, builder_.getIntNTy(layout_.getTypeSizeInBits(type)));
        value = builder_.CreateTrunc(builder_.CreateLShr(bits, part.offset * 8), part.type);
      }
      store(value, addressOf(pointer, part), commonAlignment(alignment, part.offset));
    }
  }

  void hideBlockOperation(MemIntrinsic& operation) {
    auto* copy = dyn_cast<MemCpyInst>(&operation);
    Align alignment = operation.getDestAlign().valueOrOne();
    if (copy)
      alignment = std::min(alignment, copy->getSourceAlign().valueOrOne());
    emitHidden(builder_, copy ? HiddenOp::Copy : HiddenOp::Fill, builder_.getVoidTy(),
               {operation.getRawDest(), operation.getArgOperand(1), operation.getLength(),
                builder_.getInt32(alignment.value())});
    operation.eraseFromParent();
  }

  Value* knownValue(Type* type, Value* pointer, APInt offset = APInt(64, 0), unsigned depth = 0) {
    Value* base = pointer->stripAndAccumulateConstantOffsets(layout_, offset, true);
    // In `(odd ? a : b)[i]`, this shows that no other view is touched.
    if (auto* choice = dyn_cast<SelectInst>(base); choice && depth < kDeepestChoice) {
      Value* yes = knownValue(type, choice->getTrueValue(), offset, depth + 1);
      Value* no = yes ? knownValue(type, choice->getFalseValue(), offset, depth + 1) : nullptr;
      return no ? builder_.CreateSelect(choice->getCondition(), yes, no) : nullptr;
    }
    auto* global = dyn_cast<GlobalVariable>(base);
    if (!global || !global->isConstant() || (global->isDeclaration() && global->getName() != kArgumentsName))
      return nullptr;
    uint64_t size = layout_.getTypeAllocSize(global->getValueType());
    if (offset.uge(size) || offset.getZExtValue() + layout_.getTypeStoreSize(type) > size)
      return Constant::getNullValue(type);
    if (global->hasInitializer())
      return ConstantFoldLoadFromConst(global->getInitializer(), type, offset, layout_);
    if (offset.urem(layout_.getTypeStoreSize(type)) != 0)
      return nullptr;
    Value* value = type->isPointerTy() || type->isIntegerTy(64)
                       ? capturedPointer(global, offset.getZExtValue())
                       : nullptr;
    if (!value)
      value = emitOp(builder_, Op::Argument, type->isPointerTy() ? builder_.getInt64Ty() : type,
                     offset.getZExtValue());
    return builder_.CreateBitOrPointerCast(value, type);
  }

  /// What the launch will have put at `offset`, if that is a view's origin or a reference to an array.
  Value* capturedPointer(Value* arguments, uint64_t offset) {
    for (auto [number, slot] : enumerate(image_.slots)) {
      if (slot.kind == image::CaptureKind::Pointer) {
        if (offset == image_.closureOffset + slot.captureOffset)
          return pointerInto(number);
        continue;
      }
      if (offset == slot.viewOffset)
        return emitHiddenSlot(builder_, number);
      if (slot.kind == image::CaptureKind::ArrayReference &&
          offset == image_.closureOffset + slot.captureOffset)
        return builder_.CreatePtrAdd(arguments, builder_.getInt64(slot.viewOffset));
    }
    return nullptr;
  }

  /// Only CUDA's pointers may begin inside their buffer.
  Value* pointerInto(unsigned number) {
    const image::Slot& slot = image_.slots[number];
    Value* start = emitHiddenSlot(builder_, number);
    if (image_.language != image::Language::Cuda)
      return start;
    Value* first = emitOp(builder_, Op::Argument, builder_.getInt32Ty(),
                          slot.viewOffset + offsetof(image::PointerBinding, first));
    return builder_.CreateGEP(ArrayType::get(builder_.getInt8Ty(), slot.elementSize), start,
                              builder_.CreateSExt(first, builder_.getInt64Ty()));
  }

  static bool cannotAlias(Value* pointer) {
    SmallVector<const Value*> objects;
    getUnderlyingObjects(pointer, objects);
    return all_of(objects, IsaPred<AllocaInst, Constant>) || isa<IntToPtrInst>(pointer);
  }

  const image::KernelImage& image_;
  const DataLayout& layout_;
  IRBuilder<> builder_;
  bool foldedLoads_ = false;
};

} // namespace

HiddenOp hiddenOpOf(const Value* value) {
  return static_cast<HiddenOp>(helperNumber(value, kHiddenNames));
}

Value* emitHiddenAtomic(IRBuilderBase& builder, AtomicKind kind, Value* pointer, Value* value,
                        Value* expected) {
  return emitHidden(builder, HiddenOp::Atomic, value->getType(),
                    {pointer, builder.getInt32(static_cast<unsigned>(kind)), value,
                     expected ? expected : Constant::getNullValue(value->getType())});
}

Value* emitHiddenLoad(IRBuilderBase& builder, Type* type, Value* pointer) {
  return emitHidden(builder, HiddenOp::Load, type,
                    {pointer, builder.getInt32(type->getScalarSizeInBits() / 8)});
}

void emitHiddenStore(IRBuilderBase& builder, Value* pointer, Value* value) {
  emitHidden(builder, HiddenOp::Store, builder.getVoidTy(),
             {pointer, value, builder.getInt32(value->getType()->getScalarSizeInBits() / 8)});
}

Value* emitHiddenSlot(IRBuilderBase& builder, unsigned slot) {
  return emitHidden(builder, HiddenOp::Slot, builder.getPtrTy(), builder.getInt32(slot));
}

void hideOrdering(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    IRBuilder<> builder(&instruction);
    if (auto* update = dyn_cast<AtomicRMWInst>(&instruction)) {
      if (Value* old = hideUpdate(builder, *update))
        replaceInstruction(update, old);
    } else if (auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
      Value* old = emitHiddenAtomic(builder, AtomicKind::CompareExchange, swap->getPointerOperand(),
                                    swap->getNewValOperand(), swap->getCompareOperand());
      Value* result = builder.CreateInsertValue(Constant::getNullValue(swap->getType()), old, 0);
      replaceInstruction(
          swap, builder.CreateInsertValue(result, builder.CreateICmpEQ(old, swap->getCompareOperand()), 1));
    } else if (isa<FenceInst>(instruction)) {
      emitOp(builder, Op::Fence, builder.getVoidTy(), FenceTile | FenceGlobal | FenceDevice);
      instruction.eraseFromParent();
    } else if (Value* pointer = getLoadStorePointerOperand(&instruction);
               pointer && (instruction.isVolatile() || instruction.isAtomic()) &&
               !isa<AllocaInst>(getUnderlyingObject(pointer))) {
      emitHidden(builder, HiddenOp::Volatile, builder.getVoidTy(), pointer);
    }
  }
}

void hideAddresses(Function& function, bool slotsMayBeNull) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    IRBuilder<> builder(&instruction);
    auto address = [&](unsigned operand) {
      return emitHidden(builder, HiddenOp::Address, builder.getInt64Ty(), instruction.getOperand(operand));
    };
    auto* comparison = dyn_cast<ICmpInst>(&instruction);
    if (isa<PtrToIntInst>(instruction))
      replaceInstruction(&instruction, builder.CreateZExtOrTrunc(address(0), instruction.getType()));
    else if (comparison && comparison->getOperand(0)->getType()->isPointerTy() &&
             (slotsMayBeNull || none_of(comparison->operand_values(), IsaPred<ConstantPointerNull>)))
      replaceInstruction(comparison, builder.CreateICmp(comparison->getPredicate(), address(0), address(1)));
  }
}

bool hideMemory(Function& function, const image::KernelImage& image) {
  Hider hider(function, image);
  // In this order, a pointer is known before the loads through it.
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function))
    for (Instruction& instruction : make_early_inc_range(*block))
      hider.hide(instruction);
  return hider.foldedLoads();
}

void exposeMemory(Function& function) {
  for (Instruction& call : make_early_inc_range(instructions(function))) {
    HiddenOp op = hiddenOpOf(&call);
    if (!is_contained({HiddenOp::Load, HiddenOp::Store, HiddenOp::Copy, HiddenOp::Fill}, op))
      continue;
    IRBuilder<> builder(&call);
    SmallVector<Value*> operands(cast<CallInst>(call).args());
    Align alignment(cast<ConstantInt>(operands.back())->getZExtValue());
    Value* result = nullptr;
    if (op == HiddenOp::Load)
      result = builder.CreateAlignedLoad(call.getType(), operands[0], alignment);
    else if (op == HiddenOp::Store)
      builder.CreateAlignedStore(operands[1], operands[0], alignment);
    else if (op == HiddenOp::Copy)
      builder.CreateMemCpy(operands[0], alignment, operands[1], alignment, operands[2]);
    else
      builder.CreateMemSet(operands[0], operands[1], operands[2], alignment);
    replaceInstruction(&call, result);
  }
}

} // namespace reamp::compiler
