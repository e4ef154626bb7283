#include "compiler/targets/cpu/vectorizer.h"

#include "compiler/targets/cpu/kept_values.h"
#include "compiler/targets/cpu/struct_stores.h"
#include "compiler/targets/cpu/vector_memory.h"

using namespace llvm;

namespace reamp::compiler {
namespace {

using Kind = Statement::Kind;

class Vectorizer {
public:
  Vectorizer(Lanes& lanes, const Frame& frame, const Shapes& shapes)
      : lanes_(lanes), frame_(frame), divergence_(shapes.divergence()), values_(lanes, shapes) {}

  Value* emitFunction(Function& function, const Sequence& body, ArrayRef<Value*> arguments, Value* mask) {
    for (auto [parameter, argument] : zip(function.args(), arguments))
      values_.define(&parameter, argument);
    if (!function.getReturnType()->isVoidTy())
      result_ = lanes_.variable(lanes_.vectorOf(function.getReturnType()));
    BasicBlock* end = lanes_.newBlock("end");
    emitWithin({.resume = end, .arrival = end}, body, mask);
    lanes_.SetInsertPoint(end);
    return result_ ? lanes_.read(result_) : nullptr;
  }

private:
  /// An enclosing Block or Loop, the first side of a divergent If, or the function.
  struct Scope {
    const Statement* construct = nullptr;
    /// Where to go on when the lanes that are running have all jumped. Null if none can be waiting here.
    BasicBlock* resume = nullptr;
    BasicBlock* arrival = nullptr; ///< Where the lanes that jump to it go on.
    AllocaInst* arrived = nullptr; ///< Their mask. Null if that is always the mask that entered.
  };

  void emitWithin(const Scope& scope, const Sequence& sequence, Value* mask) {
    scopes_.push_back(scope);
    emitSequence(sequence, mask);
    scopes_.pop_back();
  }

  void emitSequence(const Sequence& sequence, Value* mask) {
    for (const Statement& statement : sequence) {
      switch (statement.kind) {
      case Kind::Code:
        emitCode(*statement.block, mask);
        break;
      case Kind::If:
        emitIf(statement, mask);
        break;
      case Kind::Block:
        mask = emitBlock(statement, mask);
        break;
      case Kind::Loop:
        emitLoop(statement, mask);
        break;
      default:
        emitJump(statement, mask);
      }
    }
  }

  /// The innermost place, outside `scopes_[depth]`, where lanes may be waiting.
  BasicBlock* resumeOutside(size_t depth) const {
    while (!scopes_[--depth].resume) {
    }
    return scopes_[depth].resume;
  }

  void emitIf(const Statement& choice, Value* mask) {
    Value* condition = cast<BranchInst>(choice.block->getTerminator())->getCondition();
    BasicBlock* otherwise = lanes_.newBlock("else");
    if (!divergence_.isDivergent(choice)) {
      BasicBlock* then = lanes_.newBlock("then");
      lanes_.CreateCondBr(values_.first(condition), then, otherwise);
      lanes_.SetInsertPoint(then);
      emitSequence(choice.body, mask);
      lanes_.SetInsertPoint(otherwise);
      return emitSequence(choice.otherwise, mask);
    }
    Value* taken = lanes_.both(mask, values_.vector(condition));
    skipIfEmpty(choice.body, taken, otherwise);
    emitWithin({.resume = otherwise}, choice.body, taken);
    lanes_.SetInsertPoint(otherwise);
    Value* notTaken = lanes_.CreateXor(taken, mask);
    skipIfEmpty(choice.otherwise, notTaken, resumeOutside(scopes_.size()));
    emitSequence(choice.otherwise, notTaken);
  }

  /// A lone jump does no harm without lanes, and costs less than the test.
  void skipIfEmpty(const Sequence& sequence, Value* mask, BasicBlock* past) {
    if (sequence.front().kind == Kind::Break || sequence.front().kind == Kind::Continue)
      return;
    BasicBlock* active = lanes_.newBlock("masked");
    lanes_.CreateCondBr(lanes_.any(mask), active, past);
    lanes_.SetInsertPoint(active);
  }

