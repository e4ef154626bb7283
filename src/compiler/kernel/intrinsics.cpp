#include "compiler/kernel/intrinsics.h"

#include "image/check_sites.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr StringLiteral kPrefix = "reamp.";

constexpr StringLiteral kOpNames[] = {"",       "global_id", "local_id", "tile_id", "argument",
                                      "load",   "store",     "atomic",   "barrier", "fence",
                                      "native", "keep",      "recall",   "warp"};

enum AccessOperand {
  RootOperand,
  IndexOperand,
  LimitOperand,
  ScaleOperand,
  DisplacementOperand,
  ValueOperand
};

MemoryEffects effectsOf(Op op) {
  switch (op) {
  case Op::Load:
  case Op::Recall:
    return MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref);
  case Op::Store:
  case Op::Keep:
    return MemoryEffects::inaccessibleMemOnly();
  case Op::Atomic:
  case Op::Barrier:
  case Op::Fence:
  case Op::Warp:
    return MemoryEffects::unknown();
  default:
    return MemoryEffects::none();
  }
}

unsigned constantOperand(const Value* call, unsigned position) {
  return cast<ConstantInt>(cast<CallInst>(call)->getArgOperand(position))->getZExtValue();
}

using Rmw = AtomicRMWInst;
// By AtomicKind.
constexpr Rmw::BinOp kRmwOperations[] = {Rmw::Add,  Rmw::And,      Rmw::Or,      Rmw::Xor,  Rmw::Min,
                                         Rmw::Max,  Rmw::UMin,     Rmw::UMax,    Rmw::Xchg, Rmw::BAD_BINOP,
                                         Rmw::FAdd, Rmw::UIncWrap, Rmw::UDecWrap};

Rmw::BinOp rmwOperation(AtomicKind kind) {
  return kRmwOperations[static_cast<unsigned>(kind)];
}

} // namespace

unsigned helperNumber(const Value* value, ArrayRef<StringLiteral> stems) {
  const auto* call = dyn_cast<CallInst>(value);
  const Function* callee = call ? call->getCalledFunction() : nullptr;
  StringRef name = callee ? callee->getName() : "";
  if (!name.consume_front(kPrefix))
    return 0;
  const auto* found = llvm::find(stems, name.split('.').first);
  return found == stems.end() ? 0 : found - stems.begin();
}

Op opOf(const Value* value) {
  return static_cast<Op>(helperNumber(value, kOpNames));
}

unsigned selectorOf(const Value* op) {
  return constantOperand(op, 0);
}

Function* declareHelper(Module& module, StringRef stem, Type* result, ArrayRef<Value*> arguments,
                        MemoryEffects effects) {
  SmallVector<Type*> parameters;
  SmallString<64> name{kPrefix, stem};
  raw_svector_ostream stream(name);
  stream << '.' << *result;
  for (Value* argument : arguments) {
    parameters.push_back(argument->getType());
    if (!argument->getType()->isIntegerTy(32))
      stream << '.' << parameters.size() << *argument->getType();
  }
  if (Function* known = module.getFunction(name))
    return known;

  auto* function =
      Function::Create(FunctionType::get(result, parameters, false), Function::ExternalLinkage, name, module);
  function->setDoesNotThrow();
  function->setWillReturn();
  function->setMemoryEffects(effects);
  if (effects.doesNotAccessMemory())
    function->setSpeculatable();
  return function;
}

CallInst* emitOp(IRBuilderBase& builder, Op op, Type* result, unsigned selector, ArrayRef<Value*> operands) {
  SmallVector<Value*, 8> arguments{builder.getInt32(selector)};
  arguments.append(operands.begin(), operands.end());
  Function* callee = declareHelper(*builder.GetInsertBlock()->getModule(),
                                   kOpNames[static_cast<unsigned>(op)], result, arguments, effectsOf(op));
  if (op == Op::Barrier || op == Op::Warp)
    callee->setConvergent();
  return builder.CreateCall(callee, arguments);
}

void emitWarpSync(IRBuilderBase& builder) {
  Value* none = builder.getInt32(0);
  emitOp(builder, Op::Warp, none->getType(), image::Site::Sync, {none, none, none});
}

std::vector<CallInst*> findOps(Function& function, std::initializer_list<Op> ops) {
  std::vector<CallInst*> found;
  for (Instruction& instruction : instructions(function))
    if (is_contained(ops, opOf(&instruction)))
      found.push_back(cast<CallInst>(&instruction));
  return found;
}

