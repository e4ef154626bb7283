#include "compiler/frontend/amp/function_rules.h"

#include "compiler/frontend/amp/restriction.h"
#include "compiler/frontend/amp/type_rules.h"
#include "compiler/frontend/common/edge_constants.h"
#include "compiler/frontend/common/evaluated_code.h"
#include "compiler/frontend/common/report.h"

#include <clang/AST/ASTContext.h>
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

void forEachVariable(const Stmt& node, llvm::function_ref<void(const VarDecl&)> visit) {
  if (const auto* statement = dyn_cast<DeclStmt>(&node))
    for (const Decl* declaration : statement->decls())
      if (const auto* variable = dyn_cast<VarDecl>(declaration))
        visit(*variable);
}

void warnOfCast(ASTContext& context, const CastExpr& conversion) {
  // Clang itself warns of implicit conversions, zero divisors and wide shifts.
  const auto* implicit = dyn_cast<ImplicitCastExpr>(&conversion);
  if ((implicit && !implicit->isPartOfExplicitCast()) || conversion.containsErrors())
    return;
  SourceLocation location = conversion.getExprLoc();
  std::optional<std::string> value = saturatedValue(context, conversion);
  if (value &&
      !context.getDiagnostics().isIgnored(diag::warn_impcast_literal_float_to_integer_out_of_range, location))
    report(context.getDiagnostics(), location, Message::SaturatedConstant,
           {quoted(context, conversion.getType()), *value});

  const auto* written = dyn_cast<ExplicitCastExpr>(&conversion);
  QualType to = written ? written->getTypeAsWritten()->getPointeeType() : QualType();
  if (to.isNull() || to.isConstQualified())
    return;
  QualType from = written->getSubExprAsWritten()->getType();
  if (!written->getTypeAsWritten()->isReferenceType())
    from = from->isArrayType() ? context.getBaseElementType(from) : from->getPointeeType();
  if (!from.isNull() && from.isConstQualified())
    report(context.getDiagnostics(), location, Message::CastsAwayConst);
}

void warnOfSkippedConstructor(const VarDecl& variable) {
  const CXXRecordDecl* record = variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record && record->hasDefinition() && hasAnnotation(variable, kTileStaticAnnotation) &&
      !isInLibrary(*record) &&
      (record->hasNonTrivialDefaultConstructor() || record->hasNonTrivialDestructor()))
    report(variable.getASTContext().getDiagnostics(), variable.getLocation(), Message::SkippedConstructor,
           {describe(variable)});
}

class BodyChecker {
public:
  BodyChecker(const FunctionDecl& function, const TypeRules& types)
      : function_(function), context_(function.getASTContext()), types_(types) {}

  void run() {
    forEachEvaluatedNode(function_, [&](Stmt& node) {
      checkNode(node);
      checkLiteral(node);
      forEachVariable(node, [&](const VarDecl& variable) { checkVariable(variable); });
      if (const VarDecl* variable = staticVariableNamedBy(node))
        checkStaticVariable(cast<Expr>(node), *variable, /*needsAddress=*/false);
      if (auto* address = dyn_cast<UnaryOperator>(&node); address && address->getOpcode() == UO_AddrOf)
        if (const VarDecl* variable = staticVariableNamedBy(*address->getSubExpr()->IgnoreParens()))
          checkStaticVariable(*address, *variable, /*needsAddress=*/true);
    });
    for (const Expr* literal : strayStrings_)
      complain(literal->getExprLoc(), Message::StringLiteral);
  }

private:
  SourceLocation validOr(SourceLocation location) const {
    return location.isValid() ? location : function_.getLocation();
  }

  void complain(SourceLocation location, Message message, MessageArguments arguments = {}) const {
    report(context_.getDiagnostics(), validOr(location), message, arguments);
  }

  bool checkType(SourceLocation location, const std::string& subject, QualType type) const {
    return types_.check(validOr(location), Message::UnsupportedType, subject, type, TypeUse::Local);
  }

  void checkVariable(const VarDecl& variable) const {
    SourceLocation location = variable.getLocation();
    if (hasAnnotation(variable, kTileStaticAnnotation)) {
      std::optional<std::string> fault = types_.findFault(variable.getType(), TypeUse::Stored);
      if (checkType(location, describe(variable), variable.getType()) && fault)
        complain(location, Message::MisusedTileStatic,
                 {describe(variable), "cannot have this type: " + *fault});
    } else if (!variable.hasLocalStorage()) {
      complain(location, Message::StaticLocal, {describe(variable)});
    } else if (!variable.isImplicit()) {
      checkType(location, describe(variable), variable.getType());
    }
  }

