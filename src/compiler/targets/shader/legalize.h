#pragma once

#include "compiler/targets/shader/shader_form.h"

namespace reamp::compiler::shader {

/// What a language promises, as far as the legaliser must know.
struct Abilities {
  unsigned inlineWords = 0;
  bool hasLongIntegers = false; ///< Of 64 bits.
  bool hasFusedFma = false;     ///< Otherwise the code asks the device.
  bool roundsDoubleSqrt = false;
  /// Signed division, the upper word of a product, and the rounding and root of doubles.
  bool hasRareOperations = true;
  /// Whether a barrier may depend on an atomic operation's result. If not, a plain read sees its group's
  /// atomics.
  bool trustsAtomicResults = true;
};

enum class Variant { Plain, Folded };

/// Leaves only what every shader language can say, so that the writers stay dull.
ShaderForm legalize(const KernelForm& kernel, Variant variant, const Abilities& abilities);

} // namespace reamp::compiler::shader
