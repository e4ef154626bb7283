#include "compiler/checked/areas.h"

#include "compiler/lowering/hidden_memory.h"
#include "image/checked_abi.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace reamp::compiler::checked {
namespace {

using image::checked::Area;

constexpr unsigned kRootBits = 64 - image::kRootShift;

bool isArguments(const Value* value) {
  return isa<GlobalVariable>(value) && value->getName() == kArgumentsName;
}

bool isTileVariable(const Value* value) {
  return isa<GlobalVariable>(value) && cast<GlobalVariable>(value)->getAddressSpace() == kTileAddressSpace;
}

/// What a pointer is derived from in one step, or null.
Value* baseOf(Value* pointer) {
  return isa<GetElementPtrInst, AddrSpaceCastInst, FreezeInst>(pointer) || markOf(pointer) == Mark::Element
             ? cast<Instruction>(pointer)->getOperand(0)
             : nullptr;
}

/// The hidden accesses of pointers become accesses of their bits.
void convertAtAccess(Instruction& access) {
  IRBuilder<> builder(&access);
  const HiddenOp op = hiddenOpOf(&access);
  if (op == HiddenOp::Load && access.getType()->isPointerTy()) {
    Value* bits = emitHiddenLoad(builder, builder.getInt64Ty(), access.getOperand(0));
    replaceInstruction(&access, builder.CreateIntToPtr(bits, access.getType()));
  } else if (op == HiddenOp::Store && access.getOperand(1)->getType()->isPointerTy()) {
    emitHiddenStore(builder, access.getOperand(0),
                    builder.Insert(new PtrToIntInst(access.getOperand(1), builder.getInt64Ty())));
    access.eraseFromParent();
  }
}

template <class Kind>
SmallVector<Instruction*> allOf(Function& function) {
  return SmallVector<Instruction*>(
      make_pointer_range(make_filter_range(instructions(function), IsaPred<Kind>)));
}

} // namespace

Areas::Areas(Function& function, Value* thread, RuntimeCalls& calls)
    : function_(function), thread_(thread), calls_(calls), start_(function.getEntryBlock().getTerminator()),
      own_(IRBuilder<>(&function.getEntryBlock().front())
               .CreateAlloca(start_.getInt8Ty(), start_.getInt32(1))) {
  own_->setAlignment(Align(alignof(Area)));
  for (Instruction& instruction : make_early_inc_range(instructions(function)))
    convertAtAccess(instruction);
  const SmallVector<Instruction*> toBits = allOf<PtrToIntInst>(function);
  for (Instruction* conversion : allOf<IntToPtrInst>(function))
    unpack(*conversion);
  for (Instruction* conversion : toBits)
    pack(*conversion);
}

Value* Areas::search(IRBuilderBase& builder, Value* bits) {
  searches_.push_back(cast<CallInst>(calls_.call(builder, offsetof(image::checked::Hooks, areaOf),
                                                 builder.getPtrTy(), {bits, own_, builder.getInt32(0)})));
  return searches_.back();
}

void Areas::unpack(Instruction& conversion) {
  IRBuilder<> builder(&conversion);
  if (auto* origin = dyn_cast<PtrToIntInst>(conversion.getOperand(0));
      origin && origin->getPointerOperand()->getType() == conversion.getType())
    return replaceInstruction(&conversion, origin->getPointerOperand());
  Value* bits = builder.CreateZExtOrTrunc(conversion.getOperand(0), builder.getInt64Ty());
  Value* area = search(builder, bits);
  Value* offset = builder.CreateAShr(builder.CreateShl(bits, kRootBits), kRootBits);
  Value* outside =
      builder.CreateAdd(loadField(builder, bits->getType(), area, offsetof(Area, begin)), offset);
  conversion.setOperand(
      0,
      builder.CreateSelect(builder.CreateIsNull(builder.CreateLShr(bits, image::kRootShift)), bits, outside));
  areas_[&conversion] = area;
}

// As image::checked::storedPointer.
void Areas::pack(Instruction& conversion) {
  if (conversion.use_empty() || calls_.storesAddresses())
    return;
  Value* area = of(conversion.getOperand(0));
  IRBuilder<> builder(&conversion);
  auto field = [&](size_t offset) { return loadField(builder, builder.getInt64Ty(), area, offset); };
  Value* address = builder.CreatePtrToInt(conversion.getOperand(0), builder.getInt64Ty());
  Value* offset = builder.CreateSub(address, field(offsetof(Area, begin)));
  Value* root = field(offsetof(Area, root));
  Value* isInside = builder.CreateICmpULT(offset, field(offsetof(Area, size)));
  Value* isPlain = builder.CreateOr(isInside, builder.CreateIsNull(root));
  Value* outside = builder.CreateAdd(
      builder.CreateShl(builder.CreateAdd(root, builder.getInt64(1)), image::kRootShift), offset);
  replaceInstruction(&conversion, builder.CreateZExtOrTrunc(builder.CreateSelect(isPlain, address, outside),
                                                            conversion.getType()));
}