std::optional<Access> Access::of(const Value* value) {
  Op op = opOf(value);
  if (op != Op::Load && op != Op::Store && op != Op::Atomic)
    return std::nullopt;
  const auto* call = cast<CallInst>(value);
  Access access{.op = op,
                .type = call->getType(),
                .root = constantOperand(call, RootOperand),
                .index = call->getArgOperand(IndexOperand),
                .limit = call->getArgOperand(LimitOperand),
                .scale = constantOperand(call, ScaleOperand),
                .displacement = constantOperand(call, DisplacementOperand),
                .isInvariant = call->doesNotAccessMemory()};
  if (access.limit->getType()->isIntegerTy(1))
    access.limit = nullptr;
  if (op != Op::Load) {
    access.value = call->getArgOperand(ValueOperand);
    access.type = access.value->getType();
  }
  if (op == Op::Atomic) {
    access.atomic = static_cast<AtomicKind>(constantOperand(call, ValueOperand + 1));
    access.expected = call->getArgOperand(ValueOperand + 2);
  }
  return access;
}

CallInst* Access::emit(IRBuilderBase& builder) const {
  SmallVector<Value*, 8> operands{index, limit ? limit : builder.getFalse(), builder.getInt32(scale),
                                  builder.getInt32(displacement)};
  if (op != Op::Load)
    operands.push_back(value);
  if (op == Op::Atomic)
    operands.append({builder.getInt32(static_cast<unsigned>(atomic)),
                     expected ? expected : Constant::getNullValue(type)});
  CallInst* call = emitOp(builder, op, op == Op::Store ? builder.getVoidTy() : type, root, operands);
  if (isInvariant)
    call->setDoesNotAccessMemory();
  return call;
}

void Access::setPlace(CallInst& access, Value* index, unsigned displacement) {
  access.setArgOperand(IndexOperand, index);
  access.setArgOperand(DisplacementOperand,
                       ConstantInt::get(Type::getInt32Ty(access.getContext()), displacement));
}

void forEachAccess(Function& function, function_ref<void(CallInst&, const Access&)> visit) {
  for (CallInst* call : findOps(function, {Op::Load, Op::Store, Op::Atomic}))
    if (auto access = Access::of(call))
      visit(*call, *access);
}

Value* emitAsWords(IRBuilderBase& builder, const Access& access) {
  Type* wide = builder.getInt64Ty();
  Access low = access;
  low.type = builder.getInt32Ty();
  Access high = low;
  high.displacement += 4;
  if (access.op == Op::Store) {
    Value* bits = builder.CreateBitCast(access.value, wide);
    low.value = builder.CreateTrunc(bits, low.type);
    high.value = builder.CreateTrunc(builder.CreateLShr(bits, 32), low.type);
  }
  Value* lowWord = low.emit(builder);
  Value* highWord = high.emit(builder);
  if (access.op == Op::Store)
    return nullptr;
  Value* shifted = builder.CreateShl(builder.CreateZExt(highWord, wide), 32);
  return builder.CreateBitCast(builder.CreateOr(shifted, builder.CreateZExt(lowWord, wide)), access.type);
}

std::optional<AtomicKind> atomicKindOf(AtomicRMWInst::BinOp operation) {
  const auto* found = llvm::find(kRmwOperations, operation);
  return found == std::end(kRmwOperations) ? std::nullopt
                                           : std::optional(static_cast<AtomicKind>(found - kRmwOperations));
}

Value* emitUpdate(IRBuilderBase& builder, const Access& access, Value* old) {
  return access.atomic == AtomicKind::CompareExchange
             ? builder.CreateSelect(builder.CreateICmpEQ(old, access.expected), access.value, old)
             : buildAtomicRMWValue(rmwOperation(access.atomic), builder, old, access.value);
}

Value* emitPlainAccess(IRBuilderBase& builder, const Access& access, Value* address, bool isShared) {
  Align alignment(access.size());
  constexpr AtomicOrdering relaxed = AtomicOrdering::Monotonic;
  if (access.op == Op::Load)
    return builder.CreateAlignedLoad(access.type, address, alignment);
  if (access.op == Op::Store)
    return builder.CreateAlignedStore(access.value, address, alignment);
  if (!isShared) {
    Value* old = builder.CreateAlignedLoad(access.type, address, alignment);
    builder.CreateAlignedStore(emitUpdate(builder, access, old), address, alignment);
    return old;
  }
  if (access.atomic != AtomicKind::CompareExchange)
    return builder.CreateAtomicRMW(rmwOperation(access.atomic), address, access.value, alignment, relaxed);
  return builder.CreateExtractValue(
      builder.CreateAtomicCmpXchg(address, access.expected, access.value, alignment, relaxed, relaxed), 0);
}

Value* emitArgumentLoad(IRBuilderBase& builder, Value* block, Type* type, uint64_t offset) {
  LoadInst* load = builder.CreateLoad(type, builder.CreateInBoundsPtrAdd(block, builder.getInt64(offset)));
  markInvariant(*load);
  return load;
}

void markInvariant(LoadInst& load) {
  load.setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load.getContext(), {}));
}

void replaceInstruction(Instruction* old, Value* replacement) {
  if (!old->use_empty())
    old->replaceAllUsesWith(replacement);
  old->eraseFromParent();
}

} // namespace reamp::compiler
