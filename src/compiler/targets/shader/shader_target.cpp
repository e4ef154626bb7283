#include "compiler/targets/shader/shader_target.h"

#include "compiler/structure/warps.h"
#include "compiler/targets/shader/printer.h"
#include "compiler/targets/shader/spirv.h"
#include "compiler/targets/shader/steps.h"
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
  constexpr uint32_t deepestPortableGroup = 64;
  return kernel.dependsOnLaunchTile() || kernel.tileThreads() > image::kPortableGroupThreads ||
         kernel.image.tile[2] > deepestPortableGroup || plain.groupMemorySize > image::kPortableGroupMemory ||
         (plain.features & image::opencl::kConditionalBarriers);
}

Expected<image::Code> emitVariant(const KernelForm& kernel, image::Target target, Variant variant,
                                  const StageObserver& observe, const TextObserver& observeText) {
  bool isSpirV = target == image::Target::SpirV;
  const Dialect& dialect = isSpirV ? kGlsl : kOpenCl;
  std::string stage = std::string(image::targetName(target)) + (variant == Variant::Folded ? "-folded"
                                                                : kernel.isFast()          ? "-fast"
                                                                                           : "");

  ShaderForm shader = legalize(kernel, variant, dialect.abilities);
  observe(stage, *shader.kernel.module);
  image::Code& code = shader.code;
  if (!isSpirV && variant == Variant::Plain && hasConditionalBarrier(*kernel.entry))
    code.features |= image::opencl::kConditionalBarriers;
  if (Error error = print(shader, dialect).moveInto(code.program))
    return error;
  observeText(stage, isSpirV ? "comp" : "cl", code.program);
  code.entry = isSpirV ? "main" : symbolStem(kernel.image);
  if (isSpirV) {
    if (Error error = compileGlsl(code.program).moveInto(code.program))
      return error;
    observeText(stage, "spv", code.program);
  }
  return std::move(code);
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
  if (codes.empty() ||
      (codes.front().refusal.empty() && !kernel.isFast() && needsFoldedVariant(kernel, codes.front())))
    add(Variant::Folded);
  return codes;
}

} // namespace reamp::compiler
