#include "compiler/frontend/amp/amp_dialect.h"

#include "compiler/frontend/amp/call_graph.h"
#include "compiler/frontend/amp/name_clashes.h"
#include "compiler/frontend/amp/parse_watcher.h"
#include "compiler/frontend/amp/rewording.h"
#include "compiler/frontend/amp/saved_state.h"
#include "compiler/frontend/amp/sema_hooks.h"
#include "compiler/frontend/amp/token_rewrites.h"
#include "compiler/frontend/amp/unit_check.h"
#include "compiler/frontend/common/report.h"
#include "compiler/frontend/common/tokens.h"
#include "compiler/frontend/msvc/loose_tokens.h"
#include "compiler/frontend/msvc/packing.h"
#include "compiler/frontend/msvc/repairs.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/SaveAndRestore.h>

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

/// Bounds the memory of a unit, and the distances that the rewrites search for a bracket's partner.
class TokenLimits {
public:
  explicit TokenLimits(DiagnosticsEngine& engine) : engine_(engine) {}

  bool admit(const Token& token) {
    if (++count_ > kMostTokens)
      return refuse(token, Message::TooManyTokens, kMostTokens);
    for (auto [kind, opening] : llvm::enumerate(kOpenings)) {
      int& depth = depths_[kind];
      depth += int{token.is(opening)} - int{token.is(kClosings[kind])};
      strays_ += depth < 0;
      depth = std::max(depth, 0);
      if (depth + strays_ > kDeepestBrackets)
        return refuse(token, Message::TooManyBrackets, kDeepestBrackets);
    }
    return true;
  }

private:
  static constexpr int kMostTokens = 16'000'000;
  static constexpr int kDeepestBrackets = 256;
  static constexpr tok::TokenKind kOpenings[] = {tok::l_paren, tok::l_square, tok::l_brace};
  static constexpr tok::TokenKind kClosings[] = {tok::r_paren, tok::r_square, tok::r_brace};

  bool refuse(const Token& token, Message message, int limit) {
    report(engine_, engine_.getSourceManager().getExpansionLoc(token.getLocation()), message,
           {std::to_string(limit)});
    return false;
  }

  DiagnosticsEngine& engine_;
  int count_ = 0;
  int strays_ = 0;
  std::array<int, 3> depths_{};
};

/// Lexes as plain C++, where the `<<<` of `operator<<<T>` is two tokens. Nothing if the unit is beyond a
/// limit.
std::vector<Token> lexUnit(CompilerInstance& compiler) {
  std::vector<Token> tokens;
  TokenLimits limits(compiler.getDiagnostics());
  // A warning about a comment or a pragma asks for the current function.
  llvm::SaveAndRestore<DeclContext*> context(compiler.getSema().CurContext,
                                             compiler.getASTContext().getTranslationUnitDecl());
  compiler.getLangOpts().CUDA = false;
  compiler.getPreprocessor().EnterMainSourceFile();
  do {
    compiler.getPreprocessor().Lex(tokens.emplace_back());
    if (!limits.admit(tokens.back()))
      tokens.clear();
  } while (!tokens.empty() && tokens.back().isNot(tok::eof));
  compiler.getLangOpts().CUDA = true;
  return tokens;
}

/// Clang asks for this once it has instantiated, and so parsed, the last template of a complete unit.
class EndOfUnitWatcher : public ExternalSemaSource {
public:
  explicit EndOfUnitWatcher(RestrictionMarker& marker) : marker_(marker) {}

  void ReadDeclsToCheckForDeferredDiags(llvm::SmallSetVector<Decl*, 4>&) override { marker_.stop(); }

private:
  RestrictionMarker& marker_;
};

class AmpDialect : public Dialect {
public:
  explicit AmpDialect(const LanguageOptions& language) : language_(language) {}

