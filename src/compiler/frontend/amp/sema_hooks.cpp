#include "compiler/frontend/amp/sema_hooks.h"

#include "compiler/frontend/amp/messages.h"
#include "compiler/frontend/amp/token_rewrites.h"

#include <clang/AST/ASTLambda.h>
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
    if (!variable || !variable->isLocalVarDecl() || !function || restrictionOf(*function) != kAmp) {
      const auto* named = dyn_cast<NamedDecl>(declaration);
      report(sema.getDiagnostics(), attribute.getLoc(), Message::MisusedTileStatic,
             {named ? describe(*named) : "here", "must be local to a function that is only restrict(amp)"});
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

bool hasClause(const FunctionDecl& function) {
  return llvm::any_of(function.attrs(), [](const Attr* attribute) {
    return isa<CUDAHostAttr, CUDADeviceAttr>(attribute) && !attribute->isImplicit();
  });
}

/// The constructors or assignments that an implicit member of this kind may call.
bool canServe(const CXXMethodDecl& method, CXXSpecialMemberKind kind) {
  const auto* constructor = dyn_cast<CXXConstructorDecl>(&method);
  switch (kind) {
  case CXXSpecialMemberKind::DefaultConstructor:
    return constructor && constructor->isDefaultConstructor();
  case CXXSpecialMemberKind::CopyConstructor:
    return constructor && constructor->isCopyConstructor();
  case CXXSpecialMemberKind::MoveConstructor:
    return constructor && constructor->isCopyOrMoveConstructor();
  case CXXSpecialMemberKind::CopyAssignment:
    return method.isCopyAssignmentOperator();
  case CXXSpecialMemberKind::MoveAssignment:
    return method.isCopyAssignmentOperator() || method.isMoveAssignmentOperator();
  default:
    return false;
  }
}

} // namespace

RestrictionMarker::RestrictionMarker(Sema& sema, const Clauses& clauses) : sema_(sema), clauses_(clauses) {
  activeMarker = this;
  IdentifierInfo* name = &sema.Context.Idents.get(kMarkerAttribute);
  ParsedAttr* attribute =
      attributes_.create(name, {}, AttributeScopeInfo(), nullptr, 0, ParsedAttr::Form::GNU());
  Sema::PragmaAttributeEntry entry{
      {}, attribute, {attr::SubjectMatchRule_function, attr::SubjectMatchRule_variable_is_parameter}, true};
  sema.PragmaAttributeStack.push_back({{}, name, {entry}});
}

RestrictionMarker::~RestrictionMarker() {
  activeMarker = nullptr;
}

void RestrictionMarker::stop() {
  llvm::erase_if(sema_.PragmaAttributeStack, [](const Sema::PragmaAttributeGroup& group) {
    return group.Namespace != nullptr && group.Namespace->getName() == kMarkerAttribute;
  });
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

void SpecialMemberMarker::CompletedTagDefinition(const TagDecl* tag) {
  const auto* record = dyn_cast<CXXRecordDecl>(tag);
  if (record == nullptr || record->isDependentContext())
    return;
  for (CXXMethodDecl* method : record->methods())
    if (method->isDefaulted() && !hasClause(*method))
      mark(*method);
}

void SpecialMemberMarker::AddedCXXImplicitMember(const CXXRecordDecl* owner, const Decl* member) {
  // The listener's interface is const, but the member is still being declared.
  auto* method = dyn_cast<CXXMethodDecl>(const_cast<Decl*>(member));
  if (method == nullptr || owner->isDependentContext())
    return;
  mark(*method);
  if (sema_.getLangOpts().CUDAIsDevice)
    keepDeletedMemberOnHost(*method);
}

void keepDeletedMemberOnHost(CXXMethodDecl& member) {
  if (member.isDeleted() && !member.isDependentContext() && !hasClause(member))
    setRestriction(member, kCpu);
}

void SpecialMemberMarker::mark(CXXMethodDecl& member) {
  CXXSpecialMemberKind kind = sema_.getSpecialMember(&member);
  Support support = supportOfParts(*member.getParent(), kind);
  if (!support.hasOverloads || support.restriction == Restriction{})
    return;
  bool wasDeletedForItsTarget = member.isDeleted() && member.hasAttr<CUDAInvalidTargetAttr>();
  setRestriction(member, support.restriction);
  if (wasDeletedForItsTarget && !sema_.ShouldDeleteSpecialMember(&member, kind))
    member.setDeletedAsWritten(false);
}

SpecialMemberMarker::Support SpecialMemberMarker::supportOf(const CXXRecordDecl& record,
                                                            CXXSpecialMemberKind kind) {
  if (auto found = known_.find({&record, kind}); found != known_.end())
    return found->second;
  Support support{{}, false};
  for (const CXXMethodDecl* method : record.methods()) {
    if (!canServe(*method, kind) || !method->isUserProvided())
      continue;
    support.hasOverloads |=
        support.restriction != Restriction{} && support.restriction != restrictionOf(*method);
    support.restriction = support.restriction | restrictionOf(*method);
  }
  if (support.restriction == Restriction{})
    support = supportOfParts(record, kind);
  return known_[{&record, kind}] = support;
}

SpecialMemberMarker::Support SpecialMemberMarker::supportOfParts(const CXXRecordDecl& record,
                                                                 CXXSpecialMemberKind kind) {
  Support support;
  auto include = [&](QualType type) {
    const CXXRecordDecl* part = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (part == nullptr || !part->isCompleteDefinition() || part->isInvalidDecl() || part == &record)
      return;
    Support ofPart = supportOf(*part, kind);
    support = {support.restriction & ofPart.restriction, support.hasOverloads || ofPart.hasOverloads};
  };
  for (const CXXBaseSpecifier& base : record.bases())
    include(base.getType());
  for (const FieldDecl* field : record.fields())
    include(field->getType());
  return support;
}

} // namespace reamp::compiler
