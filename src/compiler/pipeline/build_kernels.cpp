#include "compiler/pipeline/build_kernels.h"

#include "compiler/kernel/passes.h"
#include "compiler/lowering/lower_kernel.h"
#include "compiler/lowering/math_library.h"
#include "compiler/pipeline/descriptor.h"
#include "compiler/pipeline/stage_log.h"
#include "compiler/targets/cpu/cpu_target.h"
#include "compiler/targets/ptx/ptx_target.h"
#include "compiler/targets/shader/shader_target.h"

#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

class KernelBuilder {
public:
  KernelBuilder(const Module& device, const BackendOptions& options, BuiltKernels& built)
      : device_(device), options_(options), built_(built), math_(device.getContext()) {
    built.module = std::make_unique<Module>("kernels", device.getContext());
    built.module->setTargetTriple(Triple(options.hostTriple));
    built.module->setDataLayout(targetMachine(options.hostTriple, "", "").createDataLayout());
  }

  void build(const KernelSource& source, size_t number) {
    StageLog log(options_, source, number, built_.diagnostics);
    std::optional<KernelForm> kernel =
        lowerKernel(device_, source, math_, options_.fuseMultiplyAdd, log.observer(), built_.diagnostics);
    if (!kernel)
      return;
    image::KernelImage image = kernel->image;
    std::vector<Constant*> nativeCode = addCpuCode(*kernel, number, log, image.codes);
    if (isWanted(image::Target::Ptx)) {
      for (image::Code& variant : emitPtx(*kernel, log.observer())) {
        log.recordText("ptx", "ptx", variant.program);
        image.codes.push_back(std::move(variant));
      }
    }
    for (image::Target target : {image::Target::OpenCl, image::Target::SpirV})
      if (isWanted(target))
        addShaderCode(*kernel, source, target, log, image.codes);
    defineDescriptor(*built_.module, source.symbol, image, nativeCode);
  }

private:
  bool isWanted(image::Target target) const {
    return options_.targets.empty() || is_contained(options_.targets, target);
  }

  std::vector<Constant*> addCpuCode(const KernelForm& kernel, size_t number, StageLog& log,
                                    std::vector<image::Code>& codes) {
    Module& output = *built_.module;
    std::vector<Constant*> entries;
    for (const CpuLevel& level : kCpuLevels) {
      if (level.architecture != output.getTargetTriple().getArch() || !isWanted(level.target))
        continue;
      CpuCode cpu =
          emitCpuCode(kernel, level, output, symbolStem(kernel.image) + "." + std::to_string(number));
      log.record(image::targetName(level.target), cpu.functions);
      image::Code& code = codes.emplace_back();
      code.target = level.target;
      code.nativeIndex = entries.size();
      code.scratchSize = cpu.scratchSize;
      entries.push_back(cpu.functions.back());
    }
    return entries;
  }

  void addShaderCode(const KernelForm& kernel, const KernelSource& source, image::Target target,
                     StageLog& log, std::vector<image::Code>& codes) {
    for (image::Code& code :
         emitShader(kernel, target, log.observer(), std::bind_front(&StageLog::recordText, &log))) {
      if (!code.refusal.empty()) {
        std::string message =
            "this kernel cannot run on the target '" + std::string(image::targetName(target)) +
            (code.isFolded ? "' where a device allows only smaller tiles: " : "': ") + code.refusal;
        built_.diagnostics.push_back({KernelDiagnostic::Severity::Warning, {source.position, message}, {}});
      }
      codes.push_back(std::move(code));
    }
  }

  const Module& device_;
  const BackendOptions& options_;
  BuiltKernels& built_;
  MathLibrary math_;
};

} // namespace

BuiltKernels buildKernels(const Module& device, std::span<const KernelSource> kernels,
                          const BackendOptions& options) {
  BuiltKernels built;
  KernelBuilder builder(device, options, built);
  for (auto [number, source] : enumerate(kernels))
    builder.build(source, number);
  if (any_of(built.diagnostics,
             [](const KernelDiagnostic& each) { return each.severity == KernelDiagnostic::Severity::Error; }))
    built.module = nullptr;
  return built;
}

} // namespace reamp::compiler
