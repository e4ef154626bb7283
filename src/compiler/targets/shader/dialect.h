// All that the printer knows of a language. In a pattern, `$0` and so on stand for operands, each at most
// once where that is an expression.
#pragma once

#include "compiler/targets/shader/legalize.h"

#include <array>

namespace reamp::compiler::shader {

using Pattern = llvm::StringRef;

/// How an array of one Space appears. The operands of a declaration are its name, its size in words, and its
/// number among the arrays of that space.
struct ArraySpelling {
  Pattern global = {};
  Pattern parameter = {};
  Pattern local = {};
  Pattern element = "$0[$1]";
  Pattern laterElement =
      {}; ///< (name, index, a constant), if a driver gains from knowing that the sum is exact.
};

struct Dialect {
  Abilities abilities;
  unsigned deepestNesting = 0;

  /// The parts of the prologue, in their order.
  Pattern version;
  Pattern forDoubles;
  Pattern helpers;     ///< (the number of inline words)
  Pattern realHelpers; ///< (float or double)
  Pattern forBuffers;  ///< (the number of used slots, their qualifiers)
  Pattern forQuads;

  Pattern sharedBuffer;                ///< The qualifier of a buffer through which threads talk.
  std::array<ArraySpelling, 8> arrays; ///< By Space.
  Pattern quadPart;                    ///< (the buffer, the quad, the part as a letter)
  Pattern inlineWordsParameter;

  Pattern fixedShape; ///< (x, y, z)
  Pattern anyShape;
  Pattern entry; ///< (the shape, the name, the parameters)

  std::array<Pattern, 2> unsignedTypes; ///< Of one word, and of two if the language has them.
  std::array<Pattern, 2> signedTypes;
  Pattern doubleSuffix;
  Pattern conversion; ///< (type, value)
  Pattern floatFromBits;
  Pattern bitsOfFloat;

  std::array<Pattern, 11> shaderOps; ///< By ShaderOp, up to the accesses. An axis also comes as a letter.
  std::array<Pattern, 10> atomics;   ///< By AtomicKind: (the word, the value, the expected value, the space).
  std::array<Pattern, 2> atomicSpaces; ///< Of a buffer and of group memory.
  std::array<Pattern, 6> natives;      ///< By NativeFunction.
  std::array<Pattern, 4> barriers;     ///< By Fences.
  std::array<Pattern, 4> fences;
  Pattern deviceFence;

  Pattern absolute;
  Pattern roundToEven;
  Pattern minNumber; ///< Of the operands that are not NaN.
  Pattern maxNumber;
  Pattern multiplyAdd; ///< (a, b, c, their type), fused where that is faster.
  Pattern leadingZeros;
  Pattern countOnes;
};

extern const Dialect kOpenCl;
extern const Dialect kGlsl;

/// Puts the operands into a pattern, in parentheses where they need them.
std::string spell(Pattern pattern, llvm::ArrayRef<std::string> operands);

/// Puts in operands that are not expressions.
std::string spellVerbatim(Pattern pattern, llvm::ArrayRef<std::string> operands);

} // namespace reamp::compiler::shader
