#include "compiler/lowering/lower_kernel.h"

#include "compiler/kernel/verifier.h"
#include "compiler/lowering/math_library.h"
#include "compiler/lowering/steps.h"

namespace reamp::compiler {
namespace {

void requireKernelForm(Lowering& lowering) {
  if (auto violation = findViolation(lowering.kernel))
    lowering.error(violation->instruction, Message::UnsupportedOperation, {violation->reason});
}

struct Step {
  std::string_view name;
  void (*run)(Lowering&);
};

constexpr Step kSteps[] = {
    {"unwinding", removeUnwinding},
    {"printing", lowerPrinting},
    {"library", linkBuiltinLibrary},
    {"edge-cases", defineEdgeCases}, // before any optimisation, which would
                                     // exploit them
    {"math", linkMathLibrary},
    {"builtins", lowerBuiltins},
    {"call-graph", checkCallGraph},
    {"inlined", inlineCalls},
    {"messages", lowerMessages},
    {"simplified", simplifyKernel},
    {"roots", resolveRoots},
    {"bounds", boundAccesses},
    {"scalars", finishScalarCode},
    {"marks", describeKernel},
    {"kernel-form", requireKernelForm},
};

} // namespace

std::optional<KernelForm> lowerKernel(const llvm::Module& device, const KernelSource& source,
                                      MathLibrary& math, bool fuseMultiplyAdd, const StageObserver& observe,
                                      std::vector<KernelDiagnostic>& diagnostics) {
  Lowering lowering{source, math, fuseMultiplyAdd, diagnostics, extractKernel(device, source)};
  observe("source", *lowering.kernel.module);
  for (const Step& step : kSteps) {
    step.run(lowering);
    if (lowering.failed)
      return std::nullopt;
    observe(step.name, *lowering.kernel.module);
  }
  return std::move(lowering.kernel);
}

KernelForm lowerKeepingPointers(const llvm::Module& device, const KernelSource& source, MathLibrary& math,
                                bool fuseMultiplyAdd, const image::KernelImage& image) {
  std::vector<KernelDiagnostic> none;
  Lowering lowering{source, math, fuseMultiplyAdd, none, extractKernel(device, source)};
  lowering.keepsPointers = true;
  lowering.kernel.image.slots = image.slots;
  lowering.kernel.image.texts = image.texts;
  for (const Step* step = kSteps; step->run != simplifyKernel; ++step)
    step->run(lowering);
  return std::move(lowering.kernel);
}

} // namespace reamp::compiler