  Scope openScope(const Statement& construct) {
    Scope scope{.construct = &construct,
                .arrival = lanes_.newBlock(construct.kind == Kind::Loop ? "loop" : "label")};
    if (divergence_.losesThreads(construct))
      scope.arrived = lanes_.variable(lanes_.noLanes()->getType());
    if (divergence_.collectsThreads(construct))
      scope.resume = scope.arrival;
    if (scope.resume && scope.arrived) {
      IRBuilderBase::InsertPointGuard guard(lanes_);
      scope.resume = lanes_.newBlock("collect");
      lanes_.SetInsertPoint(scope.resume);
      lanes_.CreateCondBr(lanes_.any(lanes_.read(scope.arrived)), scope.arrival,
                          resumeOutside(scopes_.size()));
    }
    for (PHINode& phi : construct.block->phis())
      phis_[&phi] = lanes_.variable(values_.typeOf(&phi));
    return scope;
  }

  Value* emitBlock(const Statement& block, Value* mask) {
    Scope scope = openScope(block);
    if (scope.arrived)
      lanes_.CreateStore(lanes_.noLanes(), scope.arrived);
    for (PHINode& phi : block.block->phis())
      lanes_.CreateStore(Constant::getNullValue(values_.typeOf(&phi)), phis_.at(&phi));
    emitWithin(scope, block.body, mask);
    lanes_.SetInsertPoint(scope.arrival);
    return scope.arrived ? lanes_.read(scope.arrived) : mask;
  }

  void emitLoop(const Statement& loop, Value* mask) {
    Scope scope = openScope(loop);
    assignPhis(loop, nullptr);
    if (scope.arrived)
      lanes_.CreateStore(mask, scope.arrived);
    lanes_.CreateBr(scope.arrival);
    lanes_.SetInsertPoint(scope.arrival);
    if (scope.arrived) {
      mask = lanes_.read(scope.arrived);
      lanes_.CreateStore(lanes_.noLanes(), scope.arrived);
    }
    emitWithin(scope, loop.body, mask);
  }

  /// With a mask, the other lanes keep what they brought along another edge or in an earlier iteration.
  void assignPhis(const Statement& edge, Value* mask) {
    for (PHINode& phi : edge.block->phis()) {
      Value* incoming = phi.getIncomingValueForBlock(edge.from);
      AllocaInst* variable = phis_.at(&phi);
      Value* value =
          variable->getAllocatedType()->isVectorTy() ? values_.vector(incoming) : values_.first(incoming);
      lanes_.CreateStore(mask ? lanes_.CreateSelect(mask, value, lanes_.read(variable)) : value, variable);
    }
  }

  void emitJump(const Statement& jump, Value* mask) {
    // A scope that never loses some of its lanes is left by all of them, and has nothing to resume.
    size_t target = scopes_.size() - 1;
    size_t leftByAll = scopes_.size();
    for (; target > 0 && !(scopes_[target].construct && jumpsTo(jump, *scopes_[target].construct)); --target)
      if (scopes_[target].construct && !scopes_[target].arrived)
        leftByAll = target;
    const Scope& scope = scopes_[target];

    bool isPartial = divergence_.isPartial(jump);
    if (jump.kind != Kind::Return)
      assignPhis(jump, isPartial && divergence_.isDivergentJoin(jump.block) ? mask : nullptr);
    else if (result_)
      lanes_.CreateStore(values_.vector(jump.block->getTerminator()->getOperand(0)), result_);
    if (scope.arrived)
      lanes_.CreateStore(lanes_.CreateOr(lanes_.read(scope.arrived), mask), scope.arrived);
    lanes_.CreateBr(isPartial ? resumeOutside(leftByAll) : scope.arrival);
  }

