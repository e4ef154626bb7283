#include "compiler/checked/areas.h"
#include "compiler/checked/indices.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/edge_cases.h"
#include "compiler/lowering/hidden_memory.h"
#include "compiler/targets/cpu/native_math.h"
#include "image/checked_abi.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler::checked {
namespace {

using image::checked::Hooks;
using image::checked::Thread;
using SiteKind = image::Site::Kind;

static_assert(unsigned{FenceTile} == image::Site::OfTile && unsigned{FenceGlobal} == image::Site::OfBuffers &&
              unsigned{FenceDevice} == image::Site::ForDevice);

bool mayLieInTile(const Value* pointer) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return any_of(objects, [](const Value* object) {
    return object->getType()->getPointerAddressSpace() == kTileAddressSpace;
  });
}

class Instrumenter {
public:
  Instrumenter(Function& function, Value* thread, RuntimeCalls& calls)
      : function_(function), thread_(thread), calls_(calls), areas_(function, thread, calls),
        builder_(function.getContext()) {}

  void run() {
    for (Instruction* instruction : SmallVector<Instruction*>(make_pointer_range(instructions(function_)))) {
      builder_.SetInsertPoint(instruction);
      if (translate(*instruction))
        obsolete_.push_back(instruction);
    }
    // From the end, so that splitting a block moves each instruction once.
    for (const auto& [condition, report] : reverse(rareCalls_))
      moveUnder(condition, report);
    for (Instruction* instruction : obsolete_)
      instruction->eraseFromParent();
    areas_.finish();
  }

private:
  using Instructions = SmallVector<Instruction*>;

  /// Returns whether the instruction has been replaced.
  bool translate(Instruction& instruction) {
    Value* result = nullptr;
    if (const HiddenOp op = hiddenOpOf(&instruction); op != HiddenOp::None && op != HiddenOp::Slot)
      result = translateAccess(instruction, op);
    else if (markOf(&instruction) == Mark::Address)
      result = builder_.CreatePtrToInt(instruction.getOperand(0), instruction.getType());
    else if (const Mark mark = markOf(&instruction); mark != Mark::None && mark != Mark::Element)
      translateMark(instruction, mark);
    else if (opOf(&instruction) != Op::None)
      result = translateOp(instruction);
    else
      return false;
    if (!instruction.use_empty())
      instruction.replaceAllUsesWith(result);
    return true;
  }

  Value* translateAccess(Instruction& access, HiddenOp op) {
    switch (op) {
    case HiddenOp::Load:
      return builder_.CreateAlignedLoad(access.getType(),
                                        checkedAddress(access, SiteKind::Read, access.getType()), Align());
    case HiddenOp::Store:
      return builder_.CreateAlignedStore(
          access.getOperand(1), checkedAddress(access, SiteKind::Write, access.getOperand(1)->getType()),
          Align());
    case HiddenOp::Volatile:
      // As in the kernel form.
      if (calls_.storesAddresses() && mayLieInTile(access.getOperand(0)))
        return meetWarp(access, image::Site::Sync,
                        {builder_.getInt32(0), builder_.getInt32(0), builder_.getInt32(0)});
      return nullptr;
    case HiddenOp::Atomic: {
      const Access atomic{
          .op = Op::Atomic,
          .type = access.getType(),
          .value = access.getOperand(2),
          .atomic = static_cast<AtomicKind>(cast<ConstantInt>(access.getOperand(1))->getZExtValue()),
          .expected = access.getOperand(3)};
      const bool onlyStores = atomic.atomic == AtomicKind::Exchange && access.use_empty();
      return emitPlainAccess(
          builder_, atomic,
          checkedAddress(access, onlyStores ? SiteKind::AtomicStore : SiteKind::Atomic, atomic.type), false);
    }
    default:
      return translateBlock(access, op == HiddenOp::Copy);
    }
  }

  Value* generic(Value* pointer) { return builder_.CreateAddrSpaceCast(pointer, builder_.getPtrTy()); }

  Value* checkedSite(Instruction& access, Value* pointer, SiteKind kind, uint32_t size) {
    Value* site = calls_.siteOf(access, kind, size);
    for (const IndexCheck& check : findIndices(access, pointer))
      checkIndex(check, site);
    return site;
  }

