#include "compiler/kernel/passes.h"

#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>

#include <map>

using namespace llvm;

namespace reamp::compiler {
namespace {

class PassRunner {
public:
  explicit PassRunner(TargetMachine* machine) : builder_(machine) {
    builder_.registerModuleAnalyses(modules_);
    builder_.registerCGSCCAnalyses(callGraphs_);
    builder_.registerFunctionAnalyses(functions_);
    builder_.registerLoopAnalyses(loops_);
    builder_.crossRegisterProxies(loops_, functions_, callGraphs_, modules_);
  }

  void run(Function& function, StringRef pipeline) {
    FunctionPassManager passes;
    if (Error error = builder_.parsePassPipeline(passes, pipeline))
      reportFatalInternalError(std::move(error));
    passes.run(function, functions_);
    // The caller changes the function behind the managers' backs.
    functions_.clear();
    loops_.clear();
  }

  void runAll(Module& module) {
    builder_.buildPerModuleDefaultPipeline(OptimizationLevel::O3).run(module, modules_);
  }

private:
  PassBuilder builder_;
  LoopAnalysisManager loops_;
  FunctionAnalysisManager functions_;
  CGSCCAnalysisManager callGraphs_;
  ModuleAnalysisManager modules_;
};

} // namespace

void runPasses(Function& function, StringRef pipeline, TargetMachine* machine) {
  thread_local std::map<TargetMachine*, PassRunner> runners;
  runners.try_emplace(machine, machine).first->second.run(function, pipeline);
}

void optimizeFully(Module& module, TargetMachine& machine) {
  PassRunner(&machine).runAll(module);
}

void returnInsteadOfUnreachable(Function& function) {
  Type* result = function.getReturnType();
  for (BasicBlock& block : function) {
    if (!isa<UnreachableInst>(block.getTerminator()))
      continue;
    block.getTerminator()->eraseFromParent();
    ReturnInst::Create(function.getContext(), result->isVoidTy() ? nullptr : Constant::getNullValue(result),
                       &block);
  }
}

void normalizeControlFlow(Function& function) {
  runPasses(function, "lower-switch,unreachableblockelim");
  returnInsteadOfUnreachable(function);
  runPasses(function, "mergereturn,fix-irreducible,loop-simplify,lcssa");
}

TargetMachine& targetMachine(StringRef triple, StringRef cpu, StringRef features) {
  thread_local StringMap<std::unique_ptr<TargetMachine>> machines;
  auto& machine = machines[(triple + " " + cpu + " " + features).str()];
  if (!machine) {
    std::string error;
    const llvm::Target* target = TargetRegistry::lookupTarget(Triple(triple), error);
    if (!target)
      reportFatalUsageError(Twine(error));
    machine.reset(target->createTargetMachine(Triple(triple), cpu, features, TargetOptions(), Reloc::PIC_,
                                              std::nullopt, CodeGenOptLevel::Aggressive));
  }
  return *machine;
}

} // namespace reamp::compiler
