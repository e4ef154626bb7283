#include "compiler/checked/steps.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/edge_cases.h"
#include "compiler/lowering/steps.h"
#include "compiler/lowering/unrolling.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler::checked {
namespace {

// In instructions.
constexpr uint64_t kLeastKept = 100;
constexpr uint64_t kMostSimplified = 400;
constexpr uint64_t kMostInlined = 4'000'000;

struct Summary {
  uint64_t size = 0;
  bool knowsThread = false;
};

bool namesLaunchMemory(const Value* value) {
  if (const auto* global = dyn_cast<GlobalVariable>(value))
    return global->getAddressSpace() == kTileAddressSpace || global->getName() == kArgumentsName;
  return isa<ConstantExpr>(value) && any_of(cast<ConstantExpr>(value)->operand_values(), namesLaunchMemory);
}

Summary summarise(Function& function, const DenseMap<const Function*, Summary>& callees) {
  Summary summary;
  for (Instruction& instruction : instructions(function)) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    const Summary callee = call ? callees.lookup(call->getCalledFunction()) : Summary{};
    summary.size = SaturatingAdd<uint64_t>(summary.size, callee.size, 1);
    summary.knowsThread |= callee.knowsThread || (call && isMessageBuiltin(*call->getCalledFunction())) ||
                           !is_contained({Op::None, Op::Native}, opOf(&instruction)) ||
                           any_of(instruction.operand_values(), namesLaunchMemory);
  }
  return summary;
}

/// Its loops over the dimensions would keep every index in memory.
void simplifyLibraryFunction(Function& function) {
  auto callsUser = [](const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call && call->getCalledFunction()->getSubprogram();
  };
  if (function.size() == 1 || any_of(instructions(function), callsUser))
    return;
  flatten(function); // LLVM leaves a loop with calls to the inliner.
  runPasses(function, "sroa<preserve-cfg>,simplifycfg,loop(loop-rotate)");
  if (unrollShortLoops(function))
    runPasses(function, "instsimplify,simplifycfg");
  zeroUndefinedValues(function);
}

} // namespace

void inlineForChecks(Lowering& lowering) {
  Function& entry = *lowering.kernel.entry;
  const bool isForDebugger = any_of(instructions(entry), std::mem_fn(&Instruction::hasDbgRecords));
  eraseUnusedFunctions(lowering.kernel);
  const std::vector<Function*> order = calleesFirst(entry);
  DenseMap<const Function*, Summary> summaries;
  for (Function* function : order) {
    const bool isUsers = function->getSubprogram() != nullptr;
    runPasses(*function, "sroa<preserve-cfg>");
    zeroUndefinedValues(*function);
    if (!isUsers && summarise(*function, summaries).size < kMostSimplified)
      simplifyLibraryFunction(*function);
    const Summary summary = summarise(*function, summaries);
    if (summary.size > kMostInlined)
      return lowering.error(nullptr, Message::TooManyInstructions, {std::to_string(kMostInlined)});
    // The description of a function can belong to only one copy of it, and each kernel has its own.
    if (summary.size >= kLeastKept && !summary.knowsThread && hasScalarSignature(*function) &&
        !(isUsers && isForDebugger))
      function->addFnAttr(Attribute::NoInline);
    else
      summaries[function] = summary;
  }

  for (Function* function : reverse(order)) {
    if (function != &entry && function->use_empty()) {
      function->eraseFromParent();
      continue;
    }
    flatten(*function);
    // A variable whose address stood in another needs the second round.
    runPasses(*function, "sroa<preserve-cfg>,sroa<preserve-cfg>");
    zeroUndefinedValues(*function);
  }
}

} // namespace reamp::compiler::checked
