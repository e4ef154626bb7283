#include "compiler/frontend/amp/special_members.h"

#include <clang/Sema/Sema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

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

void SpecialMemberMarker::markDefaultedMembers(const CXXRecordDecl& record) {
  for (CXXMethodDecl* method : record.methods())
    if (method->isDefaulted() && !hasClause(*method))
      mark(*method);
}

void SpecialMemberMarker::markImplicitMember(CXXMethodDecl& member) {
  mark(member);
  if (sema_.getLangOpts().CUDAIsDevice)
    keepDeletedMemberOnHost(member);
}

void keepDeletedMemberOnHost(CXXMethodDecl& member) {
  if (member.isDeleted() && !member.isDependentContext() && !hasClause(member) &&
      !member.hasAttr<CUDAInvalidTargetAttr>())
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
