#include "compiler/frontend/amp/library_prefix.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace reamp::compiler {
namespace {

using namespace clang;

bool isStandardHeader(StringRef name) {
  constexpr StringRef ofC[] = {"assert.h", "ctype.h",  "errno.h", "float.h",  "limits.h", "math.h",
                               "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h"};
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == StringRef::npos ||
         llvm::is_contained(ofC, name);
}

class PrefixWatcher : public PPCallbacks {
public:
  PrefixWatcher(const SourceManager& sources, std::string library, LibraryPrefix& prefix)
      : sources_(sources), library_(std::move(library)), prefix_(prefix) {}

  void noteOther(SourceLocation place) { hasEnded_ = hasEnded_ || isUsers(place); }

  void InclusionDirective(SourceLocation place, const Token&, StringRef name, bool, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module*, bool,
                          SrcMgr::CharacteristicKind kind) override {
    if (hasEnded_)
      return;
    if (file && file->getName() == library_ + ".h")
      prefix_.isPlain = hasEnded_ = true;
    else if (!file ||
             (SrcMgr::isSystem(kind) && !isStandardHeader(name) && !file->getName().starts_with(library_)))
      noteOther(place);
  }

  void MacroDefined(const Token& name, const MacroDirective*) override { noteMacro(name); }
  void MacroUndefined(const Token& name, const MacroDefinition&, const MacroDirective*) override {
    noteMacro(name);
  }
  void Ifdef(SourceLocation, const Token& name, const MacroDefinition&) override { noteMacro(name); }
  void Ifndef(SourceLocation, const Token& name, const MacroDefinition&) override { noteMacro(name); }
  void Elifdef(SourceLocation place, const Token&, const MacroDefinition&) override { noteOther(place); }
  void Elifdef(SourceLocation place, SourceRange, SourceLocation) override { noteOther(place); }
  void Elifndef(SourceLocation place, const Token&, const MacroDefinition&) override { noteOther(place); }
  void Elifndef(SourceLocation place, SourceRange, SourceLocation) override { noteOther(place); }
  void If(SourceLocation place, SourceRange, ConditionValueKind) override { noteOther(place); }
  void Elif(SourceLocation place, SourceRange, ConditionValueKind, SourceLocation) override {
    noteOther(place);
  }
  void MacroExpands(const Token& name, const MacroDefinition&, SourceRange, const MacroArgs*) override {
    noteOther(name.getLocation());
  }
  void PragmaDirective(SourceLocation place, PragmaIntroducerKind) override {
    if (!hasEnded_ && !std::string_view(sources_.getCharacterData(place)).starts_with("#pragma once"))
      noteOther(place);
  }

private:
  bool isUsers(SourceLocation place) const {
    return !sources_.isInSystemHeader(place) && !sources_.isInPredefinedFile(place);
  }

  void noteMacro(const Token& name) {
    if (!hasEnded_ && isUsers(name.getLocation()))
      prefix_.macros.push_back(name.getIdentifierInfo()->getName().str());
  }

  const SourceManager& sources_;
  std::string library_;
  LibraryPrefix& prefix_;
  bool hasEnded_ = false;
};

} // namespace

void watchLibraryPrefix(Preprocessor& preprocessor, const std::string& includeFolder, LibraryPrefix& prefix) {
  auto watcher =
      std::make_unique<PrefixWatcher>(preprocessor.getSourceManager(), includeFolder + "/amp", prefix);
  preprocessor.setTokenWatcher(
      [own = watcher.get()](const Token& token) { own->noteOther(token.getLocation()); });
  preprocessor.addPPCallbacks(std::move(watcher));
}

} // namespace reamp::compiler
