#pragma once

#include "image/dxbc/program.h"

namespace reamp::compiler::shader::dxbc {

using image::dxbc::File;
using image::dxbc::Opcode;
using image::dxbc::Operand;
using image::dxbc::Program;
using image::dxbc::Selection;

/// Collects one function's instructions over any number of variables, and then gives those their registers.
///
/// An Operand here is a value as it is read. As a result it is turned into the form for writing.
class Assembler {
public:
  /// A word or a double at the start of a register that the caller has set aside.
  static Operand fixed(uint32_t number, bool isDouble);
  static bool isDouble(const Operand& value) { return value.selection == Selection::Swizzle; }
  static Operand halfOf(Operand real, bool isHigh);

  Operand variable(bool isDouble = false);

  void emit(Opcode opcode, std::vector<Operand> operands = {}, uint32_t controls = 0);
  /// Into a new variable. Of an instruction with two results, `which` is wanted.
  Operand compute(Opcode opcode, std::vector<Operand> sources, unsigned which = 0);
  void move(const Operand& to, const Operand& from);
  Operand copyOf(const Operand& value);

  /// Appends the code, with registers from `firstFree` on. Returns the first that it leaves unused.
  uint32_t finish(Program& program, uint32_t firstFree);

private:
  Program code_;
  std::vector<bool> isDouble_;
};

} // namespace reamp::compiler::shader::dxbc
