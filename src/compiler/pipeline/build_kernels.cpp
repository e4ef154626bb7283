#include "compiler/pipeline/build_kernels.h"

#include "compiler/checked/checked_code.h"
#include "compiler/fast/fast_variant.h"
#include "compiler/fast/remarks.h"
#include "compiler/kernel/negated_bounds.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/lower_kernel.h"
#include "compiler/lowering/math_library.h"
#include "compiler/pipeline/descriptor.h"
#include "compiler/pipeline/kernel_in_hand.h"
#include "compiler/pipeline/stage_log.h"
#include "compiler/structure/warps.h"
#include "compiler/targets/cpu/cpu_target.h"
#include "compiler/targets/cpu/own_fma.h"
#include "compiler/targets/ptx/ptx_target.h"
#include "compiler/targets/shader/shader_target.h"
#include "image/launch_abi.h"

#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

void markFast(image::Code& code, const KernelForm& variant) {
  code.cell = variant.cell;
  if (variant.isFast())
    code.assumptions |= image::DistinctSlots;
  for (auto [number, root] : enumerate(variant.roots))
    if (root.isCounters)
      code.counterSlots.push_back(number - image::kFirstSlotRoot);
}

/// Makes the code of one kernel for each target that is wanted.
class CodeBuilder {
public:
  CodeBuilder(const KernelForm& kernel, const KernelSource& source, const BackendOptions& options,
              StageLog& log, BuiltKernels& built)
      : kernel_(kernel), source_(source), options_(options), log_(log), built_(built),
        interior_(specialiseForInterior(kernel)), image_(interior_ ? interior_->kernel.image : kernel.image) {
    if (interior_)
      log.record("interior", *interior_->kernel.module);
  }

  void define(size_t number, const Module& device, MathLibrary& math) {
    if (options_.wantsRemarks)
      append_range(built_.diagnostics, findRemarks(kernel_, interior_ ? &*interior_ : nullptr, source_));
    for (const CpuLevel& level : kCpuLevels) {
      if (level.architecture != built_.module->getTargetTriple().getArch() || !isWanted(level.target))
        continue;
      if (interior_ && level.hasFastVariant)
        addCpuCode(cpuFastVariant(*interior_, level, laneCount(kernel_, level)), level, number);
      addCpuCode(kernel_, level, number);
    }
    addGpuCode(device, math);
    if (isWanted(image::Target::Checked))
      addCheckedCode({device, source_, math, options_.fuseMultiplyAdd, options_.keepsDebugInfo,
                      symbolStem(image_) + "." + std::to_string(number) + ".checked"});
    if (built_.module->getTargetTriple().isOSWindows())
      replaceLibraryFma(*built_.module);
    defineDescriptor(*built_.module, source_.symbol, image_, nativeCode_);
  }

private:
  bool isWanted(image::Target target) const {
    if (options_.targets.empty())
      return target != image::Target::Dxbc || built_.module->getTargetTriple().isOSWindows();
    return is_contained(options_.targets, target);
  }

  void addCpuCode(const KernelForm& variant, const CpuLevel& level, size_t number) {
    if (variant.isFast())
      log_.record("cpu-points", *variant.module);
    CpuCode cpu =
        emitCpuCode(variant, level, *built_.module, symbolStem(image_) + "." + std::to_string(number));
    log_.record(std::string(image::targetName(level.target)) + (variant.isFast() ? "-fast" : ""),
                cpu.functions);
    image::Code& code = image_.codes.emplace_back();
    code.target = level.target;
    code.nativeIndex = nativeCode_.size();
    code.scratchSize = cpu.scratchSize;
    code.groupScratchSize = cpu.groupScratchSize;
    code.groupWidth = cpu.groupWidth;
    markFast(code, variant);
    nativeCode_.push_back(cpu.functions.back());
  }

  void addCheckedCode(const CheckedRequest& request) {
    auto [code, functions] = emitCheckedCode(request, image_, *built_.module);
    warnOfRefusal(code);
    code.nativeIndex = nativeCode_.size();
    image_.codes.push_back(std::move(code));
    if (functions.empty())
      return;
    log_.record("checked", functions);
    nativeCode_.push_back(functions.back());
  }

