#include "compiler/targets/shader/spirv.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GLSL.std.450.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/SPIRV/spirv.hpp>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/EndianStream.h>

namespace reamp::compiler::shader {
namespace {

using Words = llvm::ArrayRef<uint32_t>;

constexpr size_t kHeaderWords = 5;

spv::Op opcodeOf(Words instruction) {
  return static_cast<spv::Op>(instruction[0] & spv::OpCodeMask);
}

std::vector<Words> instructionsOf(Words module) {
  std::vector<Words> instructions;
  for (Words rest = module.drop_front(kHeaderWords); !rest.empty();
       rest = rest.drop_front(instructions.back().size()))
    instructions.push_back(rest.take_front(rest[0] >> spv::WordCountShift));
  return instructions;
}

bool isFloatArithmetic(Words instruction) {
  spv::Op op = opcodeOf(instruction);
  return llvm::is_contained({spv::OpFAdd, spv::OpFSub, spv::OpFMul, spv::OpFDiv, spv::OpFNegate}, op) ||
         (op == spv::OpExtInst && instruction[4] == GLSLstd450Fma);
}

/// Also drops the variables' names, which are only numbers.
std::string withExactArithmetic(Words module) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  auto write = [&](Words words) {
    llvm::support::endian::write_array(stream, words, llvm::endianness::little);
  };
  write(module.take_front(kHeaderWords));
  std::vector<Words> instructions = instructionsOf(module);
  bool isDecorated = false;
  for (Words instruction : instructions) {
    spv::Op op = opcodeOf(instruction);
    // Decorations stand before the types, of which the entry's comes first.
    if (op == spv::OpTypeVoid && !std::exchange(isDecorated, true))
      for (Words operation : llvm::make_filter_range(instructions, isFloatArithmetic))
        write({3U << spv::WordCountShift | spv::OpDecorate, operation[2], spv::DecorationNoContraction});
    if (op != spv::OpName && op != spv::OpMemberName)
      write(instruction);
  }
  return bytes;
}

/// The device's own limits count, and the runtime checks them.
TBuiltInResource generousLimits() {
  TBuiltInResource limits = *GetDefaultResources();
  limits.maxComputeWorkGroupSizeX = limits.maxComputeWorkGroupSizeY = limits.maxComputeWorkGroupSizeZ =
      INT_MAX;
  return limits;
}

} // namespace

llvm::Expected<std::string> compileGlsl(const std::string& source) {
  constexpr int glslVersion = 450;
  constexpr int vulkanRulesVersion = 100;
  static const bool isInitialized = glslang::InitializeProcess();
  static const TBuiltInResource limits = generousLimits();
  if (!isInitialized)
    return llvm::createStringError("glslang does not start");

  glslang::TShader shader(EShLangCompute);
  const char* text = source.c_str();
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, vulkanRulesVersion);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgSuppressWarnings);
  auto complaint = [](llvm::StringRef log) {
    return llvm::createStringError("glslang reports: " + log.trim());
  };
  if (!shader.parse(&limits, glslVersion, false, rules))
    return complaint(shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules))
    return complaint(program.getInfoLog());

  std::vector<uint32_t> module;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), module);
  return withExactArithmetic(module);
}

} // namespace reamp::compiler::shader
