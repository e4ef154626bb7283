#include "compiler/frontend/amp/unit_check.h"

#include "compiler/frontend/amp/function_rules.h"
#include "compiler/frontend/amp/kernels.h"
#include "compiler/frontend/amp/messages.h"
#include "compiler/frontend/amp/sema_hooks.h"
#include "compiler/frontend/common/edge_constants.h"
#include "compiler/frontend/common/evaluated_code.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

class Finder : public DynamicRecursiveASTVisitor {
public:
  Finder(ASTContext& context, const Clauses& clauses) : context_(context), clauses_(clauses) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
  }

  bool TraverseNamespaceDecl(NamespaceDecl* space) override {
    bool isStandard = space->isStdNamespace() || space->getName() == "__gnu_cxx";
    if (isStandard && context_.getSourceManager().isInSystemHeader(space->getLocation()))
      return true;
    return DynamicRecursiveASTVisitor::TraverseNamespaceDecl(space);
  }

  /// A template's instantiations are visited from its first declaration, which may have been skipped.
  bool VisitClassTemplatePartialSpecializationDecl(ClassTemplatePartialSpecializationDecl* partial) override {
    if (!partial->isInStdNamespace())
      return true;
    for (ClassTemplateSpecializationDecl* instance : partial->getSpecializedTemplate()->specializations())
      if (instance->getTemplateInstantiationPattern() == partial)
        TraverseDecl(instance);
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl* function) override {
    if (restrictionOf(*function).amp && !function->isDependentContext() && !function->isInvalidDecl())
      ampFunctions.insert(function);
    return true;
  }

  bool VisitFunctionProtoTypeLoc(FunctionProtoTypeLoc type) override {
    if (const Clause* clause = clauseOf(type, clauses_))
      placedClauses.insert(clause);
    return true;
  }

  bool VisitPointerTypeLoc(PointerTypeLoc type) override { return checkPointee(type, type.getPointeeLoc()); }
  bool VisitReferenceTypeLoc(ReferenceTypeLoc type) override {
    return checkPointee(type, type.getPointeeLoc());
  }
  bool VisitMemberPointerTypeLoc(MemberPointerTypeLoc type) override {
    return checkPointee(type, type.getPointeeLoc());
  }

  llvm::SetVector<FunctionDecl*> ampFunctions;
  llvm::DenseSet<const Clause*> placedClauses;

private:
  bool checkPointee(TypeLoc pointer, TypeLoc pointee) {
    if (const Clause* clause = clauseOf(pointee, clauses_); clause && clause->restriction.amp)
      report(context_.getDiagnostics(), pointer.getLocalSourceRange().getBegin(),
             Message::PointerToAmpFunction);
    return true;
  }

  ASTContext& context_;
  const Clauses& clauses_;
};

/// Undoes the disguise that kept constructors away, and does what Clang skipped along with them.
void finishTileVariables(Sema& sema, const FunctionDecl& function) {
  for (Decl* declaration : function.decls()) {
    auto* variable = dyn_cast<VarDecl>(declaration);
    if (variable == nullptr || !hasAnnotation(*variable, kTileStaticAnnotation))
      continue;
    variable->dropAttr<AliasAttr>();
    variable->addAttr(CUDASharedAttr::CreateImplicit(sema.Context));
    if (sema.RequireCompleteType(variable->getLocation(), variable->getType(),
                                 diag::err_typecheck_decl_incomplete_type))
      variable->setInvalidDecl();
  }
}

void readyForCodeGeneration(ASTContext& context, FunctionDecl& function,
                            llvm::SetVector<Decl*>& definitions) {
  defineEdgeConstants(context, function);
  // Annotations would reach the module as a table that refers to their subjects.
  function.dropAttr<AnnotateAttr>();
  for (Decl* declaration : function.decls())
    declaration->dropAttr<AnnotateAttr>();
  forEachEvaluatedNode(function, [&](Stmt& node) {
    if (VarDecl* constant = staticVariableNamedBy(node); constant && !constant->isStaticLocal())
      if (VarDecl* definition = constant->getDefinition())
        definitions.insert(definition);
  });
  // Code generation finds the others by itself, if a kernel needs them.
  if (function.isUserProvided() && !function.isImplicit())
    definitions.insert(&function);
}

} // namespace

ParsedUnit checkUnit(Sema& sema, const Clauses& clauses) {
  ASTContext& context = sema.Context;
  Finder finder(context, clauses);
  finder.TraverseAST(context);
  for (const auto& [parameters, clause] : clauses.byParameterList)
    if (clause.restriction.amp && !finder.placedClauses.contains(&clause))
      report(context.getDiagnostics(), clause.location, Message::MisplacedRestriction);

  for (const FunctionDecl* function : finder.ampFunctions) {
    finishTileVariables(sema, *function);
    if (function->isUserProvided() && !function->isImplicit() && !isInLibrary(*function))
      checkAmpFunction(*function);
  }

  ParsedUnit unit;
  for (const FunctionDecl* function : finder.ampFunctions) {
    if (hasAnnotation(*function, "reamp.kernel") && function->doesThisDeclarationHaveABody())
      if (std::optional<ParsedKernel> kernel = describeKernel(*function))
        unit.kernels.push_back(std::move(*kernel));
  }
  if (!context.getLangOpts().CUDAIsDevice || context.getDiagnostics().hasErrorOccurred())
    return unit;

  llvm::SetVector<Decl*> definitions;
  for (FunctionDecl* function : finder.ampFunctions)
    if (function->doesThisDeclarationHaveABody())
      readyForCodeGeneration(context, *function, definitions);
  unit.deviceDefinitions.assign(definitions.begin(), definitions.end());
  return unit;
}

} // namespace reamp::compiler
