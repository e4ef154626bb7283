#include "compiler/checked/checked_code.h"

#include "compiler/checked/steps.h"
#include "compiler/kernel/importer.h"
#include "compiler/lowering/steps.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

/// Unoptimised code may give each value a place of its own.
uint64_t stackBytesOf(const Function& function) {
  constexpr uint64_t spilledBytes = 16;
  uint64_t bytes = 0;
  for (const Instruction& instruction : instructions(function)) {
    const auto* variable = dyn_cast<AllocaInst>(&instruction);
    bytes += !variable ? spilledBytes
                       : variable->getAllocationSize(function.getDataLayout()).value_or(TypeSize::getZero()) +
                             variable->getAlign().value();
  }
  return bytes;
}

void prepareForHost(Function& function, const Triple& host) {
  function.setAttributes({});
  for (Attribute::AttrKind kind :
       {Attribute::NoInline, Attribute::OptimizeNone, Attribute::NullPointerIsValid})
    function.addFnAttr(kind);
  function.setUWTableKind(UWTableKind::Default);
  function.addFnAttr("frame-pointer", "all");
  function.addFnAttr("target-cpu", host.isAArch64() ? "generic" : "x86-64");
  function.addFnAttr("target-features", host.isAArch64() ? "+neon" : "+sse2");
  if (host.isAArch64())
    function.addFnAttr("branch-target-enforcement");
}

/// Of the globals only numbers stay. The others would have no address here, and hide the host's.
void adoptUnits(const Module& device, Module& output) {
  NamedMDNode* units = output.getOrInsertNamedMetadata("llvm.dbg.cu");
  for (DICompileUnit* unit : device.debug_compile_units()) {
    if (is_contained(units->operands(), unit))
      continue;
    units->addOperand(unit);
    SmallVector<Metadata*> numbers;
    for (DIGlobalVariableExpression* global : unit->getGlobalVariables())
      if (global->getExpression()->isConstant())
        numbers.push_back(global);
    unit->replaceGlobalVariables(MDTuple::get(unit->getContext(), numbers));
  }
  if (!output.getModuleFlag("Debug Info Version"))
    output.addModuleFlag(Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);
}

Function* lowerForChecks(Lowering& lowering, const CheckedRequest& request, image::Code& code) {
  using namespace checked;
  hideLibrary(lowering, request.device);
  removeUnwinding(lowering);
  markChecks(lowering);
  pinVariables(lowering);
  if (request.isForDebugger)
    describeThread(lowering);
  lowerPrinting(lowering);
  linkBuiltinLibrary(lowering);
  defineEdgeCases(lowering);
  linkMathLibrary(lowering);
  lowerBuiltins(lowering);
  inlineForChecks(lowering);
  if (!lowering.failed)
    lowerMessages(lowering);
  return lowering.failed ? nullptr : instrument(lowering, code);
}

} // namespace

CheckedCode emitCheckedCode(const CheckedRequest& request, image::KernelImage& image, Module& output) {
  std::vector<KernelDiagnostic> errors;
  Lowering lowering{request.source, request.math, request.fuseMultiplyAdd, errors,
                    extractKernel(request.device, request.source, request.isForDebugger)};
  lowering.kernel.image.texts = image.texts;
  CheckedCode result;
  Function* entry = lowerForChecks(lowering, request, result.code);
  if (!entry || result.code.sites.size() > image::kMostSites) {
    result.code = {};
    result.code.refusal = entry ? "it has too many accesses" : errors.front().finding.message;
    return result;
  }
  image.texts = lowering.kernel.image.texts;
  result.code.runsGrid = image.isGrid();

  if (request.isForDebugger)
    adoptUnits(request.device, output);
  else
    StripDebugInfo(*lowering.kernel.module);
  for (Function* function : lowering.kernel.functions()) {
    result.code.scratchSize += stackBytesOf(*function);
    prepareForHost(*function, output.getTargetTriple());
    function->setName(request.name + (function == entry ? "" : "." + function->getName().str()));
  }
  const Function* last = output.empty() ? nullptr : &output.getFunctionList().back();
  Importer(output, request.isForDebugger).import(*entry);
  for (Function& function : reverse(output)) {
    if (&function == last)
      break;
    if (!function.isDeclaration())
      result.functions.push_back(&function);
  }
  return result;
}

} // namespace reamp::compiler
