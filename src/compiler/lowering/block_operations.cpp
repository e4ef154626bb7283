#include "compiler/lowering/block_operations.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/kernel_form.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr uint64_t kMostUnrolledUnits = 64;

bool isOnlyRead(const Value& pointer, const Instruction* initialiser) {
  return all_of(pointer.users(), [&](const User* user) {
    const auto* copy = dyn_cast<MemCpyInst>(user);
    return user == initialiser || isa<LoadInst>(user) || (copy && copy->getRawDest() != &pointer) ||
           (isa<GetElementPtrInst>(user) && isOnlyRead(*user, nullptr));
  });
}

/// Whether it is a table of that size, or a parameter.
bool isWholeConstant(const Constant& pointer, uint64_t size) {
  if (getUnderlyingObject(&pointer)->getName() == kArgumentsName)
    return true;
  const auto* table = dyn_cast<GlobalVariable>(pointer.stripPointerCasts());
  return table && table->isConstant() && table->hasInitializer() &&
         size == table->getDataLayout().getTypeAllocSize(table->getValueType());
}

SmallVector<MemIntrinsic*> blockOperations(Function& function) {
  SmallVector<MemIntrinsic*> found;
  for (Instruction& instruction : instructions(function))
    if (isa<MemCpyInst, MemSetInst>(instruction))
      found.push_back(cast<MemIntrinsic>(&instruction));
  return found;
}

void expand(MemIntrinsic& operation) {
  IRBuilder<> builder(&operation);
  auto* copy = dyn_cast<MemCpyInst>(&operation);
  auto* size = dyn_cast<ConstantInt>(operation.getLength());
  Align unit = commonAlignment(std::min(operation.getDestAlign().valueOrOne(), Align(4)),
                               size ? size->getZExtValue() : 1);
  if (copy)
    unit = std::min(unit, copy->getSourceAlign().valueOrOne());
  Type* type = builder.getIntNTy(unit.value() * 8);

  auto read = [&](Value* position) -> Value* {
    if (copy)
      return builder.CreateAlignedLoad(type, builder.CreateGEP(type, copy->getRawSource(), position), unit);
    return builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(operation).getValue(), type),
                             ConstantInt::get(type, APInt::getSplat(unit.value() * 8, APInt(8, 1))));
  };
  auto write = [&](Value* position, Value* value) {
    builder.CreateAlignedStore(value, builder.CreateGEP(type, operation.getRawDest(), position), unit);
  };

  if (size && size->getZExtValue() / unit.value() <= kMostUnrolledUnits) {
    SmallVector<Value*> values;
    for (uint64_t position = 0; position < size->getZExtValue() / unit.value(); ++position)
      values.push_back(read(builder.getInt64(position)));
    for (auto [position, value] : enumerate(values))
      write(builder.getInt64(position), value);
  } else {
    Value* units =
        builder.CreateTrunc(builder.CreateLShr(operation.getLength(), Log2(unit)), builder.getInt32Ty());
    Instruction* ifAny = SplitBlockAndInsertIfThen(builder.CreateIsNotNull(units), &operation, false);
    auto [body, position] = SplitBlockAndInsertSimpleForLoop(units, ifAny->getIterator());
    builder.SetInsertPoint(body);
    write(position, read(position));
  }
  operation.eraseFromParent();
}

} // namespace

void shareConstantArrays(Function& function) {
  const DataLayout& layout = function.getDataLayout();
  for (MemIntrinsic* copy : blockOperations(function)) {
    auto* array = dyn_cast<AllocaInst>(copy->getRawDest());
    auto* source = dyn_cast<Constant>(copy->getArgOperand(1));
    auto* size = dyn_cast<ConstantInt>(copy->getLength());
    if (!array || !source || !size || !isWholeConstant(*source, size->getZExtValue()) ||
        !isOnlyRead(*array, copy) || !size->equalsInt(layout.getTypeAllocSize(array->getAllocatedType())))
      continue;
    copy->eraseFromParent();
    replaceInstruction(array, ConstantExpr::getPointerBitCastOrAddrSpaceCast(source, array->getType()));
  }
}

bool expandBlockOperations(Function& function) {
  SmallVector<MemIntrinsic*> operations = blockOperations(function);
  for (MemIntrinsic* operation : operations)
    expand(*operation);
  return !operations.empty();
}

} // namespace reamp::compiler
