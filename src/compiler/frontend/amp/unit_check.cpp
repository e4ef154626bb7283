#include "compiler/frontend/amp/unit_check.h"

#include "compiler/frontend/amp/call_rules.h"
#include "compiler/frontend/amp/declaration_rules.h"
#include "compiler/frontend/amp/function_rules.h"
#include "compiler/frontend/amp/kernels.h"
#include "compiler/frontend/amp/launch_rules.h"
#include "compiler/frontend/amp/sema_hooks.h"
#include "compiler/frontend/common/edge_constants.h"
#include "compiler/frontend/common/evaluated_code.h"
#include "compiler/frontend/common/report.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

class Finder : public DynamicRecursiveASTVisitor {
public:
  Finder(Sema& sema, const Clauses& clauses) : sema_(sema), clauses_(clauses) {
    ShouldVisitImplicitCode = true;
  }

  bool VisitFunctionDecl(FunctionDecl* function) override {
    if (!function->isDependentContext() && !function->isInvalidDecl())
      functions.insert(function);
    // The body of a template that Visual C++ would never have parsed.
    if (auto unparsed = sema_.LateParsedTemplateMap.find(function);
        unparsed != sema_.LateParsedTemplateMap.end())
      for (const Token& token : unparsed->second->Toks)
        if (token.is(tok::r_paren))
          if (auto clause = clauses_.byParameterList.find(token.getLocation());
              clause != clauses_.byParameterList.end())
            placedClauses.insert(&clause->second);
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

  FunctionSet functions;
  llvm::DenseSet<const Clause*> placedClauses;

private:
  bool checkPointee(TypeLoc pointer, TypeLoc pointee) {
    if (const Clause* clause = clauseOf(pointee, clauses_); clause && clause->restriction.amp)
      report(sema_.getDiagnostics(), pointer.getLocalSourceRange().getBegin(), Message::PointerToAmpFunction);
    return true;
  }

  Sema& sema_;
  const Clauses& clauses_;
};

/// Undoes the disguise that kept constructors away, and does what Clang skipped along with them.
void finishTileVariables(Sema& sema, const FunctionDecl& function) {
  for (Decl* declaration : function.decls()) {
    auto* variable = dyn_cast<VarDecl>(declaration);
    if (variable == nullptr || !hasAnnotation(*variable, kTileStaticAnnotation) ||
        variable->hasAttr<CUDASharedAttr>())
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

/// The instantiations of the library's kernel_entry, those in a precompiled header too.
std::vector<FunctionDecl*> kernelEntries(ASTContext& context) {
  Decl* found = context.getTranslationUnitDecl();
  for (const char* name : {"Concurrency", "reamp_detail", "kernel_entry"}) {
    const auto* scope = dyn_cast_or_null<DeclContext>(found);
    DeclContext::lookup_result members =
        scope ? scope->lookup(&context.Idents.get(name)) : DeclContext::lookup_result();
    found = members.empty() ? nullptr : members.front();
  }
  std::vector<FunctionDecl*> entries;
  if (const auto* pattern = dyn_cast_or_null<FunctionTemplateDecl>(found))
    for (FunctionDecl* entry : pattern->specializations())
      if (entry->doesThisDeclarationHaveABody() && !entry->isInvalidDecl())
        entries.push_back(entry);
  return entries;
}

/// What a kernel in another file may reach among `functions`.
FunctionSet reachFromOtherFiles(const FunctionSet& functions) {
  CallGraph calls;
  FunctionSet reached;
  for (FunctionDecl* function : functions)
    if (restrictionOf(*function).amp && function->doesThisDeclarationHaveABody() && !isInLibrary(*function) &&
        llvm::is_contained({GVA_StrongExternal, GVA_StrongODR},
                           function->getASTContext().GetGVALinkageForFunction(function)))
      reached.set_union(calls.reachFrom(*function));
  return reached;
}

void reportStrayClauses(Sema& sema, const Clauses& clauses, const Finder& finder) {
  const SourceManager& sources = sema.getSourceManager();
  for (const auto& [parameters, clause] : clauses.byParameterList)
    if (!finder.placedClauses.contains(&clause) && sources.isLocalSourceLocation(parameters) &&
        !sources.isInSystemHeader(parameters))
      report(sema.getDiagnostics(), clause.location, Message::MisplacedRestriction);
}

/// A template or a lambda that is also restrict(cpu) may have them, as long as only kernels call it.
void refuseTileVariablesOnHost(Sema& sema, const FunctionSet& functions) {
  auto isTileVariable = [](const Decl* local) { return hasAnnotation(*local, kTileStaticAnnotation); };
  auto isSuspect = [&](const FunctionDecl* function) {
    return restrictionOf(*function) == kCpuAndAmp && llvm::any_of(function->decls(), isTileVariable);
  };
  if (llvm::none_of(functions, isSuspect))
    return;
  CallGraph calls;
  FunctionSet onHost;
  for (FunctionDecl* function : functions) {
    bool mayLackCpuSide = function->isTemplateInstantiation() || isLambdaCallOperator(function);
    if (restrictionOf(*function) == kCpu || (restrictionOf(*function).cpu && !mayLackCpuSide))
      onHost.set_union(calls.reachFrom(*function));
  }
  for (const FunctionDecl* function : llvm::make_filter_range(onHost, isSuspect))
    for (const Decl* variable : llvm::make_filter_range(function->decls(), isTileVariable))
      report(sema.getDiagnostics(), variable->getLocation(), Message::MisusedTileStatic,
             {describe(*cast<NamedDecl>(variable)), "cannot be in a function that runs on the host too"});
}

void checkFunction(Sema& sema, FunctionDecl& function, const TypeRules& types) {
  bool isAmp = restrictionOf(function).amp;
  if (isAmp)
    finishTileVariables(sema, function);
  if (!function.isUserProvided() || function.isImplicit() || isInLibrary(function))
    return;
  Sema::ContextRAII inFunction(sema, &function);
  if (isAmp && sema.getLangOpts().CUDAIsDevice) {
    checkAmpDeclaration(function, types);
    checkAmpBody(function, types);
  } else if (isAmp) {
    warnOfAmpBody(function);
  }
  checkCalls(function);
}

} // namespace

ParsedUnit checkUnit(Sema& sema, ArrayRef<Decl*> declarations, const Clauses& clauses, const TypeRules& types,
                     CallGraph& calls) {
  ASTContext& context = sema.Context;
  bool isDevice = context.getLangOpts().CUDAIsDevice;
  bool isWhole = !context.getDiagnostics().hasErrorOccurred();
  Finder finder(sema, clauses);
  for (Decl* declaration : declarations)
    finder.TraverseDecl(declaration);
  if (isWhole)
    reportStrayClauses(sema, clauses, finder);

  // A header's kernels are dealt with in each file that uses it.
  std::vector<FunctionDecl*> entries =
      sema.TUKind == TU_Prefix ? std::vector<FunctionDecl*>() : kernelEntries(context);
  FunctionSet reached;
  if (isDevice)
    for (FunctionDecl* entry : entries)
      reached.set_union(calls.reachFrom(*entry));
  if (isDevice && sema.TUKind != TU_Prefix)
    reached.set_union(reachFromOtherFiles(finder.functions));
  finder.functions.set_union(reached);
  for (FunctionDecl* function : finder.functions)
    checkFunction(sema, *function, types);
  if (!isDevice)
    refuseTileVariablesOnHost(sema, finder.functions);

  ParsedUnit unit;
  for (FunctionDecl* entry : entries) {
    if (std::optional<ParsedKernel> kernel = describeKernel(*entry, types)) {
      if (isDevice)
        checkLaunch(sema, *kernel, calls.reachFrom(*entry), types.allowsAllIntegers());
      unit.kernels.push_back(std::move(*kernel));
    }
  }
  if (context.getDiagnostics().hasErrorOccurred())
    return unit;

  llvm::SetVector<Decl*> definitions;
  for (FunctionDecl* function : reached)
    if (function->doesThisDeclarationHaveABody())
      readyForCodeGeneration(context, *function, definitions);
  unit.deviceDefinitions.assign(definitions.begin(), definitions.end());
  return unit;
}

} // namespace reamp::compiler
