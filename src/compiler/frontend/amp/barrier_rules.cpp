#include "compiler/frontend/amp/barrier_rules.h"

#include "compiler/frontend/amp/restriction.h"
#include "compiler/frontend/common/report.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Sema/Sema.h>

#include <map>
#include <set>

namespace reamp::compiler {
namespace {

using namespace clang;

/// The variables whose values depend on the thread's place in its tile. Code that cannot be reached has none.
using Varying = std::set<const ValueDecl*>;

/// Beyond these, the search ends without a finding.
constexpr unsigned kMaxSteps = 2'000'000;
constexpr unsigned kMaxDepth = 600;

bool isLibraryClass(const CXXRecordDecl* record, StringRef name) {
  return record && record->getIdentifier() && record->getName() == name && isInLibrary(*record);
}

/// Only these vary as a whole. Of any other class, one member may vary and the next be uniform.
bool isFollowed(QualType type) {
  type = type.getNonReferenceType();
  return type->isArithmeticType() || type->isEnumeralType() ||
         isLibraryClass(type->getAsCXXRecordDecl(), "index");
}

/// Null unless the expression names a variable of the thread's own.
const ValueDecl* variableOf(const Expr* expression) {
  const auto* reference = dyn_cast<DeclRefExpr>(expression->IgnoreParenImpCasts());
  const auto* variable = reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
  return variable && variable->hasLocalStorage() && !variable->getType()->isReferenceType() ? variable
                                                                                            : nullptr;
}

struct Search {
  Sema& sema;
  unsigned steps = 0;
  unsigned depth = 0;
  Varying captured{}; ///< The variables that varied when a lambda captured them.
  std::set<const Expr*> reported{};
  /// Whether the result varies, by function, varying parameters, and whether the call is divergent.
  std::map<std::tuple<const FunctionDecl*, Varying, bool>, bool> results{};
};

/// Walks one function in the order that it runs. Each visit tells whether the node's value varies.
class FunctionWalk {
public:
  FunctionWalk(Search& search, FunctionDecl& function, Varying parameters, const Expr* callersCondition)
      : search_(search), function_(function), varying_(std::move(parameters)),
        callersCondition_(callersCondition) {}

  bool run() {
    frames_.push_back({Frame::Function});
    visit(function_.getBody());
    return resultVaries_;
  }

private:
  /// A construct that is being run. Under a `condition`, only some of the threads are in it.
  struct Frame {
    enum Kind { Function, Loop, LoopBody, Switch, Branch } kind;
    const Expr* condition = nullptr;
    Varying atExit{};
  };

  const Expr* conditionWithin(size_t firstFrame) const {
    for (size_t i = frames_.size(); i-- > firstFrame;)
      if (frames_[i].condition != nullptr)
        return frames_[i].condition;
    return nullptr;
  }

  const Expr* divergence() const {
    const Expr* condition = conditionWithin(0);
    return condition != nullptr ? condition : callersCondition_;
  }

  void leaveFrame() {
    varying_.merge(frames_.back().atExit);
    frames_.pop_back();
  }

  bool visit(const Stmt* node) {
    if (node == nullptr || ++search_.steps > kMaxSteps)
      return false;
    if (search_.depth == kMaxDepth) {
      search_.steps = kMaxSteps;
      return false;
    }
    ++search_.depth;
    const auto* expression = dyn_cast<Expr>(node);
    bool varies = false;
    if (expression != nullptr)
      varies = visitExpression(*expression) && isFollowed(expression->getType());
    else
      visitStatement(*node);
    --search_.depth;
    return varies;
  }

  bool visitChildren(const Stmt& node) {
    bool varies = false;
    for (const Stmt* child : node.children())
      varies |= visit(child);
    return varies;
  }