  Value* checkedAddress(Instruction& access, SiteKind kind, Type* type) {
    Value* pointer = access.getOperand(0);
    const uint32_t size = function_.getDataLayout().getTypeStoreSize(type);
    if (areas_.isSafe(pointer, size, kind != SiteKind::Read) && findIndices(access, pointer).empty())
      return pointer;
    Value* site = checkedSite(access, pointer, kind, size);
    return calls_.call(builder_, offsetof(Hooks, access), builder_.getPtrTy(),
                       {areas_.of(pointer), generic(pointer), site});
  }

  Value* translateBlock(Instruction& access, bool isCopy) {
    Value* to = access.getOperand(0);
    Value* from = access.getOperand(1);
    Value* size = builder_.CreateZExt(access.getOperand(2), builder_.getInt64Ty());
    if (const auto* known = dyn_cast<ConstantInt>(size);
        known && areas_.isSafe(to, known->getZExtValue(), true) &&
        (!isCopy || areas_.isSafe(from, known->getZExtValue(), false)))
      return isCopy ? builder_.CreateMemMove(to, {}, generic(from), {}, size)
                    : builder_.CreateMemSet(to, from, size, {});

    SmallVector<Value*> arguments{areas_.of(to), generic(to), checkedSite(access, to, SiteKind::Write, 0)};
    if (isCopy)
      arguments.append({areas_.of(from), generic(from), checkedSite(access, from, SiteKind::Read, 0), size});
    else
      arguments.append({builder_.CreateZExt(from, builder_.getInt32Ty()), size});
    return calls_.call(builder_, isCopy ? offsetof(Hooks, copy) : offsetof(Hooks, fill), builder_.getVoidTy(),
                       arguments);
  }

  void checkIndex(const IndexCheck& check, Value* site) {
    Value* area = areas_.of(check.pointer);
    IRBuilder<> builder(check.before);
    SmallVector<Value*> numbers;
    Value* isOutside = nullptr;
    for (auto [index, size] : zip(check.index, check.extent)) {
      numbers.push_back(builder.CreateSExt(index, builder.getInt64Ty()));
      Value* own = builder.CreateICmpUGE(numbers.back(), size);
      isOutside = isOutside ? builder.CreateOr(isOutside, own) : own;
    }
    append_range(numbers, check.extent);
    AllocaInst*& list = lists_[numbers.size()];
    if (!list)
      list = IRBuilder<>(&function_.getEntryBlock().front())
                 .CreateAlloca(ArrayType::get(builder.getInt64Ty(), numbers.size()));
    callIf(isOutside, *check.before, [&](IRBuilderBase& rare) {
      for (auto [position, number] : enumerate(numbers))
        rare.CreateStore(number, rare.CreateConstGEP1_32(number->getType(), list, position));
      calls_.call(rare, offsetof(Hooks, badIndex), rare.getVoidTy(),
                  {area, list, rare.getInt32(check.index.size()), rare.getInt32(check.isOfView), site});
    });
  }

  /// The blocks are split later, since the search for indices looks at them.
  void callIf(Value* condition, Instruction& before, function_ref<void(IRBuilderBase&)> emit) {
    Instructions emitted;
    IRBuilder<ConstantFolder, IRBuilderCallbackInserter> builder(
        before.getContext(), ConstantFolder(),
        IRBuilderCallbackInserter([&](Instruction* made) { emitted.push_back(made); }));
    builder.SetInsertPoint(&before);
    emit(builder);
    rareCalls_.emplace_back(condition, std::move(emitted));
  }

  static void moveUnder(Value* condition, const Instructions& report) {
    Instruction* end = SplitBlockAndInsertIfThen(condition, report.front()->getIterator(), false);
    for (Instruction* instruction : report)
      instruction->moveBefore(end->getIterator());
  }

  void reach(IRBuilderBase& builder, const Instruction& place, SiteKind kind, uint32_t detail = 0) {
    calls_.call(builder, offsetof(Hooks, reach), builder.getVoidTy(), calls_.siteOf(place, kind, detail));
  }

