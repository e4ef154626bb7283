#include "compiler/pipeline/descriptor.h"

#include "compiler/kernel/passes.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace reamp::compiler {

void defineDescriptor(Module& output, const std::string& symbol, const image::KernelImage& image,
                      ArrayRef<Constant*> nativeCode) {
  LLVMContext& context = output.getContext();
  PointerType* pointer = PointerType::getUnqual(context);
  auto define = [&](const Twine& name, Constant* contents, bool isConstant) {
    auto* variable = new GlobalVariable(output, contents->getType(), isConstant, GlobalValue::InternalLinkage,
                                        contents, name);
    variable->setAlignment(Align(alignof(uint64_t)));
    return variable;
  };

  std::string bytes = image::writeImage(image);
  Constant* fields[] = {
      define(symbol + ".image", ConstantDataArray::getString(context, bytes, false), true),
      ConstantInt::get(Type::getInt64Ty(context), bytes.size()),
      define(symbol + ".code", ConstantArray::get(ArrayType::get(pointer, nativeCode.size()), nativeCode),
             true),
      define(symbol + ".state", ConstantPointerNull::get(pointer), false),
  };
  define(symbol, ConstantStruct::getAnon(fields), true)->setLinkage(GlobalValue::ExternalLinkage);

  Comdat* group = output.getOrInsertComdat(symbol);
  for (GlobalObject& object : output.global_objects())
    if (!object.hasComdat() && !object.isDeclaration())
      object.setComdat(group);
}

std::string objectCodeOf(Module& module, std::span<const KernelSource> kernels,
                         const BackendOptions& options) {
  if (!options.keepsDebugInfo)
    StripDebugInfo(module);
  else if (module.getModuleFlag("Debug Info Version") == nullptr)
    module.addModuleFlag(Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);
  for (const KernelSource& kernel : kernels)
    module.getNamedGlobal(kernel.symbol)->setVisibility(GlobalValue::HiddenVisibility);
  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  legacy::PassManager passes;
  targetMachine(options.hostTriple, "", "")
      .addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::ObjectFile);
  passes.run(module);
  return std::string(bytes);
}

} // namespace reamp::compiler