  void visitStatement(const Stmt& node) {
    if (const auto* branch = dyn_cast<IfStmt>(&node)) {
      visit(branch->getInit());
      visit(branch->getConditionVariableDeclStmt());
      visitBranch(branch->getCond(), branch->getThen(), branch->getElse());
    } else if (const auto* counted = dyn_cast<ForStmt>(&node)) {
      visit(counted->getInit());
      visitLoop(counted->getConditionVariableDeclStmt(), counted->getCond(), counted->getBody(),
                counted->getInc());
    } else if (const auto* plain = dyn_cast<WhileStmt>(&node)) {
      visitLoop(plain->getConditionVariableDeclStmt(), plain->getCond(), plain->getBody(), nullptr);
    } else if (const auto* once = dyn_cast<DoStmt>(&node)) {
      visitLoop(nullptr, nullptr, once->getBody(), nullptr, once->getCond());
    } else if (const auto* range = dyn_cast<CXXForRangeStmt>(&node)) {
      visitLoop(nullptr, nullptr, range->getBody(), nullptr);
    } else if (const auto* choice = dyn_cast<SwitchStmt>(&node)) {
      visitSwitch(*choice);
    } else if (const auto* label = dyn_cast<SwitchCase>(&node)) {
      varying_.insert(atSwitch_.begin(), atSwitch_.end());
      visit(label->getSubStmt());
    } else if (const auto* exit = dyn_cast<ReturnStmt>(&node)) {
      resultVaries_ |= visit(exit->getRetValue()) || conditionWithin(1) != nullptr;
      jumpOutOf({Frame::Function});
    } else if (isa<BreakStmt>(node)) {
      jumpOutOf({Frame::Loop, Frame::Switch});
    } else if (isa<ContinueStmt>(node)) {
      jumpOutOf({Frame::LoopBody});
    } else if (const auto* declarations = dyn_cast<DeclStmt>(&node)) {
      for (const Decl* declaration : declarations->decls())
        if (const auto* variable = dyn_cast<VarDecl>(declaration))
          set(variable, visitArgument(variable->getInit(), variable->getType()));
    } else {
      visitChildren(node);
    }
  }

  bool visitBranch(const Expr* condition, const Stmt* ifTrue, const Stmt* ifFalse) {
    if (bool value = false; condition && !condition->isValueDependent() &&
                            condition->EvaluateAsBooleanCondition(value, search_.sema.Context))
      return visit(value ? ifTrue : ifFalse);
    bool varies = visit(condition);
    frames_.push_back({Frame::Branch, varies ? condition : nullptr});
    Varying other = varying_;
    varies |= visit(ifTrue);
    std::swap(varying_, other);
    varies |= visit(ifFalse);
    varying_.merge(other);
    leaveFrame();
    return varies;
  }

  void visitLoop(const Stmt* variable, const Expr* before, const Stmt* body, const Expr* step,
                 const Expr* after = nullptr) {
    size_t loop = frames_.size();
    frames_.push_back({Frame::Loop});
    auto test = [&](const Expr* condition) {
      if (visit(condition))
        frames_[loop].condition = condition;
      if (condition != nullptr)
        frames_[loop].atExit.insert(varying_.begin(), varying_.end());
    };
    bool neverRepeats = after != nullptr && !after->isValueDependent() &&
                        after->isEvaluatable(search_.sema.Context) && !isTrue(*after);
    for (bool hasChanged = true; hasChanged;) {
      Varying atStart = varying_;
      bool wasDivergent = conditionWithin(0) != nullptr;
      visit(variable);
      test(before);
      frames_.push_back({Frame::LoopBody});
      visit(body);
      leaveFrame();
      visit(step);
      test(after);
      varying_.insert(atStart.begin(), atStart.end());
      hasChanged = !neverRepeats && (varying_ != atStart || wasDivergent != (conditionWithin(0) != nullptr));
    }
    if (before != nullptr || after != nullptr)
      varying_.clear();
    leaveFrame();
  }

  bool isTrue(const Expr& constant) const {
    bool value = true;
    constant.EvaluateAsBooleanCondition(value, search_.sema.Context);
    return value;
  }

