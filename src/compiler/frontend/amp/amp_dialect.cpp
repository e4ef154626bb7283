#include "compiler/frontend/amp/amp_dialect.h"

#include "compiler/frontend/amp/name_clashes.h"
#include "compiler/frontend/amp/property_operands.h"
#include "compiler/frontend/amp/rewording.h"
#include "compiler/frontend/amp/sema_hooks.h"
#include "compiler/frontend/amp/token_rewrites.h"
#include "compiler/frontend/amp/tokens.h"
#include "compiler/frontend/amp/unit_check.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/Sema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// The parser may look this far past the end.
constexpr size_t kSpareEndTokens = 16;

class HeaderWatcher : public PPCallbacks {
public:
  HeaderWatcher(std::string prefix, bool& seen) : prefix_(std::move(prefix)), seen_(seen) {}

  void InclusionDirective(SourceLocation, const Token&, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module*, bool,
                          SrcMgr::CharacteristicKind) override {
    seen_ = seen_ || (file && file->getName().starts_with(prefix_));
  }

private:
  std::string prefix_;
  bool& seen_;
};

/// Lexes as plain C++, where the `<<<` of `operator<<<T>` is two tokens.
std::vector<Token> lexUnit(CompilerInstance& compiler) {
  std::vector<Token> tokens;
  compiler.getLangOpts().CUDA = false;
  compiler.getPreprocessor().EnterMainSourceFile();
  do
    compiler.getPreprocessor().Lex(tokens.emplace_back());
  while (tokens.back().isNot(tok::eof));
  compiler.getLangOpts().CUDA = true;
  return tokens;
}

class AmpDialect : public Dialect {
public:
  ParsedUnit parse(CompilerInstance& compiler) override {
    compiler.createSema(TU_Complete, nullptr);
    sema_ = &compiler.getSema();
    sema_->addExternalSource(nameClashes_);
    sema_->Context.setASTMutationListener(&specialMembers_.emplace(*sema_));
    RestrictionMarker& marker = marker_.emplace(*sema_, clauses_);
    rewording_.emplace(*sema_, marker);

    // The parser's pragma handlers must be in place for lexing.
    Parser parser(compiler.getPreprocessor(), *sema_, /*SkipFunctionBodies=*/false);
    rewrite(TokenEditor(compiler.getPreprocessor(), lexUnit(compiler)));
    compiler.getPreprocessor().EnterTokenStream(tokens_, /*DisableMacroExpansion=*/true,
                                                /*IsReinject=*/false);
    parseDeclarations(parser, marker);
    if (compiler.getDiagnostics().hasErrorOccurred())
      return {};
    return checkUnit(*sema_, clauses_);
  }

  /// CUDA forbids what AMP demands: capturing an array by reference.
  void finishDeviceDeclaration() override {
    for (auto& [function, heldBack] : sema_->DeviceDeferredDiags)
      llvm::erase_if(heldBack, [](const PartialDiagnosticAt& finding) {
        return finding.second.getDiagID() == diag::err_capture_bad_target;
      });
  }

  void finishDeviceClass(TagDecl& tag) override {
    if (auto* record = dyn_cast<CXXRecordDecl>(&tag))
      for (CXXMethodDecl* method : record->methods())
        keepDeletedMemberOnHost(*method);
  }

  void reword(const Diagnostic& diagnostic, MessageGroup& group) override {
    if (rewording_)
      rewording_->apply(diagnostic, group);
  }

private:
  void rewrite(TokenEditor editor) {
    clauses_ = extractClauses(editor);
    rewriteTileStatic(editor);
    supplyTemplateKeywords(editor);
    nameClashes_->markUses(editor);
    properties_ = findPropertyNames(editor);
    if (sema_->getLangOpts().CUDAIsDevice)
      dropOpenMpDirectives(editor);
    tokens_ = editor.apply();
    tokens_.insert(tokens_.end(), kSpareEndTokens, Token(tokens_.back()));
  }

  void parseDeclarations(Parser& parser, RestrictionMarker& marker) {
    parser.Initialize();
    ASTConsumer& consumer = sema_->getASTConsumer();
    EnterExpressionEvaluationContext evaluation(*sema_,
                                                Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    Sema::ModuleImportState imports{};
    for (bool isFirst = true, atEnd = false; !atEnd; isFirst = false) {
      if (parser.getCurToken().is(tok::eof))
        marker.stop();
      Parser::DeclGroupPtrTy group;
      atEnd =
          isFirst ? parser.ParseFirstTopLevelDecl(group, imports) : parser.ParseTopLevelDecl(group, imports);
      if (!group)
        continue;
      for (Decl* declaration : group.get())
        wrapPropertyOperands(*declaration, properties_);
      consumer.HandleTopLevelDecl(group.get());
    }
    for (Decl* weak : sema_->WeakTopLevelDecls())
      consumer.HandleTopLevelDecl(DeclGroupRef(weak));
  }

  Sema* sema_ = nullptr;
  std::vector<Token> tokens_;
  Clauses clauses_;
  PropertyNames properties_;
  IntrusiveRefCntPtr<NameClashes> nameClashes_ = llvm::makeIntrusiveRefCnt<NameClashes>();
  std::optional<SpecialMemberMarker> specialMembers_;
  std::optional<RestrictionMarker> marker_;
  std::optional<Rewording> rewording_;
};

} // namespace

bool usesAmp(Preprocessor& preprocessor, const std::string& includeFolder) {
  bool found = false;
  preprocessor.addPPCallbacks(std::make_unique<HeaderWatcher>(includeFolder + "/amp", found));
  const IdentifierInfo* keyword = preprocessor.getIdentifierInfo("restrict");
  preprocessor.EnterMainSourceFile();
  Token token;
  bool followsKeyword = false;
  do {
    preprocessor.Lex(token);
    found = found || (followsKeyword && token.is(tok::l_paren));
    followsKeyword = token.is(tok::identifier) && token.getIdentifierInfo() == keyword;
  } while (!found && token.isNot(tok::eof));
  return found;
}

std::unique_ptr<Dialect> makeAmpDialect() {
  return std::make_unique<AmpDialect>();
}

} // namespace reamp::compiler
