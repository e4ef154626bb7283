#include "compiler/lowering/steps.h"

#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

using ParameterKind = image::Parameter::Kind;

constexpr unsigned kConstantAddressSpace = 4;

GlobalVariable* launchTileOf(Module& module) {
  Type* bytes = ArrayType::get(Type::getInt8Ty(module.getContext()), image::kMostLaunchTileBytes);
  return module.getOrInsertGlobal(kLaunchTileName, bytes, [&] {
    auto* memory =
        new GlobalVariable(module, bytes, false, GlobalValue::ExternalLinkage, nullptr, kLaunchTileName,
                           nullptr, GlobalValue::NotThreadLocal, kTileAddressSpace);
    memory->setAlignment(Align(image::kTileMemoryUnit));
    return memory;
  });
}

Value* placeOf(IRBuilderBase& builder, const image::KernelImage& image, const image::Parameter& parameter) {
  return builder.CreatePtrAdd(builder.GetInsertBlock()->getModule()->getNamedGlobal(kArgumentsName),
                              builder.getInt64(image.closureOffset + parameter.offset));
}

/// HLSL's entries take all but their samplers in place.
Value* loadParameter(IRBuilderBase& builder, const Argument& argument, const image::Parameter& parameter,
                     Value* place, bool isInPlace) {
  Type* type = argument.getType();
  auto word = [&] {
    return builder.CreateZExt(builder.CreateLoad(builder.getInt32Ty(), place), builder.getInt64Ty());
  };
  if (parameter.kind == ParameterKind::Sampler && type->isPointerTy())
    return builder.CreateIntToPtr(word(), type);
  if (parameter.kind == ParameterKind::TileMemory)
    return builder.CreatePtrAdd(launchTileOf(*builder.GetInsertBlock()->getModule()),
                                builder.CreateMul(word(), builder.getInt64(image::kTileMemoryUnit)));
  if (argument.hasByValAttr() ||
      (type->isPointerTy() && (isInPlace || parameter.kind == ParameterKind::Image)))
    return builder.CreateAddrSpaceCast(place, type);
  if (type->isPointerTy())
    return builder.CreateAddrSpaceCast(builder.CreateLoad(builder.getPtrTy(), place), type);
  if (type->isIntegerTy(1))
    return builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), place));
  return builder.CreateAlignedLoad(type, place,
                                   commonAlignment(Align(image::kArgumentAlignment), parameter.offset));
}

unsigned elementSizeOf(const GlobalVariable& variable) {
  Type* element = variable.getValueType();
  while (element->isArrayTy())
    element = element->getArrayElementType();
  return variable.getDataLayout().getTypeAllocSize(element);
}

} // namespace

void addImplicitParameters(KernelSource& source, Module& module) {
  for (GlobalVariable* global : SmallVector<GlobalVariable*>(make_pointer_range(module.globals()))) {
    if (global->getAddressSpace() == kTileAddressSpace && global->isDeclaration()) {
      global->replaceAllUsesWith(launchTileOf(module));
    } else if (source.language == image::Language::Cuda && isCudaVariable(*global)) {
      source.addBuffer(global->getName().str(), elementSizeOf(*global)).kind = ParameterKind::Variable;
      source.closure.captures.back().name = readableName(*global);
      source.closure.captures.back().isExclusive = global->getAddressSpace() == kConstantAddressSpace;
    }
  }
}

void bindImplicitParameters(const KernelForm& kernel) {
  for (const image::Parameter& parameter : kernel.image.parameters) {
    if (parameter.kind != ParameterKind::Variable)
      continue;
    GlobalVariable* variable = kernel.module->getNamedGlobal(parameter.name);
    convertUsersOfConstantsToInstructions({variable});
    for (Use& use : make_early_inc_range(variable->uses())) {
      auto* user = dyn_cast<Instruction>(use.getUser());
      if (!user)
        continue;
      IRBuilder<> builder(&user->getFunction()->getEntryBlock().front());
      Value* address = builder.CreateLoad(builder.getPtrTy(), placeOf(builder, kernel.image, parameter));
      // It lies in an ordinary buffer, whatever space it was declared in.
      if (isa<AddrSpaceCastInst>(user))
        replaceInstruction(user, address);
      else
        use = builder.CreateAddrSpaceCast(address, variable->getType());
    }
    if (variable->use_empty())
      variable->eraseFromParent();
  }
}

SmallVector<Value*> loadParameters(IRBuilderBase& builder, Function& body, const image::KernelImage& image) {
  SmallVector<Value*> values;
  for (auto [argument, parameter] : zip(body.args(), image.parameters))
    values.push_back(loadParameter(builder, argument, parameter, placeOf(builder, image, parameter),
                                   image.language == image::Language::Hlsl));
  return values;
}

} // namespace reamp::compiler