  void visitSwitch(const SwitchStmt& choice) {
    visit(choice.getInit());
    visit(choice.getConditionVariableDeclStmt());
    const Expr* condition = visit(choice.getCond()) ? choice.getCond() : nullptr;
    frames_.push_back({Frame::Switch, condition});
    Varying outer = std::exchange(atSwitch_, varying_);
    visit(choice.getBody());
    atSwitch_ = std::move(outer);
    leaveFrame();
  }

  /// If only some threads jump, the rest of what they leave is divergent.
  void jumpOutOf(std::initializer_list<Frame::Kind> kinds) {
    size_t target = frames_.size() - 1;
    while (target > 0 && !llvm::is_contained(kinds, frames_[target].kind))
      --target;
    if (const Expr* condition = conditionWithin(target + 1))
      frames_[target].condition = condition;
    frames_[target].atExit.merge(varying_);
    varying_.clear();
  }

  void set(const ValueDecl* variable, bool varies) {
    if (varies && isFollowed(variable->getType()) && !aliased_.contains(variable))
      varying_.insert(variable);
    else
      varying_.erase(variable);
  }

  /// What may be written through a pointer or a reference is memory from here on.
  void markAliased(const Expr& place) {
    if (const ValueDecl* variable = variableOf(&place)) {
      aliased_.insert(variable);
      varying_.erase(variable);
    }
  }

  bool visitArgument(const Expr* argument, QualType parameter) {
    bool varies = visit(argument);
    if (argument == nullptr || !parameter->isReferenceType() ||
        parameter->getPointeeType().isConstQualified())
      return varies;
    markAliased(*argument);
    return false;
  }

  bool assign(const Expr& place, bool varies) {
    if (const ValueDecl* variable = variableOf(&place)) {
      set(variable, varies || conditionWithin(0) != nullptr);
    } else if (const auto* component = dyn_cast<CXXOperatorCallExpr>(place.IgnoreParenImpCasts());
               component && !varies) {
      varying_.erase(variableOf(component->getArg(0)));
    }
    return varies;
  }

  bool visitExpression(const Expr& node) {
    if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr, ConstantExpr>(node))
      return false;
    if (const auto* reference = dyn_cast<DeclRefExpr>(&node))
      return (reference->refersToEnclosingVariableOrCapture() ? search_.captured : varying_)
          .contains(reference->getDecl());
    if (const auto* member = dyn_cast<MemberExpr>(&node)) {
      visit(member->getBase());
      const auto* field = dyn_cast<FieldDecl>(member->getMemberDecl());
      return field && isLibraryClass(dyn_cast<CXXRecordDecl>(field->getParent()), "tiled_index") &&
             (field->getName() == "local" || field->getName() == "global");
    }
    if (const auto* choice = dyn_cast<ConditionalOperator>(&node))
      return visitBranch(choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr());
    if (const auto* binary = dyn_cast<BinaryOperator>(&node))
      return visitBinary(*binary);
    if (const auto* unary = dyn_cast<UnaryOperator>(&node)) {
      bool varies = visit(unary->getSubExpr());
      if (unary->getOpcode() == UO_AddrOf)
        markAliased(*unary->getSubExpr());
      return unary->isIncrementDecrementOp() ? assign(*unary->getSubExpr(), varies) : varies;
    }
    if (const auto* lambda = dyn_cast<LambdaExpr>(&node)) {
      for (const LambdaCapture& capture : lambda->captures())
        if (capture.capturesVariable() && !lambda->isMutable() && varying_.contains(capture.getCapturedVar()))
          search_.captured.insert(capture.getCapturedVar());
      return false;
    }
    if (const auto* call = dyn_cast<CallExpr>(&node); call && call->getDirectCallee())
      return visitCall(*call);
    if (const auto* construction = dyn_cast<CXXConstructExpr>(&node)) {
      size_t count = llvm::count_if(construction->arguments(), [&](const Expr* part) { return visit(part); });
      return count != 0 && count == construction->getNumArgs();
    }
    if (const auto* property = dyn_cast<PseudoObjectExpr>(&node))
      return visit(property->getResultExpr());
    return visitChildren(node) && !isa<ArraySubscriptExpr>(node);
  }

