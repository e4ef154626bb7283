#pragma once

#include "compiler/targets/shader/dxbc/assembler.h"
#include "compiler/targets/shader/shader_form.h"

namespace reamp::compiler::shader::dxbc {

/// Chooses the instructions for each operation of the shader form. A truth value is a word of equal bits.
class Operations {
public:
  /// `registers` has one for each of the shader's arrays.
  Operations(Assembler& code, const ShaderForm& shader, llvm::ArrayRef<image::dxbc::Register> registers)
      : code_(code), shader_(shader), registers_(registers) {}

  Operand valueOf(const llvm::Value* value);
  void define(const llvm::Value* value, const Operand& operand) { values_[value] = operand; }

  /// Not for a phi, a terminator or a call of a function.
  void emit(const llvm::Instruction& instruction) { define(&instruction, compute(instruction)); }

private:
  Operand compute(const llvm::Instruction& instruction);
  Operand realOf(const llvm::Value* value);
  Operand joinHalves(const Operand& low, const Operand& high);
  Operand withSignBit(Opcode opcode, const Operand& real, uint32_t mask);
  Operand onReals(Opcode forFloats, Opcode forDoubles, llvm::ArrayRef<const llvm::Value*> operands);
  Operand arithmetic(const llvm::BinaryOperator& instruction);
  Operand comparison(const llvm::CmpInst& instruction);
  Operand conversion(const llvm::CastInst& instruction);
  Operand intrinsic(const llvm::CallInst& call);
  Operand shaderOperation(const llvm::CallInst& call);
  Operand kernelOperation(const llvm::CallInst& call);
  Operand access(const WordAccess& access, bool isResultUsed);
  Operand addressOf(const Operand& index);
  Operand elementOf(image::dxbc::Register array, Operand index);
  Operand load(image::dxbc::Register memory, const Operand& index);

  Assembler& code_;
  const ShaderForm& shader_;
  llvm::ArrayRef<image::dxbc::Register> registers_;
  llvm::DenseMap<const llvm::Value*, Operand> values_;
};

/// Unless the launch chooses it.
std::optional<std::array<uint32_t, 3>> fixedGroupOf(const ShaderForm& shader);

} // namespace reamp::compiler::shader::dxbc
