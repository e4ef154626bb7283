#include "compiler/lowering/root_table.h"

#include "compiler/lowering/hidden_memory.h"
#include "image/launch_abi.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

/// CUDA's limit for a thread, and far above Direct3D's.
constexpr uint64_t kMostPrivateBytes = 512 * 1024;
constexpr uint64_t kMostTableBytes = 16 * 1024 * 1024;

} // namespace

RootTable::RootTable(Lowering& lowering) : lowering_(lowering) {
  const bool isFlat = lowering.kernel.roots[0].kind == RootKind::Flat;
  const unsigned slotsEnd = lowering.kernel.roots.size();
  for (unsigned root = image::kArgumentRoot; root < slotsEnd && !isFlat; ++root)
    escaped_.insert(root);

  uint64_t privateBytes = 0;
  std::vector<const Value*> escaping;
  std::vector<const Value*> compared;
  for (Function* function : lowering.kernel.functions()) {
    for (Instruction& instruction : instructions(*function)) {
      if (auto* variable = dyn_cast<AllocaInst>(&instruction)) {
        uint64_t size = variable->getAllocationSize(function->getDataLayout()).value_or(TypeSize::getZero());
        privateBytes += size;
        add(*variable, {RootKind::Private, variable->getName().str(), static_cast<unsigned>(size), ""});
      }
      for (Value* operand : instruction.operand_values())
        if (auto* global = dyn_cast<GlobalVariable>(operand))
          addGlobal(*global, instruction);
      if (isa<PtrToIntInst>(instruction) || hiddenOpOf(&instruction) == HiddenOp::Address)
        (isa<PtrToIntInst>(instruction) ? escaping : compared).push_back(instruction.getOperand(0));
      if (hiddenOpOf(&instruction) == HiddenOp::Store && instruction.getOperand(1)->getType()->isPointerTy())
        escaping.push_back(instruction.getOperand(1));
    }
  }
  for (const Value* pointer : escaping)
    trace(pointer, escaped_);
  auto isSlot = [&](unsigned root) { return root >= image::kFirstSlotRoot && root < slotsEnd; };
  lowering.kernel.image.usesAddresses = isFlat && any_of(escaped_, isSlot);
  for (const Value* pointer : compared)
    trace(pointer, escaped_);
  // Outside a register, a pointer into a slot is then its address.
  if (isFlat) {
    std::erase_if(escaped_, isSlot);
    escaped_.insert(0);
  }
  if (privateBytes > kMostPrivateBytes)
    lowering.error(nullptr, Message::TooMuchLocalMemory,
                   {std::to_string(privateBytes), std::to_string(kMostPrivateBytes)});
}

void RootTable::add(const Value& variable, Root root) {
  numbers_[&variable] = lowering_.kernel.roots.size();
  lowering_.kernel.roots.push_back(std::move(root));
}

void RootTable::addGlobal(GlobalVariable& global, const Instruction& user) {
  if (global.getName() == kArgumentsName)
    numbers_[&global] = image::kArgumentRoot;
  if (numbers_.contains(&global))
    return;
  std::string name = readableName(global);
  uint64_t size = global.getDataLayout().getTypeAllocSize(global.getValueType());
  if (size > kMostTableBytes)
    return lowering_.error(&user, Message::TableTooLarge, {name, std::to_string(size)});
  if (global.getAddressSpace() == kTileAddressSpace) {
    RootKind kind = lowering_.kernel.image.isTiled() ? RootKind::Tile : RootKind::Private;
    return add(global, {kind, name, static_cast<unsigned>(size), "", false, name == kLaunchTileName});
  }
  if (auto bytes = global.isConstant() && global.hasInitializer() ? initialBytes(global) : std::nullopt)
    return add(global, {RootKind::Constant, name, static_cast<unsigned>(size), *bytes});
  lowering_.error(&user, Message::GlobalVariable, {"'" + name + "'"});
}

unsigned RootTable::rootStartingAt(const Value* value) const {
  return hiddenOpOf(value) == HiddenOp::Slot ? image::kFirstSlotRoot + selectorOf(value)
                                             : numbers_.lookup(value);
}

bool RootTable::trace(const Value* pointer, std::set<unsigned>& roots) const {
  bool isUnknown = false;
  SmallPtrSet<const Value*, 16> seen;
  for (SmallVector<const Value*> pending{pointer}; !pending.empty();) {
    const Value* value = pending.pop_back_val();
    if (!seen.insert(value).second)
      continue;
    if (unsigned root = rootStartingAt(value))
      roots.insert(root);
    else if (isa<GetElementPtrInst, AddrSpaceCastInst, FreezeInst>(value))
      pending.push_back(cast<Instruction>(value)->getOperand(0));
    else if (const auto* phi = dyn_cast<PHINode>(value))
      append_range(pending, phi->incoming_values());
    else if (const auto* choice = dyn_cast<SelectInst>(value))
      pending.append({choice->getTrueValue(), choice->getFalseValue()});
    else
      isUnknown |= !isa<Constant>(value);
  }
  return isUnknown;
}

std::set<unsigned> RootTable::possibleRoots(const Value* pointer) const {
  std::set<unsigned> roots;
  if (trace(pointer, roots))
    roots.insert(escaped_.begin(), escaped_.end());
  return roots;
}

} // namespace reamp::compiler