  bool visitBinary(const BinaryOperator& binary) {
    if (binary.isLogicalOp())
      return visitBranch(binary.getLHS(), binary.getOpcode() == BO_LAnd ? binary.getRHS() : nullptr,
                         binary.getOpcode() == BO_LOr ? binary.getRHS() : nullptr);
    bool left = visit(binary.getLHS()) && binary.getOpcode() != BO_Assign && !binary.isCommaOp();
    bool varies = visit(binary.getRHS()) || left;
    return binary.isAssignmentOp() ? assign(*binary.getLHS(), varies) : varies;
  }

  bool visitCall(const CallExpr& call) {
    auto* callee = const_cast<FunctionDecl*>(call.getDirectCallee());
    const auto* method = dyn_cast<CXXMethodDecl>(callee);
    ArrayRef<const Expr*> arguments(call.getArgs(), call.getNumArgs());
    const Expr* object = nullptr;
    if (const auto* member = dyn_cast<CXXMemberCallExpr>(&call))
      object = member->getImplicitObjectArgument();
    else if (isa<CXXOperatorCallExpr>(call) && method && !method->isExplicitObjectMemberFunction())
      object = arguments.consume_front();

    bool objectVaries = object && visit(object->IgnoreParenBaseCasts());
    Varying parameters;
    FunctionDecl* definition = callee->isDefined() ? callee->getDefinition() : callee;
    for (auto [argument, parameter] : llvm::zip(arguments, definition->parameters()))
      if (visitArgument(argument, parameter->getType()))
        parameters.insert(parameter);

    bool startsKernel = method && method->getParent()->getName() == "kernel_thread";
    if (!isInLibrary(*callee) || startsKernel)
      return enter(*definition, std::move(parameters));
    const CXXRecordDecl* owner = method ? method->getParent() : nullptr;
    if (isLibraryClass(owner, "tile_barrier") && callee->getIdentifier())
      reportIfDivergent(call);
    if (isLibraryClass(owner, "tiled_index") && isa<CXXConversionDecl>(callee))
      return true;
    bool varies = objectVaries || !parameters.empty();
    if (const auto* operation = dyn_cast<CXXOperatorCallExpr>(&call);
        operation && operation->isAssignmentOp())
      return assign(*call.getArg(0), operation->getOperator() == OO_Equal ? !parameters.empty() : varies);
    // A container's element and an atomic function's result come from memory.
    bool isPure =
        owner == nullptr || llvm::is_contained({"index", "extent", "coordinates"}, owner->getName());
    return varies && isPure && llvm::none_of(arguments, [](const Expr* argument) {
             return argument->getType()->isPointerType();
           });
  }

  bool enter(FunctionDecl& callee, Varying parameters) {
    if (!callee.doesThisDeclarationHaveABody() || !restrictionOf(callee).amp)
      return false;
    auto [known, isNew] = search_.results.try_emplace({&callee, parameters, divergence() != nullptr});
    if (isNew)
      known->second = FunctionWalk(search_, callee, std::move(parameters), divergence()).run();
    return known->second;
  }

  void reportIfDivergent(const CallExpr& barrier) {
    const Expr* condition = divergence();
    if (condition == nullptr || search_.steps > kMaxSteps || !search_.reported.insert(&barrier).second)
      return;
    Sema::ContextRAII inFunction(search_.sema, &function_);
    DiagnosticsEngine& engine = search_.sema.getDiagnostics();
    if (report(engine, barrier.getExprLoc(), Message::DivergentBarrier))
      report(engine, condition->getExprLoc(), Message::DivergentCondition);
  }

  Search& search_;
  FunctionDecl& function_;
  Varying varying_;
  Varying atSwitch_;
  Varying aliased_;
  const Expr* callersCondition_;
  std::vector<Frame> frames_;
  bool resultVaries_ = false;
};

} // namespace

void checkBarriers(Sema& sema, FunctionDecl& kernelEntry) {
  Search search{sema};
  FunctionWalk(search, kernelEntry, {}, nullptr).run();
}

} // namespace reamp::compiler
