#include "compiler/kernel/kernel_form.h"

#include "compiler/kernel/intrinsics.h"

#include "compiler/kernel/importer.h"

#include <llvm/ADT/StringExtras.h>

namespace reamp::compiler {

KernelForm KernelForm::clone() const {
  auto copy = std::make_unique<llvm::Module>(module->getName(), module->getContext());
  copy->setDataLayout(module->getDataLayout());
  copy->setTargetTriple(module->getTargetTriple());
  llvm::Function* copiedEntry = Importer(*copy).import(*entry);
  return {std::move(copy), copiedEntry, roots, image, mayEndThreads, cell, walk};
}

bool KernelForm::splitWideAccesses(RootKind kind) {
  bool hasAny = false;
  forEachAccess(*entry, [&](llvm::CallInst& call, const Access& access) {
    if (roots[access.root].kind != kind || access.size() != 8)
      return;
    llvm::IRBuilder<> builder(&call);
    replaceInstruction(&call, emitAsWords(builder, access));
    hasAny = true;
  });
  return hasAny;
}

std::vector<llvm::Function*> KernelForm::functions() const {
  return definedFunctions(*module);
}

std::string symbolStem(const image::KernelImage& image) {
  constexpr size_t longestName = 120;
  std::string stem = "amp_" + image.name.substr(0, longestName) + "_line" + std::to_string(image.line);
  std::ranges::replace_if(stem, [](char character) { return !llvm::isAlnum(character); }, '_');
  return stem;
}

std::vector<llvm::Function*> definedFunctions(llvm::Module& module) {
  std::vector<llvm::Function*> defined;
  for (llvm::Function& function : module)
    if (!function.isDeclaration())
      defined.push_back(&function);
  return defined;
}

} // namespace reamp::compiler
