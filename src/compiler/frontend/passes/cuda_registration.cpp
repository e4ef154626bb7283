#include "compiler/frontend/passes/cuda_registration.h"

#include "compiler/kernel/kernel_form.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace reamp::compiler {
namespace {

/// The earliest that is not the implementation's, since a global's constructor may launch a kernel.
constexpr int kRegistrationPriority = 101;

} // namespace

CudaRegistration::CudaRegistration(llvm::Module& host) : host_(host), builder_(host.getContext()) {
  // Clang calls these by their bare names.
  for (const std::string name : {"cudaLaunchKernel", "__cudaPopCallConfiguration"}) {
    if (llvm::Function* bare = host.getFunction(name); bare && bare->isDeclaration()) {
      bare->replaceAllUsesWith(
          host.getOrInsertFunction("reamp_" + name, bare->getFunctionType()).getCallee());
      bare->eraseFromParent();
    }
  }
}

void CudaRegistration::call(llvm::StringRef function, llvm::SmallVector<llvm::Value*> arguments) {
  if (!constructor_) {
    constructor_ =
        llvm::Function::createWithDefaultAttr(llvm::FunctionType::get(builder_.getVoidTy(), false),
                                              llvm::Function::InternalLinkage, 0, "reamp.register", &host_);
    builder_.SetInsertPoint(llvm::ReturnInst::Create(
        host_.getContext(), llvm::BasicBlock::Create(host_.getContext(), "", constructor_)));
    llvm::appendToGlobalCtors(host_, constructor_, kRegistrationPriority);
  }
  arguments.insert(arguments.begin(), constructor_);
  const llvm::SmallVector<llvm::Type*> types(llvm::map_range(arguments, std::mem_fn(&llvm::Value::getType)));
  builder_.CreateCall(
      host_.getOrInsertFunction(function, llvm::FunctionType::get(builder_.getVoidTy(), types, false)),
      arguments);
}

KernelSymbol CudaRegistration::addKernel(llvm::Function& stub) {
  const std::string name = "reamp.kernel." + std::to_string(kernels_++);
  call("reamp___cudaAddKernel", {&stub, declareKernel(host_, name)});
  return {name, llvm::GlobalValue::InternalLinkage, llvm::GlobalValue::DefaultVisibility, true};
}

std::vector<std::string> CudaRegistration::addVariables(const llvm::Module& device) {
  std::vector<std::string> refused;
  for (const llvm::GlobalVariable& variable : device.globals()) {
    llvm::GlobalVariable* shadow = host_.getNamedGlobal(variable.getName());
    if (shadow && !(shadow->hasInitializer() && llvm::isa<llvm::UndefValue>(shadow->getInitializer())))
      shadow = nullptr;
    if (!isCudaVariable(variable) && !(shadow && variable.isConstant() && variable.hasInitializer()))
      continue;
    const std::optional<std::string> bytes = initialBytes(variable);
    if (!bytes) {
      refused.push_back(variable.getName().str());
      continue;
    }
    const bool isManaged = shadow && shadow->getSection() == "reamp_managed";
    if (shadow) {
      shadow->setSection("");
      shadow->setConstant(false);
    }
    llvm::Value* none = llvm::ConstantPointerNull::get(builder_.getPtrTy());
    auto text = [&](llvm::StringRef contents) {
      return builder_.CreateGlobalString(contents, "", 0, &host_);
    };
    call("reamp___cudaAddVariable", {shadow ? shadow : none, text(variable.getName()),
                                     variable.getInitializer()->isNullValue() ? none : text(*bytes),
                                     builder_.getInt64(bytes->size()), builder_.getInt32(isManaged)});
  }
  return refused;
}

} // namespace reamp::compiler
