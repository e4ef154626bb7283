#include "compiler/kernel/kernel_form.h"

#include "compiler/kernel/importer.h"
#include "compiler/kernel/intrinsics.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>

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

bool isLibraryFile(llvm::StringRef path) {
  return path.contains("include/reamp/");
}

/// Under -g, Clang moves what a path shares with the working folder into a field of its own.
static std::string pathOf(const llvm::DILocation& location) {
  const llvm::DICompileUnit* unit = location.getScope()->getSubprogram()->getUnit();
  const llvm::StringRef folder = location.getDirectory();
  const bool isWhole =
      folder.empty() || location.getFilename().starts_with("/") || !unit || folder == unit->getDirectory();
  return (isWhole ? "" : folder.rtrim('/').str() + "/") + location.getFilename().str();
}

SourcePosition usersPosition(const llvm::Instruction* instruction, const KernelSource& source) {
  for (const llvm::DILocation* location = instruction ? instruction->getDebugLoc().get() : nullptr; location;
       location = location->getInlinedAt())
    if (location->getLine() != 0 && !isLibraryFile(location->getFilename()))
      return {pathOf(*location), location->getLine(), location->getColumn()};
  return source.position;
}

uint32_t textNumber(image::KernelImage& image, llvm::StringRef text) {
  auto place = llvm::find(image.texts, text);
  if (place == image.texts.end())
    place = image.texts.emplace(place, text);
  return place - image.texts.begin();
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
