#include "compiler/frontend/amp/function_rules.h"

#include "compiler/frontend/amp/messages.h"
#include "compiler/frontend/amp/restriction.h"
#include "compiler/frontend/amp/type_rules.h"
#include "compiler/frontend/common/edge_constants.h"
#include "compiler/frontend/common/evaluated_code.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/DiagnosticSema.h>

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr std::pair<Stmt::StmtClass, Message> kForbiddenNodes[] = {
    {Stmt::GotoStmtClass, Message::Goto},
    {Stmt::IndirectGotoStmtClass, Message::Goto},
    {Stmt::LabelStmtClass, Message::Label},
    {Stmt::GCCAsmStmtClass, Message::InlineAssembly},
    {Stmt::MSAsmStmtClass, Message::InlineAssembly},
    {Stmt::CXXTryStmtClass, Message::Exceptions},
    {Stmt::CXXThrowExprClass, Message::Exceptions},
    {Stmt::CXXDynamicCastExprClass, Message::DynamicCast},
    {Stmt::CXXTypeidExprClass, Message::Typeid},
};

const FunctionDecl* calleeOf(const Stmt& node) {
  if (const auto* call = dyn_cast<CallExpr>(&node))
    return call->getDirectCallee();
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&node))
    return construction->getConstructor();
  if (const auto* allocation = dyn_cast<CXXNewExpr>(&node))
    return allocation->getOperatorNew();
  if (const auto* release = dyn_cast<CXXDeleteExpr>(&node))
    return release->getOperatorDelete();
  return nullptr;
}

/// The operand of pointer arithmetic that is the pointer, or null.
const Expr* steppedPointer(const Stmt& node) {
  const Expr* operand = nullptr;
  if (const auto* unary = dyn_cast<UnaryOperator>(&node); unary && unary->isIncrementDecrementOp())
    operand = unary->getSubExpr();
  else if (const auto* binary = dyn_cast<BinaryOperator>(&node);
           binary && llvm::is_contained({BO_Add, BO_Sub, BO_AddAssign, BO_SubAssign}, binary->getOpcode()))
    operand = binary->getLHS()->getType()->isPointerType() ? binary->getLHS() : binary->getRHS();
  return operand && operand->getType()->isPointerType() ? operand : nullptr;
}

class FunctionChecker {
public:
  explicit FunctionChecker(const FunctionDecl& function)
      : function_(function), context_(function.getASTContext()) {}

  void checkOnHost() {
    forEachEvaluatedNode(function_, [&](Stmt& node) {
      if (restrictionOf(function_).cpu)
        checkCall(node, kCpu);
      if (const auto* conversion = dyn_cast<CastExpr>(&node))
        warnOfSaturation(*conversion);
      forEachVariable(node, &FunctionChecker::warnOfSkippedConstructor);
    });
  }

  void checkOnDevice() {
    checkDeclarator();
    if (isLambdaCallOperator(&function_))
      checkCaptures(*cast<CXXMethodDecl>(function_).getParent());
    forEachEvaluatedNode(function_, [&](Stmt& node) {
      checkCall(node, kAmp);
      checkNode(node);
      forEachVariable(node, &FunctionChecker::checkVariable);
      if (const VarDecl* variable = staticVariableNamedBy(node))
        checkStaticVariable(cast<Expr>(node), *variable);
    });
    for (const Expr* literal : strayStrings_)
      complain(literal->getExprLoc(), Message::StringLiteral);
  }

private:
  void complain(SourceLocation location, Message message, MessageArguments arguments = {}) const {
    report(context_.getDiagnostics(), location.isValid() ? location : function_.getLocation(), message,
           arguments);
  }

  void forEachVariable(const Stmt& node, void (FunctionChecker::*check)(const VarDecl&) const) const {
    if (const auto* statement = dyn_cast<DeclStmt>(&node))
      for (const Decl* declaration : statement->decls())
        if (const auto* variable = dyn_cast<VarDecl>(declaration); variable && !variable->isInvalidDecl())
          (this->*check)(*variable);
  }

  void checkType(SourceLocation location, const std::string& subject, QualType type) const {
    if (std::optional<std::string> fault = findTypeFault(context_, type, TypeUse::Local))
      complain(location, Message::UnsupportedType, {subject, *fault});
  }

