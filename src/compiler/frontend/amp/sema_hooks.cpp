#include "compiler/frontend/amp/sema_hooks.h"

#include "compiler/frontend/amp/token_rewrites.h"
#include "compiler/frontend/common/report.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Sema/ScopeInfo.h>
#include <clang/Sema/Sema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr const char* kMarkerAttribute = "reamp_restriction";

/// Attribute handlers belong to the process, and each pass has a thread.
thread_local RestrictionMarker* activeMarker = nullptr;

class MarkerAttribute : public ParsedAttrInfo {
public:
  MarkerAttribute() {
    static constexpr Spelling kSpelling{ParsedAttr::AS_GNU, kMarkerAttribute};
    Spellings = kSpelling;
  }

  AttrHandling handleDeclAttribute(Sema&, Decl* declaration, const ParsedAttr&) const override {
    if (activeMarker == nullptr)
      return AttributeNotApplied;
    if (auto* function = dyn_cast<FunctionDecl>(declaration))
      activeMarker->markFunction(*function);
    else
      activeMarker->markOpenLambda();
    return AttributeApplied;
  }
};

class TileStaticAttribute : public ParsedAttrInfo {
public:
  TileStaticAttribute() {
    static constexpr Spelling kSpelling{ParsedAttr::AS_GNU, kTileStaticAttribute};
    Spellings = kSpelling;
  }