Value* Areas::ofLaunch(uint32_t root) {
  Value* areas = loadField(start_, start_.getPtrTy(), thread_, offsetof(image::checked::Thread, areas));
  return start_.CreatePtrAdd(areas, start_.getInt64(root * sizeof(Area)));
}

/// Any other constant than a variable is the null pointer's.
Value* Areas::addOwn(Value* variable) {
  const bool isVariable = isa<AllocaInst, GlobalVariable>(variable);
  Value* area = start_.CreatePtrAdd(own_, start_.getInt64(ownCount_++ * sizeof(Area)));
  auto set = [&](size_t offset, Value* value) {
    start_.CreateStore(value, start_.CreatePtrAdd(area, start_.getInt64(offset)));
  };
  set(offsetof(Area, begin), isVariable ? variable : start_.getInt64(0));
  set(offsetof(Area, size), start_.getInt64(isVariable ? calls_.sizeOf(*variable) : 0));
  set(offsetof(Area, root), start_.getInt64(isVariable ? calls_.rootOf(*variable) : 0));
  return area;
}

Value* Areas::of(Value* pointer) {
  while (Value* base = baseOf(pointer))
    pointer = base;
  if (Value* known = areas_.lookup(pointer))
    return known;
  Value* area = find(pointer);
  return areas_[pointer] = area;
}

Value* Areas::find(Value* pointer) {
  if (hiddenOpOf(pointer) == HiddenOp::Slot)
    return ofLaunch(image::kFirstSlotRoot + selectorOf(pointer));
  if (isArguments(pointer))
    return ofLaunch(image::kArgumentRoot);
  if (isTileVariable(pointer))
    return ofLaunch(calls_.rootOf(*pointer));
  if (isa<AllocaInst, Constant>(pointer))
    return addOwn(pointer);

  auto* instruction = cast<Instruction>(pointer);
  if (auto* phi = dyn_cast<PHINode>(instruction)) {
    PHINode* merged = IRBuilder<>(phi).CreatePHI(start_.getPtrTy(), phi->getNumIncomingValues());
    areas_[phi] = merged;
    for (unsigned edge = 0; edge < phi->getNumIncomingValues(); ++edge)
      merged->addIncoming(of(phi->getIncomingValue(edge)), phi->getIncomingBlock(edge));
    return merged;
  }
  IRBuilder<> builder(instruction->getNextNode());
  if (auto* choice = dyn_cast<SelectInst>(instruction)) {
    Value* chosen = of(choice->getTrueValue());
    return builder.CreateSelect(choice->getCondition(), chosen, of(choice->getFalseValue()));
  }
  return search(builder, builder.CreatePtrToInt(pointer, builder.getInt64Ty()));
}

bool Areas::isSafe(Value* pointer, uint64_t size, bool writes) const {
  APInt offset(64, 0);
  const Value* base = pointer->stripAndAccumulateConstantOffsets(function_.getDataLayout(), offset, true);
  const bool isOwn = isa<AllocaInst>(base) || (isa<GlobalVariable>(base) && !isTileVariable(base) && !writes);
  return isOwn && offset.ule(calls_.sizeOf(*base)) && offset.getZExtValue() + size <= calls_.sizeOf(*base);
}

void Areas::finish() {
  own_->setOperand(0, start_.getInt32(ownCount_ * sizeof(Area)));
  for (CallInst* call : searches_)
    call->setArgOperand(2, start_.getInt32(ownCount_));

  // OpenCL's pointers keep their address space, and have been cast for the hooks.
  convertUsersOfConstantsToInstructions(
      SmallVector<Constant*>(make_pointer_range(function_.getParent()->globals())), &function_);
  DenseMap<Value*, Value*> addresses;
  auto addressOf = [&](Value* root) {
    Value*& address = addresses[root];
    if (!address)
      address = loadField(start_, root->getType(), of(root), offsetof(Area, begin));
    return address;
  };
  for (Instruction* instruction : allOf<Instruction>(function_)) {
    for (Use& operand : instruction->operands())
      if (isArguments(operand) || isTileVariable(operand))
        operand = addressOf(operand);
    if (hiddenOpOf(instruction) == HiddenOp::Slot)
      replaceInstruction(instruction,
                         loadField(start_, start_.getPtrTy(), of(instruction), offsetof(Area, begin)));
    else if (markOf(instruction) == Mark::Element)
      replaceInstruction(instruction, instruction->getOperand(0));
  }
}

} // namespace reamp::compiler::checked