  void checkDeclarator() const {
    if (function_.isDeleted() || function_.isDefaulted())
      return;
    SourceLocation location = function_.getLocation();
    std::string name = describe(function_);
    const auto* method = dyn_cast<CXXMethodDecl>(&function_);
    const std::pair<bool, const char*> faults[] = {
        {function_.isVariadic(), "take '...'"},
        {method && method->isVirtual(), "be virtual"},
        {method && method->isVolatile(), "be volatile"},
        {isDynamicExceptionSpec(function_.getExceptionSpecType()), "have a throw(...) specification"},
    };
    for (auto [applies, fault] : faults)
      if (applies)
        complain(location, Message::UnsupportedDeclarator, {name, fault});
    if (function_.isMain())
      complain(location, Message::RestrictedMain);
    if (function_.isExternC() && restrictionOf(function_).cpu)
      complain(location, Message::ExternCWithBoth, {name});
    if (isa<CXXConstructorDecl>(function_))
      checkDestructor(*method->getParent());

    // A member of a class template that nothing uses is only declared.
    if (function_.isTemplateInstantiation() && !function_.doesThisDeclarationHaveABody())
      return;
    if (!function_.getReturnType()->isUndeducedType())
      checkType(location, "the result of " + name, function_.getReturnType());
    for (const ParmVarDecl* parameter : function_.parameters())
      checkType(parameter->getLocation(), parameter->getIdentifier() ? describe(*parameter) : "a parameter",
                parameter->getType());
  }

  void checkDestructor(const CXXRecordDecl& owner) const {
    const CXXDestructorDecl* destructor = owner.getDestructor();
    Restriction needed = restrictionOf(function_);
    if (destructor && destructor->isUserProvided() && (restrictionOf(*destructor) & needed) != needed)
      complain(destructor->getLocation(), Message::NarrowDestructor,
               {describe(owner), spelling(restrictionOf(*destructor)), spelling(needed)});
  }

  void checkCaptures(const CXXRecordDecl& closure) const {
    for (auto [capture, field] : llvm::zip(closure.captures(), closure.fields())) {
      SourceLocation location = capture.getLocation();
      if (capture.getCaptureKind() == LCK_This) {
        complain(location, Message::CaptureOfThis);
        complain(closure.getLocation(), Message::CopyMembers);
        continue;
      }
      const ValueDecl* variable = capture.capturesVariable() ? capture.getCapturedVar() : nullptr;
      std::string name = variable ? describe(*variable) : "'*this'";
      QualType type = field->getType();
      if (type->isReferenceType() && !asArray(type->getPointeeType())) {
        complain(location, Message::CaptureByReference, {name});
      } else if (variable && asArray(type)) {
        complain(location, Message::CaptureOfArrayByValue, {variable->getName().str()});
      } else if (std::optional<std::string> fault = findTypeFault(context_, type, TypeUse::Captured)) {
        complain(location, Message::CaptureOfUnsupportedType, {name, *fault});
        const CXXRecordDecl* record = type->getAsCXXRecordDecl();
        if (variable && (type->isPointerType() || (record && record->getName() == "vector")))
          complain(variable->getLocation(), Message::WrapInView);
      }
    }
  }

  void checkVariable(const VarDecl& variable) const {
    if (hasAnnotation(variable, kTileStaticAnnotation)) {
      if (std::optional<std::string> fault = findTypeFault(context_, variable.getType(), TypeUse::Stored))
        complain(variable.getLocation(), Message::MisusedTileStatic,
                 {describe(variable), "cannot have this type: " + *fault});
    } else if (!variable.hasLocalStorage()) {
      complain(variable.getLocation(), Message::StaticLocal, {describe(variable)});
    } else if (!variable.isImplicit()) {
      checkType(variable.getLocation(), describe(variable), variable.getType());
    }
  }

  /// Clang itself warns of implicit conversions, zero divisors and wide shifts.
  void warnOfSaturation(const CastExpr& conversion) const {
    const auto* implicit = dyn_cast<ImplicitCastExpr>(&conversion);
    if (implicit && !implicit->isPartOfExplicitCast())
      return;
    SourceLocation location = conversion.getExprLoc();
    std::optional<std::string> value = saturatedValue(context_, conversion);
    if (value && !context_.getDiagnostics().isIgnored(
                     diag::warn_impcast_literal_float_to_integer_out_of_range, location))
      complain(location, Message::SaturatedConstant, {quoted(context_, conversion.getType()), *value});
  }