  void checkStaticVariable(const Expr& use, const VarDecl& variable, bool needsAddress) const {
    if (hasAnnotation(variable, kTileStaticAnnotation) || variable.getDeclContext() == &function_ ||
        variable.isInvalidDecl())
      return;
    QualType type = variable.getType();
    const VarDecl* initialized = nullptr;
    const Expr* value = variable.getAnyInitializer(initialized);
    bool isConstant = type.isConstantStorage(context_, /*ExcludeCtor=*/true, /*ExcludeDtor=*/false) &&
                      variable.getTLSKind() == VarDecl::TLS_None && value && !value->isValueDependent() &&
                      initialized->evaluateValue() != nullptr;
    bool isPlainData = type->isArithmeticType() && !type.isVolatileQualified()
                           ? !needsAddress
                           : !types_.findFault(type, TypeUse::Stored);
    if (!isConstant || !isPlainData) {
      complain(use.getExprLoc(), Message::GlobalVariable, {describe(variable)});
      complain(variable.getLocation(), Message::DeclaredHere, {describe(variable)});
    }
  }

  /// A literal is judged by its value, not by its type.
  void checkLiteral(const Stmt& node) const {
    if (const auto* integer = dyn_cast<IntegerLiteral>(&node)) {
      if (integer->getValue().getActiveBits() > 32 && types_.findFault(integer->getType(), TypeUse::Local))
        types_.requireAllIntegers(integer->getLocation(), Message::IntegerTooLarge);
    } else if (const auto* real = dyn_cast<FloatingLiteral>(&node); real && real->getValue().isInfinity()) {
      complain(real->getLocation(), Message::FloatTooLarge, {quoted(context_, real->getType())});
    }
  }

  void checkIndirectCall(const CallExpr& call) const {
    const auto* method = dyn_cast_or_null<CXXMethodDecl>(call.getDirectCallee());
    // Where a lambda cannot be called, Clang falls back on its conversion to a function pointer.
    const auto* conversion = dyn_cast<CXXMemberCallExpr>(call.getCallee()->IgnoreImplicit());
    const CXXRecordDecl* closure = conversion ? conversion->getRecordDecl() : nullptr;
    if (closure && closure->isLambda() && isa_and_nonnull<CXXConversionDecl>(conversion->getMethodDecl()))
      complain(call.getExprLoc(), Message::WrongSideCall,
               {describe(*closure), spelling(kCpu), describe(function_), spelling(restrictionOf(function_))});
    else if (method && method->isVirtual())
      complain(call.getExprLoc(), Message::IndirectCall, {"the virtual function " + describe(*method)});
    else if (!call.getDirectCallee() && !call.containsErrors() && !call.isTypeDependent() &&
             !isa<CXXPseudoDestructorExpr>(call.getCallee()->IgnoreParens()))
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
      types_.requireAllIntegers(cast<Expr>(node).getExprLoc(), Message::BoolPointerArithmetic);
    if (isa<CXXTemporaryObjectExpr, CXXScalarValueInitExpr>(node) && !asArray(cast<Expr>(node).getType()))
      checkType(cast<Expr>(node).getExprLoc(), "this temporary", cast<Expr>(node).getType());
  }

  void checkCast(const CastExpr& conversion) const {
    if (conversion.getCastKind() == CK_PointerToIntegral ||
        conversion.getCastKind() == CK_IntegralToPointer ||
        (conversion.getCastKind() == CK_LValueBitCast &&
         conversion.getType()->isPointerType() != conversion.getSubExpr()->getType()->isPointerType()))
      complain(conversion.getExprLoc(), Message::PointerIntegerCast);
    else if (isa<ExplicitCastExpr>(conversion) && !isa<CXXDynamicCastExpr>(conversion))
      checkType(conversion.getExprLoc(), "this cast", conversion.getType());
  }

  const FunctionDecl& function_;
  ASTContext& context_;
  const TypeRules& types_;
  std::vector<const Expr*> strayStrings_;
};

} // namespace

void checkAmpBody(const FunctionDecl& function, const TypeRules& types) {
  BodyChecker(function, types).run();
}

void warnOfAmpBody(const FunctionDecl& function) {
  forEachEvaluatedNode(function, [&](Stmt& node) {
    if (const auto* conversion = dyn_cast<CastExpr>(&node))
      warnOfCast(function.getASTContext(), *conversion);
    forEachVariable(node, warnOfSkippedConstructor);
  });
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
