#include "compiler/frontend/amp/property_operands.h"

#include "compiler/frontend/common/tokens.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// Whether the operator only reads that operand. Clang handles the other uses of a property itself.
bool readsOperand(const CXXOperatorCallExpr& call, unsigned position) {
  if (call.isAssignmentOp())
    return position == 1;
  if (call.getNumArgs() == 1)
    return llvm::is_contained({OO_Plus, OO_Minus, OO_Tilde, OO_Exclaim}, call.getOperator());
  return call.isInfixBinaryOp() && call.getOperator() != OO_PlusPlus && call.getOperator() != OO_MinusMinus;
}

class OperandWrapper {
public:
  OperandWrapper(ASTContext& context, const PropertyNames& names) : context_(context), names_(names) {}

  /// Only bodies change, since a signature must go on matching its other declarations.
  void wrapIn(FunctionDecl* function) const {
    std::vector<Stmt*> pending{function->doesThisDeclarationHaveABody() ? function->getBody() : nullptr};
    if (auto* constructor = dyn_cast<CXXConstructorDecl>(function))
      for (CXXCtorInitializer* initializer : constructor->inits())
        pending.push_back(initializer->getInit());
    while (!pending.empty()) {
      Stmt* node = pending.back();
      pending.pop_back();
      if (node == nullptr)
        continue;
      llvm::append_range(pending, node->children());
      if (auto* call = dyn_cast<CXXOperatorCallExpr>(node); call && call->isTypeDependent())
        for (unsigned position = 0; position < call->getNumArgs(); ++position)
          if (mayBeProperty(*call->getArg(position)) && readsOperand(*call, position))
            call->setArg(position, afterVoid(call->getArg(position)));
    }
  }

private:
  bool mayBeProperty(const Expr& operand) const {
    const auto* member = dyn_cast<CXXDependentScopeMemberExpr>(operand.IgnoreParens());
    return isa<MSPropertyRefExpr>(operand.IgnoreParens()) ||
           (member && names_.contains(member->getMember().getAsString()));
  }

  Expr* afterVoid(Expr* operand) const {
    SourceLocation place = operand->getBeginLoc();
    auto* nothing = new (context_) CXXScalarValueInitExpr(
        context_.VoidTy, context_.getTrivialTypeSourceInfo(context_.VoidTy, place), place);
    return BinaryOperator::Create(context_, nothing, operand, BO_Comma, context_.DependentTy, VK_PRValue,
                                  OK_Ordinary, place, FPOptionsOverride());
  }

  ASTContext& context_;
  const PropertyNames& names_;
};

} // namespace

void findPropertyNames(const TokenEditor& tokens, PropertyNames& names) {
  for (size_t position = 0; position < tokens.size(); ++position) {
    if (tokens[position].isNot(tok::kw___declspec) || !tokens.isWord(position + 2, "property"))
      continue;
    while (!tokens[position].isOneOf(tok::semi, tok::eof))
      ++position;
    if (tokens[position - 1].is(tok::identifier))
      names.insert(tokens[position - 1].getIdentifierInfo()->getName());
  }
}

void wrapPropertyOperands(FunctionDecl& pattern, const PropertyNames& names) {
  OperandWrapper(pattern.getASTContext(), names).wrapIn(&pattern);
}

} // namespace reamp::compiler
