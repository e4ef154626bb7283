#include "compiler/frontend/passes/kernel_linking.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <stdexcept>

namespace reamp::compiler {
namespace {

/// A COMDAT would merge kernels of different files that only have the same name.
void dissolve(llvm::Comdat* comdat) {
  if (comdat == nullptr)
    return;
  for (llvm::GlobalObject* member : llvm::to_vector(comdat->getUsers()))
    member->setComdat(nullptr);
}

} // namespace

llvm::GlobalVariable* declareKernel(llvm::Module& host, const std::string& name) {
  llvm::Type* words = llvm::ArrayType::get(llvm::PointerType::getUnqual(host.getContext()), 4);
  return new llvm::GlobalVariable(host, words, /*isConstant=*/true, llvm::GlobalValue::ExternalLinkage,
                                  nullptr, name);
}

KernelSymbol replaceStub(llvm::Function& stub, const std::string& name) {
  KernelSymbol symbol{name, stub.getLinkage(), stub.getVisibility(), stub.isDSOLocal()};
  stub.replaceAllUsesWith(declareKernel(*stub.getParent(), name));
  stub.eraseFromParent();
  return symbol;
}

void removeCudaDeclarations(llvm::Module& host) {
  for (const char* name : {"cudaSetupArgument", "cudaLaunch"})
    if (llvm::Function* function = host.getFunction(name);
        function && function->isDeclaration() && function->use_empty())
      function->eraseFromParent();
}

std::string toBitcode(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

void linkKernels(llvm::Module& host, const std::string& bitcode, std::span<const KernelSymbol> symbols,
                 bool keepDebugInfo) {
  auto parsed = llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, "kernels"), host.getContext());
  if (!parsed)
    throw std::runtime_error(llvm::toString(parsed.takeError()));
  std::unique_ptr<llvm::Module> kernels = std::move(*parsed);
  if (!keepDebugInfo)
    llvm::StripDebugInfo(*kernels);
  // The host's options decide how the object is made.
  if (llvm::NamedMDNode* flags = kernels->getModuleFlagsMetadata())
    flags->eraseFromParent();
  kernels->setTargetTriple(host.getTargetTriple());
  if (llvm::Linker::linkModules(host, std::move(kernels)))
    throw std::runtime_error("the kernels do not link with the host's code");

  for (const KernelSymbol& symbol : symbols) {
    llvm::GlobalVariable* constant = host.getNamedGlobal(symbol.name);
    if (constant == nullptr || constant->isDeclaration())
      throw std::runtime_error("the back end did not define " + symbol.name);
    constant->setLinkage(symbol.linkage);
    constant->setVisibility(symbol.visibility);
    constant->setDSOLocal(symbol.isDsoLocal);
    if (constant->hasLocalLinkage())
      dissolve(constant->getComdat());
  }
}

} // namespace reamp::compiler
