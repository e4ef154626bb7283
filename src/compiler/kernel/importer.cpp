#include "compiler/kernel/importer.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace reamp::compiler {

constexpr RemapFlags kShareMetadata = RF_NoModuleLevelChanges;

Function* Importer::import(const Function& function) {
  auto* copy = cast<Function>(MapValue(&function, copies_, kShareMetadata, nullptr, this));
  while (!unfilled_.empty()) {
    auto [from, to] = unfilled_.back();
    unfilled_.pop_back();
    if (auto* variable = dyn_cast<GlobalVariable>(from))
      cast<GlobalVariable>(to)->setInitializer(
          MapValue(variable->getInitializer(), copies_, kShareMetadata, nullptr, this));
    else
      copyBody(*cast<Function>(from), *cast<Function>(to));
  }
  return copy;
}

Value* Importer::materialize(Value* value) {
  if (auto* alias = dyn_cast<GlobalAlias>(value)) {
    GlobalObject* aliasee = alias->getAliaseeObject();
    WeakTrackingVH& copy = copies_[aliasee];
    if (!copy)
      copy = materialize(aliasee);
    return copy;
  }
  auto* original = dyn_cast<GlobalObject>(value);
  if (!original)
    return nullptr;

  GlobalValue* copy = nullptr;
  auto linkage = original->isDeclaration() ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage;
  if (auto* variable = dyn_cast<GlobalVariable>(original)) {
    auto* created = new GlobalVariable(destination_, variable->getValueType(), variable->isConstant(),
                                       linkage, nullptr, variable->getName(), nullptr,
                                       GlobalValue::NotThreadLocal, variable->getAddressSpace());
    created->setAlignment(variable->getAlign());
    created->setExternallyInitialized(variable->isExternallyInitialized());
    if (describesVariables_)
      created->copyMetadata(variable, 0);
    copy = created;
  } else {
    auto* function = cast<Function>(original);
    Function* known = destination_.getFunction(function->getName());
    if (known && function->isDeclaration() && known->getFunctionType() == function->getFunctionType())
      return known;
    auto* created = Function::Create(function->getFunctionType(), linkage, function->getName(), destination_);
    created->setAttributes(function->getAttributes());
    copy = created;
  }
  if (!original->isDeclaration())
    unfilled_.emplace_back(original, copy);
  return copy;
}

void Importer::copyBody(Function& from, Function& to) {
  if (Error error = from.materialize())
    reportFatalUsageError(std::move(error));
  to.setSubprogram(from.getSubprogram());
  for (auto [original, copy] : zip(from.args(), to.args()))
    copies_[&original] = &copy;
  for (BasicBlock& block : from)
    copies_[&block] = CloneBasicBlock(&block, copies_, "", &to);
  for (Instruction& instruction : instructions(to)) {
    if (!describesVariables_)
      instruction.dropDbgRecords();
    RemapDbgRecordRange(&destination_, instruction.getDbgRecordRange(), copies_, kShareMetadata, nullptr,
                        this);
    RemapInstruction(&instruction, copies_, kShareMetadata, nullptr, this);
  }
}

} // namespace reamp::compiler
