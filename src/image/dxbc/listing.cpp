#include "image/dxbc/program.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace reamp::image::dxbc {
namespace {

constexpr std::string_view kComponentNames = "xyzw";

std::string_view prefixOf(File file) {
  constexpr std::pair<File, std::string_view> prefixes[] = {{File::Temp, "r"},
                                                            {File::Array, "x"},
                                                            {File::Resource, "t"},
                                                            {File::Constants, "cb"},
                                                            {File::Label, "l"},
                                                            {File::Null, "null"},
                                                            {File::Unordered, "u"},
                                                            {File::Shared, "g"},
                                                            {File::GroupId, "vThreadGroupID"},
                                                            {File::ThreadInGroup, "vThreadIDInGroup"}};
  const auto* found = std::ranges::find(prefixes, file, &std::pair<File, std::string_view>::first);
  return found == std::end(prefixes) ? "unknown" : found->second;
}

std::string immediateText(uint32_t bits, bool isFloat) {
  constexpr uint32_t largestDecimal = 0xffff;
  char digits[32];
  if (const auto real = std::bit_cast<float>(bits); isFloat && std::isnormal(real)) {
    const std::string text(digits, std::to_chars(digits, std::end(digits), real).ptr);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }
  if (bits <= largestDecimal || -bits <= largestDecimal)
    return std::to_string(static_cast<int32_t>(bits));
  return "0x" + std::string(digits, std::to_chars(digits, std::end(digits), bits, 16).ptr);
}

std::string registerText(const Operand& operand) {
  std::string text(prefixOf(operand.file));
  if (dimensionsOf(operand.file) >= 1)
    text += std::to_string(operand.number);
  if (dimensionsOf(operand.file) == 2) {
    text += '[';
    if (const std::optional<uint32_t> word = operand.indexWord)
      text += "r" + std::to_string(*word / kComponents) + "." + kComponentNames[*word % kComponents] + " + ";
    text += std::to_string(operand.element) + "]";
  }
  text += operand.mask() == 0 ? "" : ".";
  for (unsigned place = 0; place < kComponents; ++place)
    if (operand.selection == Selection::Swizzle)
      text += kComponentNames[operand.components >> 2 * place & 3];
    else if (operand.mask() >> place & 1)
      text += kComponentNames[place];
  return text;
}

std::string operandText(const Operand& operand, bool isFloat) {
  if (operand.file == File::Number)
    return std::to_string(operand.number);
  const std::string text = operand.file == File::Immediate
                               ? "l(" + immediateText(operand.number, isFloat) + ")"
                               : registerText(operand);
  return (operand.modifiers & Negated ? "-" : "") + (operand.modifiers & Absolute ? "|" + text + "|" : text);
}

std::string controlsText(const Instruction& instruction) {
  auto when = [&](Control control, const char* text) {
    return std::string(instruction.controls & control ? text : "");
  };
  switch (instruction.opcode) {
  case Opcode::DeclareFlags:
    return when(EnablesDoubles, " enableDoublePrecisionFloatOps") +
           when(EnablesFullDoubles, " | enable11_1DoubleExtensions");
  case Opcode::DeclareUnordered:
    return when(GloballyCoherent, "_glc");
  case Opcode::If:
    return instruction.controls & IfNotZero ? "_nz" : "_z";
  case Opcode::Sync:
    return when(SyncsUnordered, "_uglobal") + when(SyncsShared, "_g") + when(SyncsThreads, "_t");
  default:
    return instruction.controls >> kPreciseShift != 0 ? " [precise]" : "";
  }
}

} // namespace

std::string listingOf(const Instruction& instruction) {
  const OpcodeTraits& traits = traitsOf(instruction.opcode);
  std::string text = std::string(traits.mnemonic) + controlsText(instruction);
  for (size_t i = 0; i < instruction.operands.size(); ++i)
    text += (i == 0 ? " " : ", ") +
            operandText(instruction.operands[i], i < traits.operands.size() && traits.operands[i] == 'f');
  return text;
}

std::string listingOf(const Program& program) {
  std::string text = "cs_5_0\n";
  size_t depth = 0;
  for (const Instruction& instruction : program) {
    const Opcode opcode = instruction.opcode;
    depth -= depth > 0 && (opcode == Opcode::Else || opcode == Opcode::EndIf || opcode == Opcode::EndLoop);
    text.append(2 * depth, ' ').append(listingOf(instruction)) += '\n';
    depth += opcode == Opcode::If || opcode == Opcode::Else || opcode == Opcode::Loop;
  }
  return text;
}

} // namespace reamp::image::dxbc
