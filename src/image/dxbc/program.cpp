#include "image/dxbc/program.h"

#include <algorithm>
#include <map>

namespace reamp::image::dxbc {
namespace {

constexpr OpcodeTraits kOpcodes[] = {
#define REAMP_OPCODE(name, number, mnemonic, operands, needs)                                                \
  {Opcode::name, mnemonic, operands, Needs::needs},
#include "image/dxbc/opcodes.def"
};

constexpr unsigned kDeepestCall = 32;
constexpr size_t kLongestProgram = size_t{1} << 22;

class Inliner {
public:
  explicit Inliner(std::span<const Instruction> rest) {
    for (;;) {
      const auto label = std::ranges::find(rest.rbegin(), rest.rend(), Opcode::Label, &Instruction::opcode);
      if (label == rest.rend())
        break;
      const std::span<const Instruction> body(label.base(), rest.end());
      if (body.empty() || std::ranges::find(body, Opcode::Return, &Instruction::opcode) != body.end() - 1)
        throw InvalidShader("a subroutine does not return at its end alone");
      subroutines_[label->operands.at(0).number] = body.first(body.size() - 1);
      rest = rest.first(rest.size() - body.size() - 1);
    }
    append(rest, 0);
  }

  Program flat;

private:
  void append(std::span<const Instruction> body, unsigned depth) {
    if (depth > kDeepestCall)
      throw InvalidShader("its calls nest more than " + std::to_string(kDeepestCall) + " deep");
    for (const Instruction& instruction : body) {
      if (++visited_ > kLongestProgram)
        throw InvalidShader("it has more than " + std::to_string(kLongestProgram) + " instructions");
      if (instruction.opcode != Opcode::Call)
        flat.push_back(instruction);
      else if (const auto callee = subroutines_.find(instruction.operands.at(0).number);
               callee != subroutines_.end())
        append(callee->second, depth + 1);
      else
        throw InvalidShader("it calls a label that is missing");
    }
  }

  std::map<uint32_t, std::span<const Instruction>> subroutines_;
  size_t visited_ = 0;
};

} // namespace

std::span<const OpcodeTraits> allOpcodes() {
  return kOpcodes;
}

const OpcodeTraits& traitsOf(Opcode opcode) {
  static constexpr auto kByNumber = [] {
    std::array<const OpcodeTraits*, 256> table{};
    for (const OpcodeTraits& traits : kOpcodes)
      table[static_cast<uint32_t>(traits.opcode)] = &traits;
    return table;
  }();
  const auto number = static_cast<uint32_t>(opcode);
  if (number >= kByNumber.size() || !kByNumber[number])
    throw InvalidShader("it has the unknown opcode " + std::to_string(number));
  return *kByNumber[number];
}

uint8_t Operand::mask() const {
  switch (selection) {
  case Selection::Mask:
    return components;
  case Selection::One:
    return 1 << components % kComponents;
  case Selection::Swizzle:
    return 1 << (components & 3) | 1 << (components >> 2 & 3) | 1 << (components >> 4 & 3) |
           1 << (components >> 6);
  default:
    return 0;
  }
}

bool rounds(Opcode opcode) {
  using enum Opcode;
  constexpr Opcode all[] = {FloatAdd,       FloatMultiply,   FloatMultiplyAdd, FloatDivide,
                            SignedToFloat,  UnsignedToFloat, DoubleToFloat,    DoubleAdd,
                            DoubleMultiply, DoubleFma,       DoubleDivide};
  return std::ranges::count(all, opcode) != 0;
}

unsigned dimensionsOf(File file) {
  switch (file) {
  case File::Array:
  case File::Constants:
    return 2;
  case File::Temp:
  case File::Resource:
  case File::Label:
  case File::Unordered:
  case File::Shared:
    return 1;
  default:
    return 0;
  }
}

Needs needsOf(const Program& program) {
  Needs most = Needs::Nothing;
  for (const Instruction& instruction : program)
    most = std::max(most, traitsOf(instruction.opcode).needs);
  return most;
}

Program inlineCalls(const Program& program) {
  return std::move(Inliner(program).flat);
}

} // namespace reamp::image::dxbc