  AttrHandling handleDeclAttribute(Sema& sema, Decl* declaration,
                                   const ParsedAttr& attribute) const override {
    auto* variable = dyn_cast<VarDecl>(declaration);
    const FunctionDecl* function = sema.getCurFunctionDecl(/*AllowLambda=*/true);
    if (!variable || !variable->isLocalVarDecl() || !function || !restrictionOf(*function).amp) {
      const auto* named = dyn_cast<NamedDecl>(declaration);
      report(sema.getDiagnostics(), attribute.getLoc(), Message::MisusedTileStatic,
             {named ? describe(*named) : "here", "must be local to a restrict(amp) function"});
      return AttributeNotApplied;
    }
    variable->addAttr(AnnotateAttr::CreateImplicit(sema.Context, kTileStaticAnnotation, nullptr, 0));
    // Clang looks for no constructor or destructor of an alias, in instantiations too. The attribute is
    // exchanged for CUDA's `shared` before code generation.
    variable->addAttr(
        AliasAttr::CreateImplicit(sema.Context, kTileStaticAnnotation, variable->getLocation()));
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<MarkerAttribute> kMarkerRegistration(kMarkerAttribute, "");
const ParsedAttrInfoRegistry::Add<TileStaticAttribute> kTileStaticRegistration(kTileStaticAttribute, "");

const FunctionDecl* lexicalFunctionAround(const Decl& declaration) {
  const DeclContext* context = declaration.getLexicalDeclContext();
  while (context != nullptr && !isa<FunctionDecl>(context))
    context = context->getLexicalParent();
  return cast_or_null<FunctionDecl>(context);
}

/// For the candidates that the marker has not seen: implicit members, and those from a precompiled header.
class CandidateSearch : public DynamicRecursiveASTVisitor {
public:
  explicit CandidateSearch(const Diagnostic& note) : note_(note) { ShouldVisitImplicitCode = true; }

  bool TraverseDecl(Decl* declaration) override {
    const SourceManager& sources = note_.getSourceManager();
    bool isElsewhere =
        declaration && isa<NamespaceDecl>(declaration) && declaration->getEndLoc().isValid() &&
        !sources.isPointWithin(note_.getLocation(), declaration->getBeginLoc(), declaration->getEndLoc());
    return isElsewhere || DynamicRecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitFunctionDecl(FunctionDecl* function) override {
    if (function->getLocation() == note_.getLocation() &&
        (!function->isImplicit() || isOfNotedKind(*function)))
      found = function;
    return found == nullptr;
  }

  const FunctionDecl* found = nullptr;

private:
  /// All implicit members of a class have its place.
  bool isOfNotedKind(const FunctionDecl& member) const {
    llvm::SmallString<128> text;
    note_.FormatDiagnostic(text);
    const auto* constructor = dyn_cast<CXXConstructorDecl>(&member);
    const auto* method = dyn_cast<CXXMethodDecl>(&member);
    if (constructor != nullptr)
      return text.str().contains(constructor->isCopyConstructor()   ? "copy constructor"
                                 : constructor->isMoveConstructor() ? "move constructor"
                                                                    : "default constructor");
    return method && !isa<CXXDestructorDecl>(method) &&
           text.str().contains(method->isCopyAssignmentOperator() ? "copy assignment" : "move assignment");
  }

  const Diagnostic& note_;
};

} // namespace

RestrictionMarker::RestrictionMarker(Sema& sema, const Clauses& clauses) : sema_(sema), clauses_(clauses) {
  activeMarker = this;
}

void RestrictionMarker::start() {
  IdentifierInfo* name = &sema_.Context.Idents.get(kMarkerAttribute);
  ParsedAttr* attribute =
      attributes_.create(name, {}, AttributeScopeInfo(), nullptr, 0, ParsedAttr::Form::GNU());
  Sema::PragmaAttributeEntry entry{
      {}, attribute, {attr::SubjectMatchRule_function, attr::SubjectMatchRule_variable_is_parameter}, true};
  sema_.PragmaAttributeStack.push_back({{}, name, {entry}});
}

RestrictionMarker::~RestrictionMarker() {
  activeMarker = nullptr;
}

void RestrictionMarker::stop() {
  llvm::erase_if(sema_.PragmaAttributeStack, [](const Sema::PragmaAttributeGroup& group) {
    return group.Namespace != nullptr && group.Namespace->getName() == kMarkerAttribute;
  });
}

const FunctionDecl* RestrictionMarker::candidateOf(const Diagnostic& note) {
  if (const FunctionDecl* parsed = functionAt(note.getLocation()))
    return parsed;
  CandidateSearch search(note);
  search.TraverseAST(sema_.Context);
  // The function that is being parsed or instantiated is not yet part of the tree.
  if (FunctionDecl* open = sema_.getCurFunctionDecl(); open != nullptr && search.found == nullptr)
    for (Decl* local : open->decls())
      search.TraverseDecl(local);
  return search.found;
}

void RestrictionMarker::markFunction(FunctionDecl& function) {
  functions_[function.getLocation()] = &function;
  const TypeSourceInfo* type = function.getTypeSourceInfo();
  bool isLambda = isLambdaCallOperator(&function);
  const FunctionDecl* outer = lexicalFunctionAround(function);
  if (const Clause* clause = type ? clauseOf(type->getTypeLoc(), clauses_) : nullptr)
    setRestriction(function, clause->restriction);
  else if (isLambda && function.hasAttr<CUDADeviceAttr>())
    return; // markOpenLambda() came first.
  else if (outer != nullptr && restrictionOf(*outer).amp)
    setRestriction(function, restrictionOf(*outer));
  else if (isLambda)
    setRestriction(function, kCpu);

  // The pass that warns sees only the host's side of each caller.
  if (restrictionOf(function).amp && !isLambda)
    function.addAttr(UnusedAttr::CreateImplicit(sema_.Context, function.getLocation()));
  // Two overloads by restriction would otherwise share a name, and so would the lambdas inside them.
  if (restrictionOf(function) == kAmp && !isLambda && !function.isInExternCContext() &&
      !function.hasAttr<AbiTagAttr>()) {
    StringRef tag = "amp";
    function.addAttr(AbiTagAttr::CreateImplicit(sema_.Context, &tag, 1, function.getLocation()));
  }
}

/// A lambda's trailing return type is parsed before its declaration is complete, but after its parameters.
void RestrictionMarker::markOpenLambda() {
  const auto* lambda = dyn_cast_or_null<sema::LambdaScopeInfo>(sema_.getCurFunction());
  CXXMethodDecl* callOperator = lambda ? lambda->CallOperator : nullptr;
  if (callOperator == nullptr || callOperator->hasAttr<CUDAHostAttr>() ||
      callOperator->hasAttr<CUDADeviceAttr>())
    return;
  auto clause = clauses_.byLambda.find(callOperator->getParent()->getLocation());
  if (clause != clauses_.byLambda.end())
    setRestriction(*callOperator, clause->second);
  else if (const FunctionDecl* outer = lexicalFunctionAround(*callOperator))
    setRestriction(*callOperator, restrictionOf(*outer));
}

const Clause* clauseOf(TypeLoc type, const Clauses& clauses) {
  while (auto alias = type.getUnqualifiedLoc().getAsAdjusted<TypedefTypeLoc>())
    type = alias.getDecl()->getTypeSourceInfo()->getTypeLoc();
  auto function = type.getAsAdjusted<FunctionTypeLoc>();
  auto found =
      function ? clauses.byParameterList.find(function.getRParenLoc()) : clauses.byParameterList.end();
  return found != clauses.byParameterList.end() ? &found->second : nullptr;
}

} // namespace reamp::compiler