  void emitCode(BasicBlock& block, Value* mask) {
    DenseMap<Instruction*, SmallVector<Instruction*>> structs;
    for (Instruction& instruction : block) {
      if (instruction.isTerminator())
        break;
      if (isAllLanes(mask) && storeWithStruct(instruction, structs))
        continue;
      Value* emitted = emitInstruction(instruction, mask);
      if (!instruction.getType()->isVoidTy())
        values_.define(&instruction, emitted);
    }
  }

  /// `structs` has the other members for each store that is known to belong to a whole struct.
  bool storeWithStruct(Instruction& store, DenseMap<Instruction*, SmallVector<Instruction*>>& structs) {
    const SmallVector<Instruction*> members =
        structs.contains(&store) ? structs.at(&store) : findStructStores(store, values_, frame_);
    for (Instruction* member : members)
      structs[member] = members;
    const std::optional<Access> first = members.empty() ? std::nullopt : Access::of(members.front());
    if (first && none_of(members, [&](Instruction* member) { return store.comesBefore(member); }))
      emitStructStore(values_, frame_, *first, interleaveMembers(members, values_));
    return first.has_value();
  }

  Value* emitInstruction(Instruction& instruction, Value* mask) {
    if (isa<PHINode>(instruction))
      return lanes_.read(phis_.at(&instruction));
    if (auto access = Access::of(&instruction))
      return emitVectorAccess(values_, frame_, *access, mask);
    switch (opOf(&instruction)) {
    case Op::GlobalId:
    case Op::LocalId:
      return frame_.threadIds[selectorOf(&instruction)];
    case Op::TileId:
      return frame_.tileIds[selectorOf(&instruction)];
    case Op::Argument:
      return emitArgumentLoad(lanes_, frame_.arguments, instruction.getType(), selectorOf(&instruction));
    case Op::Recall:
      return emitRecall(lanes_, frame_, frame_.kept[selectorOf(&instruction)]);
    case Op::Keep:
      emitKeep(values_, frame_, frame_.kept[selectorOf(&instruction)], instruction.getOperand(1), mask);
      return nullptr;
    case Op::Fence: // One worker makes all of a tile's accesses, and in AMP nothing else is ordered.
      if (frame_.kernel.image.isGrid())
        lanes_.CreateFence(AtomicOrdering::SequentiallyConsistent, selectorOf(&instruction) & FenceDevice
                                                                       ? SyncScope::System
                                                                       : SyncScope::SingleThread);
      return nullptr;
    default:
      auto* call = dyn_cast<CallInst>(&instruction);
      return call && !call->getCalledFunction()->isIntrinsic() ? emitCall(*call, mask)
                                                               : values_.compute(instruction, mask);
    }
  }

  Value* emitCall(CallInst& call, Value* mask) {
    SmallVector<Value*> arguments;
    for (Value* argument : call.args())
      arguments.push_back(values_.vector(argument));
    // A uniform result is taken from lane 0.
    arguments.push_back(divergence_.isVarying(&call) ? mask : lanes_.allLanes());
    return lanes_.CreateCall(frame_.vectorFunctions.at(call.getCalledFunction()), arguments);
  }

  Lanes& lanes_;
  const Frame& frame_;
  const Divergence& divergence_;
  LaneValues values_;
  std::vector<Scope> scopes_;
  DenseMap<const Instruction*, AllocaInst*> phis_;
  AllocaInst* result_ = nullptr;
};

} // namespace

Value* vectorize(Lanes& lanes, const Frame& frame, Function& function, ArrayRef<Value*> arguments,
                 Value* mask) {
  Sequence body = structureFunction(function);
  Shapes shapes(body, lanes.width, [&](const Value* value) { return seedShape(frame, value); });
  return Vectorizer(lanes, frame, shapes).emitFunction(function, body, arguments, mask);
}

} // namespace reamp::compiler
