#include "compiler/frontend/msvc/preprocessing.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/Path.h>

#include <map>

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr StringRef kHiddenMacros[] = {"_MSC_VER", "_MSC_FULL_VER", "_MSC_EXTENSIONS", "min", "max"};

class CaseBlindFiles : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine& path) override {
    llvm::ErrorOr<llvm::vfs::Status> found = ProxyFileSystem::status(path);
    if (found)
      return found;
    std::string name = path.str();
    found = ProxyFileSystem::status(correct(name));
    return found ? llvm::vfs::Status::copyWithNewName(*found, name) : found;
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const Twine& path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    return file ? std::move(file) : ProxyFileSystem::openFileForRead(correct(path.str()));
  }

  bool exists(const Twine& path) override { return static_cast<bool>(status(path)); }

private:
  std::string correct(StringRef path) {
    llvm::SmallString<256> corrected;
    for (StringRef part : llvm::make_range(llvm::sys::path::begin(path), llvm::sys::path::end(path))) {
      const std::vector<std::string>& names = namesIn(corrected.empty() ? "." : std::string(corrected));
      auto match = llvm::find(names, part);
      if (match == names.end())
        match = llvm::find_if(names, [&](StringRef name) { return name.equals_insensitive(part); });
      llvm::sys::path::append(corrected, match != names.end() ? StringRef(*match) : part);
    }
    return std::string(corrected);
  }

  const std::vector<std::string>& namesIn(const std::string& folder) {
    auto [known, isNew] = folders_.try_emplace(folder);
    if (!isNew)
      return known->second;
    std::error_code error;
    for (auto entry = dir_begin(folder, error); !error && entry != llvm::vfs::directory_iterator();
         entry.increment(error))
      known->second.emplace_back(llvm::sys::path::filename(entry->path()));
    llvm::sort(known->second);
    return known->second;
  }

  std::map<std::string, std::vector<std::string>> folders_;
};

class MacroHider : public PPCallbacks {
public:
  explicit MacroHider(Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void LexedFileChanged(FileID file, LexedFileChangeReason, SrcMgr::CharacteristicKind, FileID,
                        SourceLocation location) override {
    // By the folder that it was found in. CMake includes a project's own headers from a system header.
    OptionalFileEntryRef entry = preprocessor_.getSourceManager().getFileEntryRefForID(file);
    if (entry && SrcMgr::isSystem(preprocessor_.getHeaderSearchInfo().getFileDirFlavor(*entry)))
      hide(preprocessor_.getSourceManager().getLocForStartOfFile(file));
    else
      restore(location);
  }

private:
  void hide(SourceLocation location) {
    for (StringRef spelling : kHiddenMacros) {
      IdentifierInfo* name = preprocessor_.getIdentifierInfo(spelling);
      if (MacroInfo* definition = preprocessor_.getMacroInfo(name)) {
        hidden_.emplace_back(name, definition);
        preprocessor_.appendMacroDirective(name, new (preprocessor_.getPreprocessorAllocator())
                                                     UndefMacroDirective(location));
      }
    }
  }

  void restore(SourceLocation location) {
    for (auto [name, definition] : std::exchange(hidden_, {}))
      preprocessor_.appendDefMacroDirective(name, definition,
                                            location.isValid() ? location : definition->getDefinitionLoc());
  }

  Preprocessor& preprocessor_;
  std::vector<std::pair<IdentifierInfo*, MacroInfo*>> hidden_;
};

/// The one way to reach the preprocessor of any action as soon as it exists.
class MacroHiderInstaller : public DependencyCollector {
  void attachToPreprocessor(Preprocessor& preprocessor) override {
    preprocessor.addPPCallbacks(std::make_unique<MacroHider>(preprocessor));
  }
  void attachToASTReader(ASTReader&) override {}
};

} // namespace

IntrusiveRefCntPtr<llvm::vfs::FileSystem> ignoringCase(IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  return llvm::makeIntrusiveRefCnt<CaseBlindFiles>(std::move(files));
}

void hideVisualCxxMacrosFromSystemHeaders(CompilerInstance& compiler) {
  compiler.addDependencyCollector(std::make_shared<MacroHiderInstaller>());
}

} // namespace reamp::compiler
