#include "image/dxbc/binding.h"

#include "image/dxbc/validator.h"

#include <algorithm>

namespace reamp::image::dxbc {
namespace {

void substitute(Operand& operand, const Specialization& launch) {
  if (const auto moved = launch.slots.find(operand.whole()); moved != launch.slots.end()) {
    operand.file = moved->second.file;
    operand.number = moved->second.number;
  } else if (operand.whole() == Register{File::Constants, kSpecialConstants} &&
             operand.selection == Selection::One) {
    operand = {File::Immediate, Selection::Scalar, 0, operand.modifiers,
               operand.components >= kFusedFmaWord ? -uint32_t{launch.hasFusedFma}
                                                   : launch.group[operand.components]};
  }
}

bool declaresBuffer(const Instruction& instruction) {
  return instruction.opcode == Opcode::DeclareResource || instruction.opcode == Opcode::DeclareUnordered;
}

/// Each register once, although several slots may now have it.
void redeclareBuffers(Program& program) {
  std::map<Register, uint32_t> controls;
  for (const Instruction& instruction : program)
    if (declaresBuffer(instruction))
      controls[instruction.operands[0].whole()] |= instruction.controls;
  auto place = std::ranges::find_if(program, declaresBuffer) - program.begin();
  std::erase_if(program, declaresBuffer);
  for (const auto& [buffer, flags] : controls)
    program.insert(program.begin() + place++,
                   {buffer.file == File::Resource ? Opcode::DeclareResource : Opcode::DeclareUnordered,
                    {Operand::of(buffer)},
                    flags});
}

} // namespace

Program specialize(const Program& stored, const Specialization& launch) {
  Program program = inlineCalls(stored);
  for (Instruction& instruction : program) {
    for (Operand& operand : instruction.operands)
      substitute(operand, launch);
    if (instruction.opcode == Opcode::DeclareGroup)
      std::ranges::transform(launch.group, instruction.operands.begin(), Operand::plain);
    if (instruction.opcode == Opcode::DeclareShared && instruction.operands[0].whole() == kLaunchMemory &&
        launch.launchMemoryBytes != 0)
      instruction.operands[1].number = launch.launchMemoryBytes;
  }
  std::erase_if(program, [](const Instruction& instruction) {
    return instruction.opcode == Opcode::DeclareConstants &&
           instruction.operands[0].number == kSpecialConstants;
  });
  redeclareBuffers(program);
  validate(program);
  return program;
}

} // namespace reamp::image::dxbc
