#include "compiler/kernel/kernel_form.h"

#include "compiler/kernel/importer.h"
#include "compiler/kernel/intrinsics.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ConstantFolding.h>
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
    if (roots[access.root].kind != kind || access.size() != 8 || access.op == Op::Atomic)
      return;
    llvm::IRBuilder<> builder(&call);
    replaceInstruction(&call, emitAsWords(builder, access));
    hasAny = true;
  });
  return hasAny;
}

bool KernelForm::dependsOnLaunchTile() const {
  return image.hasLaunchTile || std::ranges::any_of(roots, &Root::isSizedByLaunch);
}

bool KernelForm::accesses(RootKind kind) const {
  bool hasAny = false;
  forEachAccess(*entry,
                [&](llvm::CallInst&, const Access& access) { hasAny |= roots[access.root].kind == kind; });
  return hasAny;
}

llvm::CallInst* emitGridWord(llvm::IRBuilderBase& builder, const image::KernelImage& image, size_t offset) {
  return emitOp(builder, Op::Argument, builder.getInt32Ty(), image.closureOffset + offset);
}

llvm::Value* emitTileSize(llvm::IRBuilderBase& builder, const image::KernelImage& image, unsigned axis) {
  if (!image.hasLaunchTile)
    return builder.getInt32(image.tile[axis]);
  llvm::CallInst* size =
      emitGridWord(builder, image, offsetof(image::GridHeader, tile) + axis * sizeof(uint32_t));
  size->addRangeRetAttr({llvm::APInt(32, 1), llvm::APInt(32, image.tile[axis] + 1)});
  return size;
}

std::vector<llvm::Function*> KernelForm::functions() const {
  return definedFunctions(*module);
}

bool isCudaVariable(const llvm::GlobalVariable& global) {
  return !global.isDeclaration() && global.getAddressSpace() != kTileAddressSpace &&
         !global.getName().starts_with("llvm.") && (!global.isConstant() || global.isExternallyInitialized());
}

std::optional<std::string> initialBytes(const llvm::GlobalVariable& global) {
  auto* value = const_cast<llvm::Constant*>(global.getInitializer());
  std::string bytes(global.getDataLayout().getTypeAllocSize(global.getValueType()), '\0');
  llvm::Type* byteType = llvm::Type::getInt8Ty(global.getContext());
  for (uint64_t offset = 0; offset < bytes.size() && !value->isNullValue(); ++offset) {
    llvm::Constant* byte =
        llvm::ConstantFoldLoadFromConst(value, byteType, llvm::APInt(64, offset), global.getDataLayout());
    if (const auto* number = llvm::dyn_cast_or_null<llvm::ConstantInt>(byte))
      bytes[offset] = static_cast<char>(number->getZExtValue());
    else if (!llvm::isa_and_nonnull<llvm::UndefValue>(byte))
      return std::nullopt;
  }
  return bytes;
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
