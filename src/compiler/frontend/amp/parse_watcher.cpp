#include "compiler/frontend/amp/parse_watcher.h"

#include "compiler/frontend/amp/launch_rules.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/TemplateInstCallback.h>

namespace reamp::compiler {

using namespace clang;

class ParseWatcher::Instantiations : public TemplateInstantiationCallback {
public:
  explicit Instantiations(ParseWatcher& watcher) : watcher_(watcher) {}

  void initialize(const Sema&) override {}
  void finalize(const Sema&) override {}

  void atTemplateBegin(const Sema& sema, const Sema::CodeSynthesisContext& step) override {
    if (step.Kind != Sema::CodeSynthesisContext::TemplateInstantiation)
      return;
    watcher_.context_.enterInstantiation();
    const auto* function = dyn_cast_or_null<FunctionDecl>(step.Entity);
    FunctionDecl* pattern = function ? function->getTemplateInstantiationPattern() : nullptr;
    if (pattern != nullptr && !watcher_.properties_.empty() &&
        !(pattern->getDeclContext()->getEnclosingNamespaceContext()->isStdNamespace() &&
          sema.getSourceManager().isInSystemHeader(pattern->getLocation())))
      wrapPropertyOperands(*pattern, watcher_.properties_);
  }

  void atTemplateEnd(const Sema&, const Sema::CodeSynthesisContext& step) override {
    if (step.Kind != Sema::CodeSynthesisContext::TemplateInstantiation)
      return;
    watcher_.context_.leaveInstantiation();
    if (isa_and_nonnull<FunctionDecl, VarDecl>(step.Entity))
      watcher_.addDeclaration(*step.Entity);
  }

private:
  ParseWatcher& watcher_;
};

ParseWatcher::ParseWatcher(Sema& sema, const Clauses& clauses, const PropertyNames& properties,
                           const TypeRules& types)
    : sema_(sema), properties_(properties), types_(types), context_(sema, clauses), specialMembers_(sema) {
  sema.Context.setASTMutationListener(this);
  sema.TemplateInstCallbacks.push_back(std::make_unique<Instantiations>(*this));
  sema.getPreprocessor().setTokenWatcher([this](const Token& token) { context_.advance(token); });
}

// The listener's interface is const, but what it names is still being built.
void ParseWatcher::addDeclaration(const Decl& declaration) {
  if (!sema_.getSourceManager().isInSystemHeader(declaration.getLocation()))
    declarations_.push_back(const_cast<Decl*>(&declaration));
}

void ParseWatcher::CompletedTagDefinition(const TagDecl* tag) {
  const auto* record = dyn_cast<CXXRecordDecl>(tag);
  if (record == nullptr || record->isDependentContext())
    return;
  specialMembers_.markDefaultedMembers(*record);
  if (record->getTemplateInstantiationPattern() != nullptr)
    for (const CXXMethodDecl* method : record->methods())
      if (restrictionOf(*method).amp)
        addDeclaration(*method);
  // Now, while Clang still knows which line asked for the class.
  if (const auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(record))
    if (!types_.checkElements(*instance) || reportIllegalDomain(sema_, *instance))
      sema_.PrintInstantiationStack();
}

void ParseWatcher::AddedCXXImplicitMember(const CXXRecordDecl* owner, const Decl* member) {
  if (auto* method = dyn_cast<CXXMethodDecl>(const_cast<Decl*>(member));
      method && !owner->isDependentContext())
    specialMembers_.markImplicitMember(*method);
}

} // namespace reamp::compiler
