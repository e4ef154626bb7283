#include "compiler/frontend/amp/call_rules.h"

#include "compiler/frontend/amp/call_graph.h"
#include "compiler/frontend/amp/restriction.h"
#include "compiler/frontend/amp/type_rules.h"
#include "compiler/frontend/common/evaluated_code.h"
#include "compiler/frontend/common/report.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr unsigned kMaxDebugArguments = 6;

/// Where the caller leaves out the argument whose default holds the call. Invalid for any other call.
SourceLocation useOfDefaultArgument(const Call& call) {
  const SourceManager& sources = call.caller->getASTContext().getSourceManager();
  SourceLocation use;
  forEachEvaluatedNode(*call.caller, [&](Stmt& node) {
    const auto* argument = dyn_cast<CXXDefaultArgExpr>(&node);
    SourceRange range = argument ? argument->getExpr()->getSourceRange() : SourceRange();
    if (range.isValid() && call.location.isValid() &&
        sources.isPointWithin(call.location, range.getBegin(), range.getEnd()))
      use = argument->getUsedLocation();
  });
  return use;
}

void reportWrongSide(const Call& call, Restriction available) {
  DiagnosticsEngine& engine = call.caller->getASTContext().getDiagnostics();
  SourceLocation use = useOfDefaultArgument(call);
  SourceLocation location = use.isValid()             ? use
                            : call.location.isValid() ? call.location
                                                      : call.caller->getLocation();
  std::string callee = describe(*call.callee);
  std::string caller = describe(*call.caller);
  std::string needed = spelling(restrictionOf(*call.caller));
  const auto* construction = dyn_cast_or_null<CXXConstructExpr>(call.node);
  const char* role = construction && construction->getType()->isArrayType() ? "make the elements of an array"
                     : use.isValid()                                        ? "give a default argument"
                                                                            : nullptr;
  if (role != nullptr)
    report(engine, location, Message::WrongSideImplicitCall,
           {callee, spelling(available), role, caller, needed});
  else
    report(engine, location, Message::WrongSideCall, {callee, spelling(available), caller, needed});
  if (call.callee->getLocation().isValid())
    report(engine, call.callee->getLocation(), Message::DeclaredHere, {callee});
}

/// The amp side of the caller calls `call.callee`, and its cpu side the overload with the same parameters.
void checkResultsAgree(const Call& call) {
  ASTContext& context = call.caller->getASTContext();
  const FunctionDecl& onAmp = *call.callee;
  for (const NamedDecl* found : onAmp.getDeclContext()->getRedeclContext()->lookup(onAmp.getDeclName())) {
    const auto* onCpu = dyn_cast<FunctionDecl>(found);
    auto haveSameType = [&](const ParmVarDecl* a, const ParmVarDecl* b) {
      return context.hasSameUnqualifiedType(a->getType(), b->getType());
    };
    if (!onCpu || restrictionOf(*onCpu) != kCpu || onCpu->getReturnType()->isUndeducedType() ||
        !llvm::equal(onCpu->parameters(), onAmp.parameters(), haveSameType) ||
        onCpu->getType()->castAs<FunctionType>()->isConst() !=
            onAmp.getType()->castAs<FunctionType>()->isConst() ||
        context.hasSameType(onCpu->getReturnType(), onAmp.getReturnType()))
      continue;
    report(context.getDiagnostics(), call.location, Message::ResultsDiffer,
           {describe(onAmp), quoted(context, onCpu->getReturnType()), quoted(context, onAmp.getReturnType()),
            describe(*call.caller)});
  }
}

void checkDebugArguments(const CallExpr& call, const FunctionDecl& callee) {
  ASTContext& context = callee.getASTContext();
  if (call.getNumArgs() > 1 + kMaxDebugArguments)
    report(context.getDiagnostics(), call.getArg(1 + kMaxDebugArguments)->getExprLoc(),
           Message::TooManyDebugArguments, {describe(callee), std::to_string(kMaxDebugArguments)});
  for (unsigned position = 0; position < call.getNumArgs(); ++position) {
    const Expr* argument = call.getArg(position)->IgnoreUnlessSpelledInSource();
    QualType type = argument->getType();
    const auto* text = dyn_cast<clang::StringLiteral>(argument->IgnoreParenImpCasts());
    bool isNumber = type->isArithmeticType() || type->isEnumeralType();
    if ((text && text->isOrdinary()) || isa<PredefinedExpr>(argument) || (position > 0 && isNumber))
      continue;
    report(context.getDiagnostics(), argument->getExprLoc(), Message::UnsupportedDebugArgument,
           {describe(callee), position > 0 ? "an argument of type " + quoted(context, type)
                                           : "a format that is not a string literal"});
  }
}

bool takesFormat(const FunctionDecl& function) {
  return function.getIdentifier() &&
         llvm::is_contained({"direct3d_printf", "direct3d_errorf"}, function.getName()) &&
         isInLibrary(function);
}

} // namespace

void checkCalls(FunctionDecl& function) {
  Restriction side = function.getASTContext().getLangOpts().CUDAIsDevice ? kAmp : kCpu;
  if ((restrictionOf(function) & side) != side)
    return;
  // Like Visual C++, this lets a template do without its cpu side. Clang objects once that side is needed.
  if (side == kCpu && restrictionOf(function).amp && function.isTemplateInstantiation())
    return;
  forEachCall(function, [&](const Call& call) {
    const FunctionDecl& callee = *call.callee;
    Restriction available = callee.isReplaceableGlobalAllocationFunction() ? kCpu : restrictionOf(callee);
    // A constexpr call may be in a constant expression, which is legal.
    if ((available & side) != side && (!callee.isConstexpr() || (callee.isImplicit() && !callee.isTrivial())))
      reportWrongSide(call, available);
    else if (side == kAmp && takesFormat(callee))
      checkDebugArguments(*cast<CallExpr>(call.node), callee);
    else if (side == kAmp && available == kAmp && restrictionOf(function).cpu && !isInLibrary(callee))
      checkResultsAgree(call);
  });
}

} // namespace reamp::compiler