  ParsedUnit parse(CompilerInstance& compiler, const Repairs& repairs) override {
    Preprocessor& preprocessor = compiler.getPreprocessor();
    compiler.createSema(preprocessor.TUKind, nullptr);
    sema_ = &compiler.getSema();
    RestrictionMarker& marker = marker_.emplace(*sema_, clauses_);
    sema_->addExternalSource(nameClashes_);
    sema_->addExternalSource(llvm::makeIntrusiveRefCnt<EndOfUnitWatcher>(marker));
    rewording_.emplace(*sema_, marker);
    TypeRules& types = types_.emplace(sema_->Context, language_.allIntegers);

    // The parser's pragma handlers must be in place for lexing.
    Parser parser(preprocessor, *sema_, /*SkipFunctionBodies=*/false);
    std::vector<Token> tokens = lexUnit(compiler);
    if (tokens.empty())
      return {};
    rewrite(TokenEditor(preprocessor, std::move(tokens)), repairs);
    preprocessor.EnterTokenStream(tokens_, /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
    ParseWatcher& watcher = watcher_.emplace(*sema_, clauses_, properties_, types);
    if (ExternalASTSource* header = sema_->Context.getExternalSource())
      header->StartTranslationUnit(&sema_->getASTConsumer());
    parseDeclarations(parser, marker, watcher);
    if (compiler.getDiagnostics().hasFatalErrorOccurred())
      return {};
    return checkUnit(*sema_, watcher.declarations(), clauses_, types, calls_);
  }

  std::string saveState() const override { return saveAmpState(clauses_, properties_, *nameClashes_); }

  void restoreState(CompilerInstance& compiler, StringRef state) override {
    restoreAmpState(compiler, state, clauses_, properties_, *nameClashes_);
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
    if (language_.visualCxx && group.finding.level >= DiagnosticsEngine::Error)
      suggestRepairs(diagnostic, group.finding.location, group.repairs);
    if (rewording_)
      rewording_->apply(diagnostic, group);
  }

  void finishGroup(MessageGroup& group) override {
    if (rewording_)
      rewording_->addCallChain(calls_, group);
  }

private:
  void rewrite(TokenEditor editor, const Repairs& repairs) {
    // First, so that its pragmas come before whatever else is put at the same places.
    if (language_.visualCxx)
      hidePackingFromSystemHeaders(editor);
    applyRepairs(editor, repairs);
    extractClauses(editor, clauses_);
    rewriteTileStatic(editor);
    supplyTemplateKeywords(editor);
    if (language_.visualCxx)
      rewriteVisualCxx(editor);
    nameClashes_->markUses(editor);
    findPropertyNames(editor, properties_);
    if (sema_->getLangOpts().CUDAIsDevice)
      dropOpenMpDirectives(editor);
    tokens_ = editor.apply();
    tokens_.insert(tokens_.end(), kSpareEndTokens, Token(tokens_.back()));
  }

  void parseDeclarations(Parser& parser, RestrictionMarker& marker, ParseWatcher& watcher) {
    bool isHeader = sema_->TUKind == TU_Prefix;
    auto& options = const_cast<LangOptions&>(sema_->getLangOpts());
    bool instantiatesHeader = isHeader && options.PCHInstantiateTemplates;
    options.PCHInstantiateTemplates = false;

    marker.start();
    parser.Initialize();
    ASTConsumer& consumer = sema_->getASTConsumer();
    EnterExpressionEvaluationContext evaluation(*sema_,
                                                Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    Sema::ModuleImportState imports{};
    for (bool isFirst = true, atEnd = false; !atEnd; isFirst = false) {
      if (isHeader && parser.getCurToken().is(tok::eof))
        marker.stop();
      Parser::DeclGroupPtrTy group;
      atEnd =
          isFirst ? parser.ParseFirstTopLevelDecl(group, imports) : parser.ParseTopLevelDecl(group, imports);
      if (!group)
        continue;
      for (Decl* declaration : group.get())
        watcher.addDeclaration(*declaration);
      consumer.HandleTopLevelDecl(group.get());
    }

    // Clang could do this itself, but offers no moment to stop the marker afterwards.
    if (instantiatesHeader) {
      options.PCHInstantiateTemplates = true;
      sema_->TUScope = parser.getCurScope();
      marker.start();
      sema_->PerformPendingInstantiations();
      marker.stop();
      sema_->TUScope = nullptr;
    }
    for (Decl* weak : sema_->WeakTopLevelDecls())
      consumer.HandleTopLevelDecl(DeclGroupRef(weak));
  }

  LanguageOptions language_;
  Sema* sema_ = nullptr;
  std::vector<Token> tokens_;
  Clauses clauses_;
  PropertyNames properties_;
  IntrusiveRefCntPtr<NameClashes> nameClashes_ = llvm::makeIntrusiveRefCnt<NameClashes>();
  CallGraph calls_;
  std::optional<TypeRules> types_;
  std::optional<RestrictionMarker> marker_;
  std::optional<ParseWatcher> watcher_;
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

std::unique_ptr<Dialect> makeAmpDialect(const LanguageOptions& language) {
  return std::make_unique<AmpDialect>(language);
}

} // namespace reamp::compiler
