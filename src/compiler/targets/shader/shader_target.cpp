#include "compiler/targets/shader/shader_target.h"

#include "compiler/structure/warps.h"
#include "compiler/targets/shader/dxbc/encoder.h"
#include "compiler/targets/shader/printer.h"
#include "compiler/targets/shader/spirv.h"
#include "compiler/targets/shader/steps.h"
#include "image/dxbc/container.h"
#include "image/dxbc/validator.h"
#include "image/shader_abi.h"

#include <llvm/Analysis/PostDominators.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

using namespace shader;

bool hasConditionalBarrier(Function& entry) {
  PostDominatorTree followers(entry);
  return any_of(findOps(entry, {Op::Barrier}), [&](CallInst* barrier) {
    return !followers.dominates(barrier->getParent(), &entry.getEntryBlock());
  });
}

bool needsFoldedVariant(const KernelForm& kernel, const image::Code& plain) {
  // Every Direct3D 11 device has the same limits, which the plain code has passed.
  if (plain.target == image::Target::Dxbc)
    return kernel.dependsOnLaunchTile();
  constexpr uint32_t deepestPortableGroup = 64;
  return kernel.dependsOnLaunchTile() || kernel.tileThreads() > image::kPortableGroupThreads ||
         kernel.image.tile[2] > deepestPortableGroup || plain.groupMemorySize > image::kPortableGroupMemory ||
         (plain.features & image::opencl::kConditionalBarriers);
}

Error writeSource(ShaderForm& shader, bool isSpirV, const std::string& stage,
                  const TextObserver& observeText) {
  image::Code& code = shader.code;
  if (Error error = print(shader, isSpirV ? kGlsl : kOpenCl).moveInto(code.program))
    return error;
  observeText(stage, isSpirV ? "comp" : "cl", code.program);
  code.entry = isSpirV ? "main" : symbolStem(shader.kernel.image);
  if (isSpirV) {
    if (Error error = compileGlsl(code.program).moveInto(code.program))
      return error;
    observeText(stage, "spv", code.program);
  }
  return Error::success();
}

Error writeDxbc(ShaderForm& shader, const std::string& stage, const TextObserver& observeText) {
  const image::dxbc::Program program = dxbc::encode(shader);
  try {
    validate(program);
  } catch (const image::dxbc::InvalidShader& error) {
    observeText(stage + "-refused", "asm", listingOf(program));
    return createStringError(error.what());
  }
  shader.code.program = writeContainer(program);
  observeText(stage, "asm", listingOf(program));
  observeText(stage, "cso", shader.code.program);
  return Error::success();
}

Expected<image::Code> emitVariant(const KernelForm& kernel, image::Target target, Variant variant,
                                  const StageObserver& observe, const TextObserver& observeText) {
  const bool isSpirV = target == image::Target::SpirV;
  const bool isDxbc = target == image::Target::Dxbc;
  std::string stage = std::string(image::targetName(target)) + (variant == Variant::Folded ? "-folded"
                                                                : kernel.isFast()          ? "-fast"
                                                                                           : "");

  ShaderForm shader =
      legalize(kernel, variant, isDxbc ? dxbc::kAbilities : (isSpirV ? kGlsl : kOpenCl).abilities);
  observe(stage, *shader.kernel.module);
  if (target == image::Target::OpenCl && variant == Variant::Plain && hasConditionalBarrier(*kernel.entry))
    shader.code.features |= image::opencl::kConditionalBarriers;
  if (Error error =
          isDxbc ? writeDxbc(shader, stage, observeText) : writeSource(shader, isSpirV, stage, observeText))
    return error;
  return std::move(shader.code);
}

} // namespace

std::vector<image::Code> emitShader(const KernelForm& kernel, image::Target target,
                                    const StageObserver& observe, const TextObserver& observeText) {
  std::vector<image::Code> codes;
  auto add = [&](Variant variant) {
    image::Code& code = codes.emplace_back();
    code.refusal = findInexpressible(kernel);
    if (code.refusal.empty())
      if (Error error = emitVariant(kernel, target, variant, observe, observeText).moveInto(code))
        code.refusal = toString(std::move(error));
    code.target = target;
    code.isFolded = variant == Variant::Folded;
    if (!code.isFolded && kernel.dependsOnLaunchTile())
      code.assumptions |= image::FittingTile;
  };
  // A group may hang at a barrier that one of its threads never reaches.
  const bool mayPart =
      kernel.mayEndThreads || (kernel.image.language == image::Language::Cuda && !staysInStep(kernel));
  if (!mayPart || findOps(*kernel.entry, {Op::Barrier}).empty() || !findInexpressible(kernel).empty())
    add(Variant::Plain);
  // Folding takes the barriers out of all branches, and the arrays out of the registers and the group's
  // memory.
  if (target == image::Target::Dxbc && !codes.empty() && !codes.front().refusal.empty() &&
      kernel.image.isTiled() && !kernel.isFast())
    codes.clear();
  if (codes.empty() ||
      (codes.front().refusal.empty() && !kernel.isFast() && needsFoldedVariant(kernel, codes.front())))
    add(Variant::Folded);
  return codes;
}

} // namespace reamp::compiler
