#include "compiler/frontend/amp/call_graph.h"

#include "compiler/frontend/amp/restriction.h"
#include "compiler/frontend/common/evaluated_code.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

namespace reamp::compiler {
namespace {

using namespace clang;

FunctionDecl* destructorOf(QualType type) {
  const CXXRecordDecl* record =
      type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  bool needsOne =
      record && record->hasDefinition() && !record->isInvalidDecl() && !record->hasTrivialDestructor();
  return needsOne ? record->getDestructor() : nullptr;
}

llvm::SmallVector<FunctionDecl*, 2> calleesOf(Expr& expression) {
  if (auto* call = dyn_cast<CallExpr>(&expression))
    return {call->getDirectCallee()};
  if (auto* construction = dyn_cast<CXXConstructExpr>(&expression))
    return {construction->getConstructor()};
  if (auto* inherited = dyn_cast<CXXInheritedCtorInitExpr>(&expression))
    return {inherited->getConstructor()};
  if (auto* allocation = dyn_cast<CXXNewExpr>(&expression))
    return {allocation->getOperatorNew()};
  if (auto* release = dyn_cast<CXXDeleteExpr>(&expression))
    return {release->getOperatorDelete(), destructorOf(release->getDestroyedType())};
  if (isa<CXXBindTemporaryExpr>(expression))
    return {destructorOf(expression.getType())};
  return {};
}

} // namespace

void forEachCall(FunctionDecl& caller, llvm::function_ref<void(const Call& call)> visit) {
  auto offer = [&](FunctionDecl* callee, SourceLocation location, const Stmt* node) {
    if (callee != nullptr && !callee->isInvalidDecl())
      visit({&caller, callee->isDefined() ? callee->getDefinition() : callee, location, node});
  };
  forEachEvaluatedNode(caller, [&](Stmt& node) {
    if (auto* expression = dyn_cast<Expr>(&node)) {
      for (FunctionDecl* callee : calleesOf(*expression))
        offer(callee, expression->getExprLoc(), &node);
    } else if (auto* statement = dyn_cast<DeclStmt>(&node)) {
      for (Decl* declaration : statement->decls())
        if (auto* variable = dyn_cast<VarDecl>(declaration); variable && variable->hasLocalStorage())
          offer(destructorOf(variable->getType()), variable->getLocation(), &node);
    }
  });

  const auto* destructor = dyn_cast<CXXDestructorDecl>(&caller);
  if (destructor == nullptr || !caller.doesThisDeclarationHaveABody() || destructor->getParent()->isUnion())
    return;
  for (const CXXBaseSpecifier& base : destructor->getParent()->bases())
    offer(destructorOf(base.getType()), caller.getLocation(), nullptr);
  for (const FieldDecl* field : destructor->getParent()->fields())
    offer(destructorOf(field->getType()), caller.getLocation(), nullptr);
}

FunctionSet CallGraph::reachFrom(FunctionDecl& entry) {
  FunctionSet reached;
  reached.insert(&entry);
  for (size_t next = 0; next < reached.size(); ++next) {
    auto [known, isNew] = calls_.try_emplace(reached[next]);
    if (isNew)
      forEachCall(*reached[next], [&calls = known->second](const Call& call) { calls.push_back(call); });
    for (const Call& call : known->second)
      if (restrictionOf(*call.callee).amp && reached.insert(call.callee))
        ways_[call.callee] = &call;
  }
  return reached;
}

} // namespace reamp::compiler