  void addGpuCode(const Module& device, MathLibrary& math) {
    SmallVector<image::Target> targets{image::Target::Ptx, image::Target::OpenCl, image::Target::SpirV,
                                       image::Target::Dxbc};
    erase_if(targets, [&](image::Target target) { return !isWanted(target); });
    if (targets.empty())
      return;
    std::vector<KernelForm> fastVariants;
    if (interior_)
      fastVariants = gpuFastVariants(*interior_, kernel_);
    for (KernelForm& fast : fastVariants) {
      hideNegatedBounds(fast);
      log_.record("gpu-points", *fast.module);
    }
    KernelForm generalVariant = kernel_.clone();
    hideNegatedBounds(generalVariant);
    for (image::Target target : targets) {
      const bool keepsPointers = target == image::Target::Ptx && source_.language == image::Language::Cuda;
      std::vector<image::Code> general =
          keepsPointers ? std::vector{emitCudaAsWritten(device, math)} : emitGpuCode(generalVariant, target);
      for (size_t i = 0; i < fastVariants.size() && general.front().refusal.empty(); ++i)
        if (image::Code code = emitGpuCode(fastVariants[i], target).front(); code.refusal.empty())
          image_.codes.push_back(std::move(code));
      for (image::Code& code : general) {
        warnOfRefusal(code);
        image_.codes.push_back(std::move(code));
      }
    }
  }

  image::Code emitCudaAsWritten(const Module& device, MathLibrary& math) {
    image::Code code = emitPtxWithPointers(
        lowerKeepingPointers(device, source_, math, options_.fuseMultiplyAdd, image_), log_.observer());
    log_.recordText("ptx", "ptx", code.program);
    return code;
  }

  std::vector<image::Code> emitGpuCode(const KernelForm& variant, image::Target target) {
    const bool isPtx = target == image::Target::Ptx;
    std::vector<image::Code> codes =
        isPtx ? emitPtx(variant, log_.observer())
              : emitShader(variant, target, log_.observer(), std::bind_front(&StageLog::recordText, &log_));
    for (image::Code& code : codes) {
      markFast(code, variant);
      if (isPtx)
        log_.recordText(variant.isFast() ? "ptx-fast" : "ptx", "ptx", code.program);
    }
    return codes;
  }

  void warnOfRefusal(const image::Code& code) {
    if (code.refusal.empty())
      return;
    std::string message =
        "this kernel cannot run on the target '" + std::string(image::targetName(code.target)) +
        (code.isFolded && code.target != image::Target::Dxbc ? "' where a device allows only smaller tiles: "
                                                             : "': ") +
        code.refusal;
    built_.diagnostics.push_back({KernelDiagnostic::Severity::Warning, {source_.position, message}, {}});
  }

  const KernelForm& kernel_;
  const KernelSource& source_;
  const BackendOptions& options_;
  StageLog& log_;
  BuiltKernels& built_;
  std::optional<InteriorKernel> interior_;
  image::KernelImage image_;
  std::vector<Constant*> nativeCode_;
};

} // namespace

BuiltKernels buildKernels(const Module& device, std::span<const KernelSource> kernels,
                          const BackendOptions& options) {
  BuiltKernels built;
  built.module = std::make_unique<Module>("kernels", device.getContext());
  built.module->setTargetTriple(Triple(options.hostTriple));
  built.module->setDataLayout(targetMachine(options.hostTriple, "", "").createDataLayout());
  MathLibrary math(device.getContext());
  for (auto [number, source] : enumerate(kernels)) {
    const KernelInHand inHand(source);
    StageLog log(options, source, number, built.diagnostics);
    std::optional<KernelForm> kernel =
        lowerKernel(device, source, math, options.fuseMultiplyAdd, log.observer(), built.diagnostics);
    if (!kernel)
      continue;
    if (kernel->image.isGrid()) {
      dropNeedlessTiles(*kernel);
      emulateWarps(*kernel);
      log.record("grid", *kernel->module);
    }
    CodeBuilder(*kernel, source, options, log, built).define(number, device, math);
  }
  if (any_of(built.diagnostics,
             [](const KernelDiagnostic& each) { return each.severity == KernelDiagnostic::Severity::Error; }))
    built.module = nullptr;
  return built;
}

} // namespace reamp::compiler
