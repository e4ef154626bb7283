#include "compiler/frontend/common/edge_constants.h"

#include "compiler/frontend/common/evaluated_code.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// The operand's value if code generation would know it, whatever its side effects.
std::optional<APValue> knownValue(const ASTContext& context, const Expr* operand) {
  operand = operand->IgnoreParens();
  if (const auto* load = dyn_cast<ImplicitCastExpr>(operand);
      load && load->getCastKind() == CK_LValueToRValue)
    if (const auto* inner = dyn_cast<BinaryOperator>(load->getSubExpr()->IgnoreParens()))
      operand = inner;
  if (const auto* binary = dyn_cast<BinaryOperator>(operand))
    if (binary->isCommaOp() || binary->getOpcode() == BO_Assign)
      return knownValue(context, binary->getRHS());
  Expr::EvalResult result;
  if (operand->isValueDependent() || !operand->EvaluateAsRValue(result, context))
    return std::nullopt;
  return result.Val;
}

std::optional<llvm::APSInt> knownInteger(const ASTContext& context, const Expr* operand) {
  std::optional<APValue> value = knownValue(context, operand);
  return value && value->isInt() ? std::optional(value->getInt()) : std::nullopt;
}

std::optional<llvm::APInt> edgeValue(const ASTContext& context, const BinaryOperator& operation) {
  bool divides = operation.getOpcode() == BO_Div || operation.getOpcode() == BO_Rem;
  if (!(divides || operation.isShiftOp()) || !operation.getType()->isIntegerType())
    return std::nullopt;
  std::optional<llvm::APSInt> right = knownInteger(context, operation.getRHS());
  unsigned width = context.getIntWidth(operation.getType());
  if (!right || (divides ? !right->isAllOnes() : right->ult(width)))
    return std::nullopt;

  std::optional<llvm::APSInt> left = knownInteger(context, operation.getLHS());
  if (!left)
    return std::nullopt;
  if (!divides) {
    auto count = static_cast<unsigned>(right->urem(width));
    return operation.getOpcode() == BO_Shl ? *left << count : *left >> count;
  }
  if (left->isSigned() && left->isMinSignedValue())
    return operation.getOpcode() == BO_Div ? llvm::APInt(*left) : llvm::APInt::getZero(width);
  return std::nullopt;
}

std::optional<llvm::APSInt> edgeValue(const ASTContext& context, const CastExpr& cast) {
  if (cast.getCastKind() != CK_FloatingToIntegral)
    return std::nullopt;
  std::optional<APValue> value = knownValue(context, cast.getSubExpr());
  if (!value || !value->isFloat())
    return std::nullopt;
  // Out of range, APFloat saturates and takes NaN to zero, as Direct3D does.
  llvm::APSInt result(context.getIntWidth(cast.getType()),
                      cast.getType()->isUnsignedIntegerOrEnumerationType());
  bool isExact = false;
  auto status = value->getFloat().convertToInteger(result, llvm::APFloat::rmTowardZero, &isExact);
  return status == llvm::APFloat::opInvalidOp ? std::optional(result) : std::nullopt;
}

/// `effects, value`
Expr* valueAfter(ASTContext& context, Expr* effects, const llvm::APInt& value, QualType type) {
  SourceLocation place = effects->getExprLoc();
  return BinaryOperator::Create(context, effects, IntegerLiteral::Create(context, value, type, place),
                                BO_Comma, type, VK_PRValue, OK_Ordinary, place, FPOptionsOverride());
}

/// `(T){divisor}` goes through memory, so the division is left for run time, where it can be reported.
bool hideZeroDivisor(ASTContext& context, BinaryOperator& operation) {
  Expr* divisor = operation.getRHS();
  const bool divides = operation.getOpcode() == BO_Div || operation.getOpcode() == BO_Rem;
  const std::optional<llvm::APSInt> value = divides ? knownInteger(context, divisor) : std::nullopt;
  if (!value || !value->isZero())
    return false;
  const QualType type = divisor->getType();
  operation.setRHS(new (context) CompoundLiteralExpr(
      divisor->getExprLoc(), context.getTrivialTypeSourceInfo(type), type, VK_PRValue, divisor, false));
  return true;
}

/// Changes the node in place, since not every parent lets its children be replaced.
bool define(ASTContext& context, Stmt& node) {
  if (auto* operation = dyn_cast<BinaryOperator>(&node)) {
    if (hideZeroDivisor(context, *operation))
      return true;
    if (std::optional<llvm::APInt> value = edgeValue(context, *operation)) {
      operation->setOpcode(BO_Comma);
      operation->setRHS(valueAfter(context, operation->getRHS(), *value, operation->getType()));
      return true;
    }
  } else if (auto* cast = dyn_cast<CastExpr>(&node)) {
    if (std::optional<llvm::APSInt> value = edgeValue(context, *cast)) {
      cast->setCastKind(CK_NoOp);
      cast->setSubExpr(valueAfter(context, cast->getSubExpr(), *value, cast->getType()));
      return true;
    }
  }
  return false;
}

void forgetEvaluatedValues(DeclStmt& statement) {
  for (Decl* declaration : statement.decls())
    if (auto* variable = dyn_cast<VarDecl>(declaration);
        variable && variable->hasInit() && !variable->isConstexpr())
      variable->setInit(variable->getInit());
}

} // namespace

void defineEdgeConstants(ASTContext& context, const FunctionDecl& function) {
  bool changed = false;
  forEachEvaluatedNode(function, [&](Stmt& node) {
    changed |= define(context, node);
    if (auto* statement = dyn_cast<DeclStmt>(&node); statement && changed)
      forgetEvaluatedValues(*statement);
  });
}

std::optional<std::string> saturatedValue(const ASTContext& context, const CastExpr& cast) {
  std::optional<llvm::APSInt> value = edgeValue(context, cast);
  return value ? std::optional(llvm::toString(*value, 10)) : std::nullopt;
}

} // namespace reamp::compiler
