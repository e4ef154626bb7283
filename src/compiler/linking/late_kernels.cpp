#include "compiler/linking/late_kernels.h"

#include "compiler/pipeline/descriptor.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <map>
#include <set>
#include <stdexcept>

using namespace llvm;

namespace reamp::compiler {
namespace {

bool isExported(const Function& function) {
  return !function.isDeclaration() && (function.hasExternalLinkage() || function.hasWeakODRLinkage()) &&
         function.getCallingConv() != CallingConv::PTX_Kernel;
}

std::set<std::string> missingFunctions(const Module& device, const KernelSource& kernel) {
  std::set<std::string> missing;
  SetVector<const Function*> reached;
  reached.insert(device.getFunction(kernel.entry));
  for (size_t next = 0; next < reached.size(); ++next) {
    const Function& function = *reached[next];
    if (function.isDeclaration() && !function.isIntrinsic() && !function.getName().starts_with("__reamp_"))
      missing.insert(function.getName().str());
    for (const Instruction& instruction : instructions(function))
      if (const auto* call = dyn_cast<llvm::CallBase>(&instruction); call && call->getCalledFunction())
        reached.insert(call->getCalledFunction());
  }
  return missing;
}

std::unique_ptr<Module> loadDeviceModule(const LinkedRecord& source, LLVMContext& context, bool isLazy) {
  MemoryBufferRef bitcode(source.record.bitcode, source.file);
  auto module = isLazy ? getLazyBitcodeModule(bitcode, context) : parseBitcodeFile(bitcode, context);
  if (!module)
    throw std::runtime_error("cannot link " + source.file + ": " + toString(module.takeError()));
  return std::move(*module);
}

class LateBuilder {
public:
  explicit LateBuilder(std::span<const LinkedRecord> records) {
    for (const LinkedRecord& source : records) {
      LLVMContext context;
      for (std::unique_ptr<Module> module = loadDeviceModule(source, context, true);
           const Function& function : *module)
        if (isExported(function))
          addDefinition(function, source);
    }
  }

  LateObject build(const LinkedRecord& source) {
    LLVMContext context;
    std::unique_ptr<Module> device = loadDeviceModule(source, context, false);
    LateObject object{&source, "", {}};
    for (const KernelSource& kernel : source.record.kernels)
      while (linkOneDefinition(*device, kernel, object.diagnostics)) {
      }
    if (!object.diagnostics.empty())
      return object;
    BuiltKernels built = buildKernels(*device, source.record.kernels, source.record.options);
    object.diagnostics = std::move(built.diagnostics);
    if (built.module)
      object.bytes = objectCodeOf(*built.module, source.record.kernels, source.record.options);
    return object;
  }

private:
  struct Definition {
    const LinkedRecord* source = nullptr;
    const LinkedRecord* rival = nullptr;
  };

  /// As for host code, an object wins over a library, and the first library over the others.
  void addDefinition(const Function& function, const LinkedRecord& source) {
    Definition& known = definitions_[function.getName().str()];
    if (known.source == nullptr || (known.source->isInArchive && !source.isInArchive))
      known.source = &source;
    else if (!source.isInArchive && function.hasExternalLinkage())
      known.rival = &source;
  }

  bool linkOneDefinition(Module& device, const KernelSource& kernel, std::vector<KernelDiagnostic>& errors) {
    for (const std::string& name : missingFunctions(device, kernel)) {
      auto found = definitions_.find(name);
      if (found == definitions_.end())
        continue;
      auto [source, rival] = found->second;
      if (rival != nullptr) {
        errors.push_back(
            {.finding = {kernel.position, "this kernel calls '" + demangle(name) + "', which both " +
                                              source->file + " and " + rival->file + " define"},
             .notes = {}});
        return false;
      }
      // Only this function is taken, so that each of its callees is chosen by the rule above.
      std::unique_ptr<Module> other = loadDeviceModule(*source, device.getContext(), false);
      for (Function& function : *other) {
        if (isExported(function) && function.getName() != name) {
          function.deleteBody();
          function.setComdat(nullptr);
        }
      }
      // Files may differ in their DWARF version, which the linker would object to.
      if (NamedMDNode* flags = other->getModuleFlagsMetadata())
        flags->eraseFromParent();
      if (Linker::linkModules(device, std::move(other), Linker::LinkOnlyNeeded) ||
          device.getFunction(name)->isDeclaration())
        throw std::runtime_error("the restrict(amp) code of " + source->file + " does not link");
      return true;
    }
    return false;
  }

  std::map<std::string, Definition> definitions_;
};

} // namespace

bool callsAnotherFile(const Module& device, const KernelSource& kernel) {
  return !missingFunctions(device, kernel).empty();
}

bool exportsFunctions(const Module& device) {
  return any_of(device, isExported);
}

std::vector<LateObject> buildLateKernels(std::span<const LinkedRecord> records) {
  std::vector<LateObject> objects;
  std::optional<LateBuilder> builder;
  for (const LinkedRecord& source : records) {
    if (source.record.kernels.empty())
      continue;
    if (!builder)
      builder.emplace(records);
    objects.push_back(builder->build(source));
  }
  return objects;
}

} // namespace reamp::compiler
