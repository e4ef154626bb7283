#include "compiler/targets/shader/dialect.h"

#include "image/shader_abi.h"

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

/// Binary operators have spaces around them, so a space outside all brackets shows one.
bool needsParentheses(StringRef expression) {
  int depth = 0;
  for (char character : expression) {
    depth += (character == '(' || character == '[') - (character == ')' || character == ']');
    if (character == ' ' && depth == 0)
      return true;
  }
  return expression.starts_with('-');
}

std::string substitute(Pattern pattern, ArrayRef<std::string> operands, bool areExpressions) {
  std::string text;
  for (size_t place = 0; (place = pattern.find('$')) != Pattern::npos;) {
    text += pattern.take_front(place);
    const std::string& operand = operands[pattern[place + 1] - '0'];
    pattern = pattern.drop_front(place + 2);
    bool isDelimited = (text.ends_with('(') || text.ends_with('[') || text.ends_with(", ")) &&
                       pattern.find_first_of(")],") == 0;
    text += areExpressions && !isDelimited && needsParentheses(operand) ? "(" + operand + ")" : operand;
  }
  return text += pattern;
}

} // namespace

std::string spell(Pattern pattern, ArrayRef<std::string> operands) {
  return substitute(pattern, operands, true);
}

std::string spellVerbatim(Pattern pattern, ArrayRef<std::string> operands) {
  return substitute(pattern, operands, false);
}

constexpr Dialect kOpenCl = {
    .abilities = {.inlineWords = image::opencl::kMaxInlineWords,
                  .hasLongIntegers = true,
                  .hasFusedFma = true,
                  .roundsDoubleSqrt = true},
    .deepestNesting = 240, // Clang, which most drivers use, allows 256 brackets.
    .version = "#pragma OPENCL FP_CONTRACT OFF\n",
    .forDoubles = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n",
    .helpers = "\ntypedef struct { uint word[$0]; } Arguments;\n",
    .realHelpers = "static $0 multiply_add_$0($0 a, $0 b, $0 c) {\n"
                   "#pragma OPENCL FP_CONTRACT ON\n"
                   "  return a * b + c;\n"
                   "}\n",
    .forBuffers = "",
    .forQuads = "",
    .sharedBuffer = "",
    .arrays = {{{.parameter = "global uint* $0", .laterElement = "($0 + $1)[$2]"},
                {.parameter = "constant uint* $0"},
                {.parameter = "global const uint* $0"},
                {.parameter = "global const uint* $0"},
                {.parameter = "global uint* $0"},
                {.local = "local uint $0[$1] __attribute__((aligned(16)));"},
                {.local = "uint $0[$1];"},
                {.parameter = "local uint* $0"}}},
    .quadPart = "((global const uint4*)$0)[$1].$2",
    .inlineWordsParameter = "Arguments arguments",
    .fixedShape = "__attribute__((reqd_work_group_size($0, $1, $2)))\n",
    .anyShape = "",
    .entry = "$0kernel void $1($2)",
    .unsignedTypes = {"uint", "ulong"},
    .signedTypes = {"int", "long"},
    .doubleSuffix = "",
    .conversion = "($0)$1",
    .floatFromBits = "as_float($0)",
    .bitsOfFloat = "as_uint($0)",
    .shaderOps = {"", "(uint)get_local_id($0)", "(uint)get_group_id($0)", "(uint)get_local_size($0)",
                  "(uint)get_num_groups($0)", "arguments.word[$0]", "true", "as_double(upsample($1, $0))",
                  "(uint)as_ulong($0)", "(uint)(as_ulong($0) >> 32)", "mul_hi($0, $1)"},
    .atomics = {"atomic_add(&$0, $1)", "atomic_and(&$0, $1)", "atomic_or(&$0, $1)", "atomic_xor(&$0, $1)",
                "atomic_min(($3 int*)&$0, (int)$1)", "atomic_max(($3 int*)&$0, (int)$1)",
                "atomic_min(&$0, $1)", "atomic_max(&$0, $1)", "atomic_xchg(&$0, $1)",
                "atomic_cmpxchg(&$0, $2, $1)"},
    .atomicSpaces = {"global", "local"},
    .natives = {"native_sin($0)", "native_cos($0)", "native_exp2($0)", "native_log2($0)", "native_sqrt($0)",
                "native_rsqrt($0)"},
    .barriers = {"barrier(0)", "barrier(CLK_LOCAL_MEM_FENCE)", "barrier(CLK_GLOBAL_MEM_FENCE)",
                 "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"},
    .fences = {"", "mem_fence(CLK_LOCAL_MEM_FENCE)", "mem_fence(CLK_GLOBAL_MEM_FENCE)",
               "mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"},
    .deviceFence = "mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)",
    .absolute = "fabs($0)",
    .roundToEven = "rint($0)",
    .minNumber = "fmin($0, $1)",
    .maxNumber = "fmax($0, $1)",
    .multiplyAdd = "multiply_add_$3($0, $1, $2)",
    .leadingZeros = "clz($0)",
    .countOnes = "popcount($0)",
};

static_assert(image::spirv::kBuffersBinding == 0 && image::spirv::kBlockBinding == 1 &&
              image::spirv::kScratchBinding == 2 && image::spirv::kTablesBinding == 3);
static_assert(image::spirv::kGroupSizeId == 0 && image::spirv::kFusedFmaId == 3 &&
              image::spirv::kBufferCountId == 4 && image::spirv::kTileWordsId == 5 &&
              image::spirv::kFirstBufferId == 16);

