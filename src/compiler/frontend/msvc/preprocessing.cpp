#include "compiler/frontend/msvc/preprocessing.h"

#include "compiler/frontend/common/diagnostic_log.h"
#include "compiler/messages/messages.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr StringRef kHiddenMacros[] = {"_MSC_VER", "_MSC_FULL_VER", "_MSC_EXTENSIONS", "min", "max"};
constexpr StringRef kWindowsMacros[] = {"_WIN32",   "_WIN64", "WIN32",    "WIN64",
                                        "_WINDOWS", "_M_X64", "_M_AMD64", "_M_ARM64"};

/// Each list has the beginnings of names, in lower case.
constexpr std::pair<StringRef, StringRef> kUncoveredHeaders[] = {
    {"Windows' graphical interface",
     "afx commctrl. commdlg. d2d1 d3d9 d3d10 d3d12 d3dcompiler. d3dx ddraw. dinput. dshow. dsound. dwmapi. "
     "dwrite "
     "dxut gdiplus mfapi. mfidl. mfreadwrite. richedit. shellapi. shlobj. shobjidl. uxtheme. vfw. wincodec "
     "windowsx. xaudio2 xinput."},
    {"COM", "agile. atl collection. combaseapi. comdef. comip. comutil. initguid. oaidl. objbase. objidl. "
            "ocidl. ole2. "
            "oleauto. olectl. roapi. unknwn. wbemidl. winrt/ wrl. wrl/ wrl\\"},
    {"Visual Studio's test framework", "cppunittest"},
    {"the Asynchronous Agents Library", "agents."},
    {".NET", "gcroot. metahost. msclr/ msclr\\ mscoree. vcclr."}};

class UncoveredHeaders : public PPCallbacks {
public:
  explicit UncoveredHeaders(Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  bool FileNotFound(StringRef name) override { return !ownerOf(name).empty(); }

  void InclusionDirective(SourceLocation, const Token&, StringRef name, bool, CharSourceRange range,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module*, bool,
                          SrcMgr::CharacteristicKind) override {
    if (StringRef owner = file ? "" : ownerOf(name); !owner.empty())
      reportText(preprocessor_.getDiagnostics(), DiagnosticsEngine::Fatal, range.getBegin(),
                 messageText(Message::UncoveredHeader, {name.str(), owner.str()}));
  }

private:
  static StringRef ownerOf(StringRef name) {
    for (auto [owner, beginnings] : kUncoveredHeaders)
      for (StringRef beginning : llvm::split(beginnings, ' '))
        if (name.starts_with_insensitive(beginning))
          return owner;
    return "";
  }

  Preprocessor& preprocessor_;
};

class MacroHider : public PPCallbacks {
public:
  explicit MacroHider(Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void LexedFileChanged(FileID file, LexedFileChangeReason, SrcMgr::CharacteristicKind, FileID,
                        SourceLocation location) override {
    if (isInSystemFolder(file, preprocessor_))
      hide(preprocessor_.getSourceManager().getLocForStartOfFile(file));
    else
      restore(location);
  }

private:
  void hide(SourceLocation location) {
    hide(kHiddenMacros, location);
    if (!isForWindows(preprocessor_))
      hide(kWindowsMacros, location);
  }

  void hide(ArrayRef<StringRef> spellings, SourceLocation location) {
    for (StringRef spelling : spellings) {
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
class WatcherInstaller : public DependencyCollector {
public:
  explicit WatcherInstaller(WatcherFactory makeWatcher) : makeWatcher_(std::move(makeWatcher)) {}

private:
  void attachToPreprocessor(Preprocessor& preprocessor) override {
    preprocessor.addPPCallbacks(makeWatcher_(preprocessor));
  }
  void attachToASTReader(ASTReader&) override {}

  WatcherFactory makeWatcher_;
};

} // namespace

bool isInSystemFolder(FileID file, Preprocessor& preprocessor) {
  OptionalFileEntryRef entry = preprocessor.getSourceManager().getFileEntryRefForID(file);
  return entry && SrcMgr::isSystem(preprocessor.getHeaderSearchInfo().getFileDirFlavor(*entry));
}

bool isForWindows(const Preprocessor& preprocessor) {
  const TargetInfo* host = preprocessor.getAuxTargetInfo();
  return preprocessor.getTargetInfo().getTriple().isOSWindows() || (host && host->getTriple().isOSWindows());
}

void watchPreprocessor(CompilerInstance& compiler, WatcherFactory makeWatcher) {
  compiler.addDependencyCollector(std::make_shared<WatcherInstaller>(std::move(makeWatcher)));
}

void hideVisualCxxMacrosFromSystemHeaders(CompilerInstance& compiler) {
  watchPreprocessor(compiler, std::make_unique<MacroHider, Preprocessor&>);
}

void explainUncoveredHeaders(CompilerInstance& compiler) {
  watchPreprocessor(compiler, std::make_unique<UncoveredHeaders, Preprocessor&>);
}

} // namespace reamp::compiler
