#include "compiler/frontend/common/evaluated_code.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

namespace reamp::compiler {
namespace {

using namespace clang;

llvm::SmallVector<Stmt*> evaluatedChildren(Stmt& node) {
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr, ConstantExpr>(node))
    return {};
  if (auto* lambda = dyn_cast<LambdaExpr>(&node))
    return {lambda->capture_init_begin(), lambda->capture_init_end()};
  if (auto* argument = dyn_cast<CXXDefaultArgExpr>(&node))
    return {argument->getExpr()};
  if (auto* initializer = dyn_cast<CXXDefaultInitExpr>(&node))
    return {initializer->getExpr()};
  if (auto* shared = dyn_cast<OpaqueValueExpr>(&node))
    return {shared->getSourceExpr()};
  if (auto* property = dyn_cast<PseudoObjectExpr>(&node))
    return {property->semantics_begin(), property->semantics_end()};
  if (auto* branch = dyn_cast<IfStmt>(&node); branch && branch->isConstexpr())
    return {branch->getInit(), branch->getThen(), branch->getElse()};

  llvm::SmallVector<Stmt*> children;
  for (Stmt* child : node.children())
    children.push_back(child);
  if (auto* list = dyn_cast<InitListExpr>(&node))
    children.push_back(list->getArrayFiller());
  return children;
}

} // namespace

void forEachEvaluatedNode(const FunctionDecl& function, llvm::function_ref<void(Stmt& node)> visit) {
  struct Step {
    Stmt* node;
    bool childrenDone = false;
  };
  // Generated code has sums of thousands of terms, which would be too deep for recursion.
  std::vector<Step> steps{{function.doesThisDeclarationHaveABody() ? function.getBody() : nullptr}};
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function))
    for (const CXXCtorInitializer* initializer : llvm::reverse(constructor->inits()))
      steps.push_back({initializer->getInit()});

  llvm::DenseSet<const Stmt*> seen;
  while (!steps.empty()) {
    Step step = steps.back();
    steps.pop_back();
    if (step.childrenDone) {
      visit(*step.node);
    } else if (step.node != nullptr && seen.insert(step.node).second) {
      steps.push_back({step.node, true});
      llvm::SmallVector<Stmt*> children = evaluatedChildren(*step.node);
      for (Stmt* child : llvm::reverse(children))
        steps.push_back({child});
    }
  }
}

} // namespace reamp::compiler
