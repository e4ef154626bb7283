#include "compiler/checked/steps.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace reamp::compiler::checked {
namespace {

bool holdsUsersArray(const Type* type) {
  const auto* record = dyn_cast<StructType>(type);
  if (record && record->hasName() && record->getName().contains(".Concurrency::"))
    return false;
  return type->isArrayTy() || (record && any_of(record->elements(), holdsUsersArray));
}

AllocaInst* addVariable(Function& function, Type* type) {
  return IRBuilder<>(&function.getEntryBlock(), function.getEntryBlock().begin()).CreateAlloca(type);
}

/// The pointer itself goes into registers, where its root shows.
void mirrorPointer(AllocaInst& pointer, DbgVariableRecord& declaration) {
  AllocaInst* mirror = addVariable(*pointer.getFunction(), pointer.getAllocatedType());
  declaration.replaceVariableLocationOp(&pointer, mirror);
  for (User* user : pointer.users())
    if (auto* store = dyn_cast<StoreInst>(user)) {
      IRBuilder<> builder(store);
      emitMark(builder, Mark::Mirror, {mirror, store->getValueOperand()});
    }
}

void pinDeclared(Instruction& instruction) {
  for (DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) {
    Value* address = record.isDbgDeclare() ? record.getAddress() : nullptr;
    auto* variable = dyn_cast_or_null<AllocaInst>(address);
    if (variable && variable->getAllocatedType()->isPointerTy() && isAllocaPromotable(variable)) {
      mirrorPointer(*variable, record);
    } else if (isa_and_nonnull<AllocaInst, Argument>(address)) {
      IRBuilder<> builder(&instruction);
      emitMark(builder, Mark::Pin, address);
    }
  }
}

void declare(Function& function, DILocalVariable* variable, AllocaInst* place,
             ArrayRef<uint64_t> expression) {
  LLVMContext& context = function.getContext();
  DIBuilder(*function.getParent())
      .insertDeclare(place, variable, DIExpression::get(context, expression),
                     DILocation::get(context, variable->getLine(), 0, variable->getScope()),
                     std::next(place->getIterator()));
}

DILocalVariable* localVariable(DILocalScope* scope, StringRef name, unsigned line, DIType* type) {
  return DILocalVariable::get(scope->getContext(), scope, name, scope->getFile(), line, type, 0,
                              DINode::FlagZero, 0, nullptr);
}

/// To Clang it is a static local, but its address differs from launch to launch.
void describeTileVariable(GlobalVariable& global, const DIGlobalVariable& description) {
  auto* scope = dyn_cast_or_null<DILocalScope>(description.getScope());
  for (Function& function : *global.getParent()) {
    if (!scope || function.getSubprogram() != scope->getSubprogram())
      continue;
    AllocaInst* mirror = addVariable(function, PointerType::getUnqual(function.getContext()));
    declare(function,
            localVariable(scope, description.getName(), description.getLine(), description.getType()), mirror,
            dwarf::DW_OP_deref);
    IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    builder.SetCurrentDebugLocation({});
    emitMark(builder, Mark::Mirror, {mirror, builder.CreateAddrSpaceCast(&global, builder.getPtrTy())});
  }
}

void describeIndex(Function& entry, unsigned rank) {
  IRBuilder<> builder(&entry.getEntryBlock().front());
  const unsigned axes = std::min(rank, 3U);
  AllocaInst* index = builder.CreateAlloca(ArrayType::get(builder.getInt32Ty(), axes));
  const FunctionCallee globalId =
      entry.getParent()->getOrInsertFunction("__reamp_global_id", builder.getInt32Ty(), builder.getInt32Ty());
  for (unsigned axis = 0; axis < axes; ++axis)
    builder.CreateStore(builder.CreateCall(globalId, builder.getInt32(axis)),
                        builder.CreateConstGEP1_32(builder.getInt32Ty(), index, axes - 1 - axis));
  emitMark(builder, Mark::Pin, index);
  DIBuilder types(*entry.getParent());
  DIType* numbers =
      types.createArrayType(uint64_t{32} * axes, 0, types.createBasicType("int", 32, dwarf::DW_ATE_signed),
                            types.getOrCreateArray(types.getOrCreateSubrange(0, axes)));
  declare(entry, localVariable(entry.getSubprogram(), "amp_thread", 0, numbers), index, {});
}

} // namespace

void hideLibrary(Lowering& lowering, const Module& device) {
  for (Function* function : lowering.kernel.functions())
    if (const DISubprogram* own = function->getSubprogram();
        !own || own->isArtificial() || isLibraryFile(own->getFilename()))
      stripDebugInfo(*function);

  Function& entry = *lowering.kernel.entry;
  DICompileUnit* unit = device.getFunction(lowering.source.entry)->getSubprogram()->getUnit();
  DIBuilder builder(*entry.getParent());
  DIFile* file = builder.createFile(lowering.source.position.file, unit->getDirectory());
  const unsigned line = lowering.source.position.line;
  DISubprogram* description = DISubprogram::getDistinct(
      entry.getContext(), file, symbolStem(lowering.kernel.image), "", file, line,
      builder.createSubroutineType(builder.getOrCreateTypeArray({})), 0, nullptr, 0, 0,
      DINode::FlagArtificial, DISubprogram::SPFlagDefinition | DISubprogram::SPFlagLocalToUnit, unit);
  entry.setSubprogram(description);
  for (Instruction& instruction : instructions(entry))
    instruction.setDebugLoc(DILocation::get(entry.getContext(), 0, 0, description));
}

void pinVariables(Lowering& lowering) {
  for (Function* function : lowering.kernel.functions()) {
    if (!function->getSubprogram())
      continue;
    IRBuilder<> builder(&function->getEntryBlock(), function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    for (Instruction* instruction : SmallVector<Instruction*>(make_pointer_range(instructions(*function)))) {
      auto* variable = dyn_cast<AllocaInst>(instruction);
      if (variable && holdsUsersArray(variable->getAllocatedType()))
        emitMark(builder, Mark::Pin, variable);
      pinDeclared(*instruction);
    }
  }
}

void describeThread(Lowering& lowering) {
  for (GlobalVariable& global : lowering.kernel.module->globals()) {
    SmallVector<DIGlobalVariableExpression*> descriptions;
    global.getDebugInfo(descriptions);
    global.clearMetadata();
    if (global.getAddressSpace() == kTileAddressSpace && !descriptions.empty())
      describeTileVariable(global, *descriptions.front()->getVariable());
  }
  describeIndex(*lowering.kernel.entry, lowering.source.rank);
}

} // namespace reamp::compiler::checked
