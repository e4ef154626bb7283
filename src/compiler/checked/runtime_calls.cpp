#include "compiler/checked/runtime_calls.h"

#include "image/checked_abi.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace reamp::compiler::checked {
namespace {

Type* typeOfVariable(const Value& variable) {
  const auto* local = dyn_cast<AllocaInst>(&variable);
  return local ? local->getAllocatedType() : cast<GlobalVariable>(variable).getValueType();
}

/// Without the enclosing function, or the suffixes that inlining adds.
std::string plainName(const Value& variable) {
  const auto* global = dyn_cast<GlobalVariable>(&variable);
  const std::string whole = global ? readableName(*global) : variable.getName().str();
  const StringRef name = StringRef(whole).substr(whole.rfind(':') + 1);
  // Clang's copy of a constant initialiser, and a variable in an OpenCL kernel, have the function's name
  // first.
  const auto [first, rest] = name.split('.');
  const bool isQualified = global && !rest.empty() && !isDigit(rest.front());
  return (first == "__const" ? name.rsplit('.').second : isQualified ? rest.split('.').first : first).str();
}

} // namespace

Value* loadField(IRBuilderBase& builder, Type* type, Value* record, size_t offset) {
  return builder.CreateLoad(type, builder.CreatePtrAdd(record, builder.getInt64(offset)));
}

RuntimeCalls::RuntimeCalls(Lowering& lowering, image::Code& code) : lowering_(lowering), code_(code) {
  PointerType* pointer = PointerType::getUnqual(lowering.kernel.module->getContext());
  hooks_ = new GlobalVariable(*lowering.kernel.module, pointer, false, GlobalValue::InternalLinkage,
                              ConstantPointerNull::get(pointer), "reamp.hooks");
  hooks_->setAlignment(Align(sizeof(uint64_t)));
}

// All launches store the same value.
void RuntimeCalls::connect(IRBuilderBase& builder, Value* thread) {
  builder.CreateStore(loadField(builder, builder.getPtrTy(), thread, offsetof(image::checked::Thread, hooks)),
                      hooks_);
}

Value* RuntimeCalls::call(IRBuilderBase& builder, size_t hook, Type* result, ArrayRef<Value*> arguments) {
  Value* callee =
      loadField(builder, builder.getPtrTy(), builder.CreateLoad(builder.getPtrTy(), hooks_), hook);
  const SmallVector<Type*> parameters(map_range(arguments, std::mem_fn(&Value::getType)));
  return builder.CreateCall(FunctionType::get(result, parameters, false), callee, arguments);
}

Value* RuntimeCalls::siteOf(const Instruction& instruction, image::Site::Kind kind, uint32_t detail) {
  const SourcePosition position = lowering_.positionOf(&instruction);
  const image::Site site{kind, textNumber(lowering_.kernel.image, position.file), position.line, detail};
  auto [known, isNew] = sites_.try_emplace(site, code_.sites.size());
  // Two barriers differ even if they stand in one line.
  if (isNew || kind == image::Site::Kind::Barrier || kind == image::Site::Kind::Warp) {
    known->second = code_.sites.size();
    code_.sites.push_back(site);
  }
  return ConstantInt::get(Type::getInt32Ty(instruction.getContext()), known->second);
}

uint64_t RuntimeCalls::sizeOf(const Value& variable) const {
  return lowering_.kernel.module->getDataLayout().getTypeAllocSize(typeOfVariable(variable));
}

uint32_t RuntimeCalls::rootOf(const Value& variable) {
  using Kind = image::Variable::Kind;
  auto [known, isNew] = roots_.try_emplace(
      &variable, image::kFirstSlotRoot + lowering_.kernel.image.slots.size() + code_.variables.size());
  if (!isNew)
    return known->second;
  const Kind kind = isa<AllocaInst>(variable)                                           ? Kind::Private
                    : variable.getName() == kLaunchTileName                             ? Kind::LaunchTile
                    : variable.getType()->getPointerAddressSpace() == kTileAddressSpace ? Kind::Tile
                    : cast<GlobalVariable>(variable).hasAttribute(kUsersGlobal)         ? Kind::Constant
                                                                                        : Kind::MathTable;
  image::Variable described{kind, plainName(variable), static_cast<uint32_t>(sizeOf(variable)), {}};
  for (Type* type = typeOfVariable(variable);
       type->isArrayTy() && described.size != 0 && kind != Kind::LaunchTile;
       type = type->getArrayElementType())
    described.extent.push_back(type->getArrayNumElements());
  code_.variables.push_back(std::move(described));
  return known->second;
}

} // namespace reamp::compiler::checked