// GLSL has no signed atomics on unsigned words, and its min and max leave NaN open, but SPIR-V has both.
constexpr Dialect kGlsl = {
    .abilities = {.inlineWords = image::spirv::kMaxInlineWords},
    .deepestNesting = 1000, // SPIR-V allows 1023.
    .version = "#version 450\n"
               "#extension GL_KHR_memory_scope_semantics : require\n"
               "#extension GL_EXT_spirv_intrinsics : require\n",
    .forDoubles = "",
    .helpers = R"(
#define TILE gl_StorageSemanticsShared
#define GLOBAL gl_StorageSemanticsBuffer
#define BARRIER(memory) controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, memory, gl_SemanticsAcquireRelease)
#define FENCE(memory) memoryBarrier(gl_ScopeWorkgroup, memory, gl_SemanticsAcquireRelease)

layout(push_constant) uniform Arguments { uint word[$0]; } arguments;
layout(constant_id = 3) const uint has_fused_fma = 0u;
spirv_instruction(id = 236) uint atomic_smin(spirv_by_reference uint word, int scope, int semantics, uint value);
spirv_instruction(id = 238) uint atomic_smax(spirv_by_reference uint word, int scope, int semantics, uint value);
uint multiply_high(uint a, uint b) { uint high, low; umulExtended(a, b, high, low); return high; }
)",
    .realHelpers = "spirv_instruction(set = \"GLSL.std.450\", id = 79) $0 min_number($0 a, $0 b);\n"
                   "spirv_instruction(set = \"GLSL.std.450\", id = 80) $0 max_number($0 a, $0 b);\n",
    .forBuffers = "layout(constant_id = 4) const uint buffer_count = $0u;\n"
                  "layout(binding = 0, std430) $1buffer Buffer { uint words[]; } buffers[buffer_count];\n",
    .forQuads =
        "layout(binding = 0, std430) readonly buffer Quads { uvec4 quads[]; } in_quads[buffer_count];\n",
    .sharedBuffer = "coherent ",
    .arrays = {{{.global = "layout(constant_id = 16 + $2) const uint $0_place = $2u;\n"
                           "#define $0 buffers[$0_place].words\n"},
                {.global = "layout(binding = 1, std140) uniform Block { uvec4 $0[$1 / 4]; };\n"
                           "uint $0_word(uint i) { return $0[i >> 2][i & 3u]; }\n",
                 .element = "$0_word($1)"},
                {.global = "layout(binding = 1, std430) readonly buffer Block { uint $0[]; };\n"},
                {.global = "layout(binding = 3, std430) readonly buffer Tables { uint $0[]; };\n"},
                {.global = "layout(binding = 2, std430) coherent buffer Scratch { uint $0[]; };\n"},
                {.global = "shared uint $0[$1];\n"},
                {.local = "uint $0[$1];"},
                {.global =
                     "layout(constant_id = 5) const uint $0_words = 1u;\nshared uint $0[$0_words];\n"}}},
    .quadPart = "in_quads[$0_place].quads[$1].$2",
    .inlineWordsParameter = "",
    .fixedShape = "layout(local_size_x = $0, local_size_y = $1, local_size_z = $2) in;\n",
    .anyShape = "layout(local_size_x_id = 0, local_size_y_id = 1, local_size_z_id = 2) in;\n",
    .entry = "$0void main()",
    .unsignedTypes = {"uint"},
    .signedTypes = {"int"},
    .doubleSuffix = "lf",
    .conversion = "$0($1)",
    .floatFromBits = "uintBitsToFloat($0)",
    .bitsOfFloat = "floatBitsToUint($0)",
    .shaderOps = {"", "gl_LocalInvocationID.$1", "gl_WorkGroupID.$1", "gl_WorkGroupSize.$1",
                  "gl_NumWorkGroups.$1", "arguments.word[$0]", "has_fused_fma != 0u",
                  "packDouble2x32(uvec2($0, $1))", "unpackDouble2x32($0).x", "unpackDouble2x32($0).y",
                  "multiply_high($0, $1)"},
    .atomics = {"atomicAdd($0, $1)", "atomicAnd($0, $1)", "atomicOr($0, $1)", "atomicXor($0, $1)",
                "atomic_smin($0, $3, gl_SemanticsRelaxed, $1)",
                "atomic_smax($0, $3, gl_SemanticsRelaxed, $1)", "atomicMin($0, $1)", "atomicMax($0, $1)",
                "atomicExchange($0, $1)", "atomicCompSwap($0, $2, $1)"},
    .atomicSpaces = {"gl_ScopeDevice", "gl_ScopeDevice"},
    .natives = {"sin($0)", "cos($0)", "exp2($0)", "log2($0)", "sqrt($0)", "inversesqrt($0)"},
    .barriers = {"barrier()", "BARRIER(TILE)", "BARRIER(GLOBAL)", "BARRIER(TILE | GLOBAL)"},
    .fences = {"", "FENCE(TILE)", "FENCE(GLOBAL)", "FENCE(TILE | GLOBAL)"},
    .deviceFence = "memoryBarrier(gl_ScopeDevice, TILE | GLOBAL, gl_SemanticsAcquireRelease)",
    .absolute = "abs($0)",
    .roundToEven = "roundEven($0)",
    .minNumber = "min_number($0, $1)",
    .maxNumber = "max_number($0, $1)",
    .multiplyAdd = "fma($0, $1, $2)",
    .leadingZeros = "uint(31 - findMSB($0))",
    .countOnes = "uint(bitCount($0))",
};

} // namespace reamp::compiler::shader