  void translateMark(Instruction& call, Mark mark) {
    if (mark == Mark::Projection)
      checkIndex({&call, call.getOperand(0), true, {call.getOperand(1)}, {call.getOperand(2)}},
                 calls_.siteOf(call, SiteKind::Projection));
    else if (mark == Mark::Division)
      callIf(call.getOperand(0), call,
             [&](IRBuilderBase& rare) { reach(rare, call, SiteKind::DivisionByZero); });
    else if (mark == Mark::Abort)
      reach(builder_, call, SiteKind::Abort);
    else if (mark == Mark::Mirror)
      builder_.CreateStore(call.getOperand(1), call.getOperand(0));
  }

  Value* meetWarp(const Instruction& place, unsigned operation, SmallVector<Value*> operands) {
    operands.insert(operands.begin(), calls_.siteOf(place, SiteKind::Warp, operation));
    return calls_.call(builder_, offsetof(Hooks, warp), builder_.getInt32Ty(), operands);
  }

  Value* translateOp(Instruction& call) {
    const Op op = opOf(&call);
    const unsigned selector = selectorOf(&call);
    if (op == Op::Barrier || op == Op::Fence) {
      reach(builder_, call, op == Op::Barrier ? SiteKind::Barrier : SiteKind::Fence, selector);
      return nullptr;
    }
    if (op == Op::Warp)
      return meetWarp(call, selector, SmallVector<Value*>(drop_begin(cast<CallInst>(call).args())));
    if (op == Op::Argument)
      return loadField(builder_, call.getType(),
                       loadField(builder_, builder_.getPtrTy(), thread_, offsetof(Thread, arguments)),
                       selector);
    const size_t indices = op == Op::GlobalId  ? offsetof(Thread, global)
                           : op == Op::LocalId ? offsetof(Thread, local)
                                               : offsetof(Thread, tile);
    return loadField(builder_, call.getType(), thread_, indices + selector * sizeof(uint32_t));
  }

  Function& function_;
  Value* thread_;
  RuntimeCalls& calls_;
  Areas areas_;
  IRBuilder<> builder_;
  DenseMap<unsigned, AllocaInst*> lists_;
  std::vector<std::pair<WeakTrackingVH, Instructions>> rareCalls_;
  std::vector<Instruction*> obsolete_;
};

/// Leaves the entry block with the variables alone.
void separateVariables(Function& function) {
  BasicBlock& body = function.getEntryBlock();
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "start", &function, &body));
  Instruction* end = builder.CreateBr(&body);
  for (Instruction& instruction : make_early_inc_range(body))
    if (isa<AllocaInst>(instruction))
      instruction.moveBefore(end->getIterator());
}

/// A read is wrong even if nothing uses its value.
void keepUnusedLoads(Function& function) {
  for (Instruction& instruction : instructions(function))
    if (hiddenOpOf(&instruction) == HiddenOp::Load)
      cast<CallInst>(instruction).getCalledFunction()->removeFnAttr(Attribute::WillReturn);
}

Function* withThreadParameter(Function& entry) {
  IRBuilder<> builder(entry.getContext());
  Function* fresh = Function::Create(FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false),
                                     Function::InternalLinkage, "", entry.getParent());
  fresh->splice(fresh->end(), &entry);
  fresh->setSubprogram(entry.getSubprogram());
  entry.eraseFromParent();
  return fresh;
}

} // namespace

Function* instrument(Lowering& lowering, image::Code& code) {
  KernelForm& kernel = lowering.kernel;
  for (Function* function : kernel.functions()) {
    markAddresses(*function);
    hideMemory(*function, kernel.image);
    keepUnusedLoads(*function);
    zeroUndefinedValues(*function);
    expandNativeMath(*function);
    runPasses(*function, "unreachableblockelim,instsimplify,dce");
    separateVariables(*function);
  }
  convertUsersOfConstantsToInstructions(SmallVector<Constant*>(make_pointer_range(kernel.module->globals())));
  kernel.entry = withThreadParameter(*kernel.entry);

  RuntimeCalls calls(lowering, code);
  IRBuilder<> start(kernel.entry->getEntryBlock().getTerminator());
  calls.connect(start, kernel.entry->getArg(0));
  for (Function* function : kernel.functions()) {
    Instrumenter(*function, function == kernel.entry ? function->getArg(0) : nullptr, calls).run();
    runPasses(*function, "dce");
  }
  return kernel.entry;
}

} // namespace reamp::compiler::checked