  void warnOfSkippedConstructor(const VarDecl& variable) const {
    const CXXRecordDecl* record = variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record && hasAnnotation(variable, kTileStaticAnnotation) && !isInLibrary(*record) &&
        (record->hasNonTrivialDefaultConstructor() || record->hasNonTrivialDestructor()))
      complain(variable.getLocation(), Message::SkippedConstructor, {describe(variable)});
  }

  void checkStaticVariable(const Expr& use, const VarDecl& variable) const {
    if (hasAnnotation(variable, kTileStaticAnnotation) || variable.getDeclContext() == &function_)
      return;
    QualType type = variable.getType();
    const VarDecl* initialized = nullptr;
    bool isConstant = type.isConstantStorage(context_, /*ExcludeCtor=*/true, /*ExcludeDtor=*/false) &&
                      variable.getTLSKind() == VarDecl::TLS_None && variable.getAnyInitializer(initialized) &&
                      initialized->evaluateValue() != nullptr;
    bool isPlainData = (type->isArithmeticType() && !type.isVolatileQualified()) ||
                       !findTypeFault(context_, type, TypeUse::Stored);
    if (!isConstant || !isPlainData) {
      complain(use.getExprLoc(), Message::GlobalVariable, {describe(variable)});
      complain(variable.getLocation(), Message::DeclaredHere, {describe(variable)});
    }
  }

  /// Clang checks the calls of a function with both restrictions only if that side is needed.
  void checkCall(const Stmt& node, Restriction side) const {
    const FunctionDecl* callee = calleeOf(node);
    // A constexpr call may be in a constant expression, which is legal.
    if (callee == nullptr || callee->isConstexpr())
      return;
    Restriction available = callee->isReplaceableGlobalAllocationFunction() ? kCpu : restrictionOf(*callee);
    if ((available & side) == side)
      return;
    complain(
        cast<Expr>(node).getExprLoc(), Message::WrongSideCall,
        {describe(*callee), spelling(available), describe(function_), spelling(restrictionOf(function_))});
    if (callee->getLocation().isValid())
      complain(callee->getLocation(), Message::DeclaredHere, {describe(*callee)});
  }

  void checkIndirectCall(const CallExpr& call) const {
    const auto* method = dyn_cast_or_null<CXXMethodDecl>(call.getDirectCallee());
    if (method && method->isVirtual())
      complain(call.getExprLoc(), Message::IndirectCall, {"the virtual function " + describe(*method)});
    else if (!call.getDirectCallee() && !isa<CXXPseudoDestructorExpr>(call.getCallee()->IgnoreParens()))
      complain(call.getExprLoc(), Message::IndirectCall, {"through a function pointer"});
  }

  /// The debug functions are the library's only ones that take text.
  void excuseStringArguments(const CallExpr& call) {
    if (const FunctionDecl* callee = call.getDirectCallee();
        callee && (isInLibrary(*callee) || callee->getBuiltinID() != 0))
      for (const Expr* argument : call.arguments())
        llvm::erase(strayStrings_, argument->IgnoreParenImpCasts());
  }

  void checkNode(const Stmt& node) {
    for (auto [kind, message] : kForbiddenNodes)
      if (node.getStmtClass() == kind)
        complain(node.getBeginLoc(), message);
    if (node.getStmtClass() >= Stmt::firstOMPExecutableDirectiveConstant &&
        node.getStmtClass() <= Stmt::lastOMPExecutableDirectiveConstant)
      complain(node.getBeginLoc(), Message::OpenMpDirective);
    if (const auto* literal = dyn_cast<clang::StringLiteral>(&node))
      strayStrings_.push_back(literal);
    if (const auto* call = dyn_cast<CallExpr>(&node)) {
      checkIndirectCall(*call);
      excuseStringArguments(*call);
    }
    if (const auto* conversion = dyn_cast<CastExpr>(&node))
      checkCast(*conversion);
    if (const Expr* pointer = steppedPointer(node);
        pointer && pointer->getType()->getPointeeType()->isBooleanType())
      complain(cast<Expr>(node).getExprLoc(), Message::BoolPointerArithmetic);
  }

  void checkCast(const CastExpr& conversion) const {
    if (conversion.getCastKind() == CK_PointerToIntegral || conversion.getCastKind() == CK_IntegralToPointer)
      complain(conversion.getExprLoc(), Message::PointerIntegerCast);
    else if (isa<ExplicitCastExpr>(conversion) && !isa<CXXDynamicCastExpr>(conversion))
      checkType(conversion.getExprLoc(), "this cast", conversion.getType());
  }

  const FunctionDecl& function_;
  ASTContext& context_;
  std::vector<const Expr*> strayStrings_;
};

} // namespace

void checkAmpFunction(const FunctionDecl& function) {
  FunctionChecker checker(function);
  if (function.getASTContext().getLangOpts().CUDAIsDevice)
    checker.checkOnDevice();
  else
    checker.checkOnHost();
}

VarDecl* staticVariableNamedBy(Stmt& node) {
  ValueDecl* named = nullptr;
  if (auto* reference = dyn_cast<DeclRefExpr>(&node))
    named = reference->getDecl();
  else if (auto* member = dyn_cast<MemberExpr>(&node))
    named = member->getMemberDecl();
  auto* variable = dyn_cast_or_null<VarDecl>(named);
  if (variable == nullptr || variable->hasGlobalStorage())
    return variable;
  // A constant pointer needs no capture, so it is a way to reach a global.
  bool isAlias =
      variable->getType()->isPointerType() && cast<DeclRefExpr>(node).isNonOdrUse() == NOUR_Constant;
  const APValue* target = isAlias ? variable->evaluateValue() : nullptr;
  if (target == nullptr || !target->isLValue())
    return nullptr;
  return dyn_cast_or_null<VarDecl>(
      const_cast<ValueDecl*>(target->getLValueBase().dyn_cast<const ValueDecl*>()));
}

} // namespace reamp::compiler
