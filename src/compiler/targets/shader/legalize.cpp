#include "compiler/targets/shader/legalize.h"

#include "compiler/kernel/passes.h"
#include "compiler/targets/shader/steps.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

uint32_t featuresFor(const Type* type) {
  if (type->isDoubleTy())
    return image::Doubles;
  return wordCount(type) == 2 ? uint32_t{image::LongIntegers} : 0;
}

uint32_t findFeatures(const KernelForm& kernel) {
  uint32_t features = 0;
  for (Function* function : kernel.functions()) {
    for (Instruction& instruction : instructions(*function)) {
      features |= featuresFor(instruction.getType());
      for (const Value* operand : instruction.operands())
        features |= featuresFor(operand->getType());
    }
  }
  return features;
}

} // namespace

ShaderForm legalize(const KernelForm& kernel, Variant variant, const Abilities& abilities) {
  ShaderForm shader{kernel.clone(), {}, {}};
  StripDebugInfo(*shader.kernel.module);
  expandAtomics(shader);
  narrowBarriers(shader);
  batchLoads(shader);
  lowerMemory(shader);
  if (variant == Variant::Folded) {
    normalizeControlFlow(*shader.kernel.entry);
    foldTile(shader, abilities);
  }
  lowerIndices(shader);
  makeMathExact(shader, abilities);
  expandOperations(shader);
  widenIntegers(shader);
  if (!abilities.hasLongIntegers)
    splitLongIntegers(shader);
  if (!abilities.hasRareOperations) {
    expandRareOperations(shader);
    expandOperations(shader);
  }
  // Each removal may make another index constant.
  do {
    for (Function* function : shader.kernel.functions())
      runPasses(*function, "early-cse,adce"); // These invent no operations.
  } while (dropImpossibleAccesses(shader));
  for (Function* function : shader.kernel.functions())
    normalizeControlFlow(*function);
  placeArguments(shader, abilities.inlineWords);
  shader.code.features = findFeatures(shader.kernel);
  return shader;
}

} // namespace reamp::compiler::shader
