#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/edge_cases.h"
#include "compiler/lowering/hidden_memory.h"
#include "compiler/lowering/steps.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

// In instructions.
constexpr uint64_t kSmallestKeptFunction = 100;
constexpr uint64_t kToleratedCopies = 600;
constexpr uint64_t kLargestKernel = 4'000'000;

SmallVector<CallBase*> inlinableCalls(Function& function) {
  SmallVector<CallBase*> calls;
  for (Instruction& instruction : instructions(function))
    if (auto* call = dyn_cast<CallBase>(&instruction))
      if (Function* callee = call->getCalledFunction();
          !callee->isDeclaration() && !callee->hasFnAttribute(Attribute::NoInline))
        calls.push_back(call);
  return calls;
}

void collectCalleesFirst(Function& function, SetVector<Function*>& order) {
  if (order.contains(&function))
    return;
  for (CallBase* call : inlinableCalls(function))
    collectCalleesFirst(*call->getCalledFunction(), order);
  order.insert(&function);
}

bool isPure(const Instruction& instruction) {
  if (hiddenOpOf(&instruction) == HiddenOp::Load) {
    auto* table = dyn_cast<GlobalVariable>(getUnderlyingObject(instruction.getOperand(0)));
    return table && table->isConstant();
  }
  Op op = opOf(&instruction);
  return !isa<AllocaInst>(instruction) && !instruction.mayReadOrWriteMemory() &&
         (op == Op::None || op == Op::Native);
}

/// Returns the function's size in its callers.
uint64_t tryToKeep(Lowering& lowering, Function& function) {
  flatten(function);
  simplifyFunction(lowering, function);
  uint64_t size = function.getInstructionCount();
  if (size < kSmallestKeptFunction || !all_of(instructions(function), isPure))
    return size;
  function.addFnAttr(Attribute::NoInline);
  function.setDoesNotAccessMemory();
  function.setWillReturn();
  return 1;
}

} // namespace

void eraseUnusedFunctions(KernelForm& kernel) {
  for (bool hasErased = true; std::exchange(hasErased, false);)
    for (Function* function : kernel.functions())
      if (function != kernel.entry && function->use_empty()) {
        function->eraseFromParent();
        hasErased = true;
      }
}

void flatten(Function& function) {
  // The last call goes first, so that splitting a block moves only what has not been moved before.
  for (SmallVector<CallBase*> pending = inlinableCalls(function); !pending.empty();) {
    CallBase* call = pending.pop_back_val();
    Function* callee = call->getCalledFunction();
    if (callee->isDeclaration() || callee->hasFnAttribute(Attribute::NoInline))
      continue;
    InlineFunctionInfo inlined;
    InlineFunction(*call, inlined, false, nullptr, false);
    append_range(pending, inlined.InlinedCallSites);
  }
}

bool hasScalarSignature(const Function& function) {
  return all_of(function.getFunctionType()->subtypes(),
                [](const Type* type) { return type->isIntegerTy() || type->isFloatingPointTy(); });
}

std::vector<Function*> calleesFirst(Function& function) {
  SetVector<Function*> order;
  collectCalleesFirst(function, order);
  return {order.begin(), order.end()};
}

void inlineCalls(Lowering& lowering) {
  Function& entry = *lowering.kernel.entry;
  const std::vector<Function*> order = calleesFirst(entry);

  DenseMap<Function*, uint64_t> copies{{&entry, 1}};
  for (Function* function : reverse(order)) {
    runPasses(*function, "sroa<preserve-cfg>");
    zeroUndefinedValues(*function);
    uint64_t own = copies.lookup(function);
    for (CallBase* call : inlinableCalls(*function))
      copies[call->getCalledFunction()] = SaturatingAdd(copies.lookup(call->getCalledFunction()), own);
  }

  DenseMap<Function*, uint64_t> sizes;
  for (Function* function : order) {
    uint64_t size = function->getInstructionCount();
    for (CallBase* call : inlinableCalls(*function))
      size += sizes.lookup(call->getCalledFunction());
    if (size > kLargestKernel)
      return lowering.error(nullptr, Message::TooManyInstructions, {std::to_string(kLargestKernel)});
    bool isCostly =
        size >= kSmallestKeptFunction && SaturatingMultiply(size, copies[function] - 1) > kToleratedCopies;
    sizes[function] = isCostly && hasScalarSignature(*function) && !lowering.keepsPointers
                          ? tryToKeep(lowering, *function)
                          : size;
  }

  flatten(entry);
  eraseUnusedFunctions(lowering.kernel);
}

} // namespace reamp::compiler
