// The part of Operations that reaches memory.
#include "compiler/targets/shader/dxbc/operations.h"

namespace reamp::compiler::shader::dxbc {
namespace {

/// By AtomicKind: with and without a result.
constexpr std::pair<Opcode, std::optional<Opcode>> kAtomicOpcodes[] = {
    {Opcode::FetchAdd, Opcode::AtomicAdd},
    {Opcode::FetchAnd, Opcode::AtomicAnd},
    {Opcode::FetchOr, Opcode::AtomicOr},
    {Opcode::FetchXor, Opcode::AtomicXor},
    {Opcode::FetchSignedMin, Opcode::AtomicSignedMin},
    {Opcode::FetchSignedMax, Opcode::AtomicSignedMax},
    {Opcode::FetchMin, Opcode::AtomicMin},
    {Opcode::FetchMax, Opcode::AtomicMax},
    {Opcode::Exchange, std::nullopt},
    {Opcode::CompareExchange, std::nullopt}};

} // namespace

Operand Operations::addressOf(const Operand& index) {
  return index.file == File::Immediate ? Operand::immediate(index.number * kWordBytes)
                                       : code_.compute(Opcode::ShiftLeft, {index, Operand::immediate(2)});
}

Operand Operations::elementOf(image::dxbc::Register array, Operand index) {
  Operand element = Operand::of(array, Selection::One);
  if (index.file == File::Immediate) {
    element.element = index.number;
    return element;
  }
  if (index.file != File::Temp)
    index = code_.copyOf(index);
  element.indexWord = index.number * image::dxbc::kComponents + index.components;
  return element;
}

Operand Operations::load(image::dxbc::Register memory, const Operand& index) {
  return memory.file == File::Array
             ? code_.copyOf(elementOf(memory, index))
             : code_.compute(Opcode::Load, {addressOf(index), Operand::of(memory, Selection::Swizzle)});
}

Operand Operations::access(const WordAccess& access, bool isResultUsed) {
  const image::dxbc::Register memory = registers_[access.array];
  Operand index = valueOf(access.index);
  // Only the launch knows the size that a constant index would be checked against.
  if (shader_.arrays[access.array].space == Space::LaunchGroup && index.file == File::Immediate)
    index = code_.copyOf(index);
  if (access.op == ShaderOp::Read) {
    if (!access.guard)
      return load(memory, index);
    // Reading beyond a buffer is harmless, and every other array has a first word.
    const Operand guard = valueOf(access.guard);
    if (memory.file == File::Array || memory.file == File::Shared)
      index = code_.compute(Opcode::And, {index, guard});
    return code_.compute(Opcode::And, {load(memory, index), guard});
  }

  const Operand value = valueOf(access.value);
  const Operand result =
      access.guard && isResultUsed ? code_.copyOf(Operand::immediate(0)) : code_.variable();
  if (access.guard)
    code_.emit(Opcode::If, {valueOf(access.guard)}, image::dxbc::IfNotZero);
  const auto& [withResult, without] = kAtomicOpcodes[static_cast<unsigned>(access.atomic)];
  if (memory.file == File::Array)
    code_.move(elementOf(memory, index), value);
  else if (access.op == ShaderOp::Write)
    code_.emit(Opcode::Store, {Operand::of(memory, Selection::Mask, 1), addressOf(index), value});
  else if (access.atomic == AtomicKind::CompareExchange)
    code_.emit(withResult, {result, Operand::of(memory), addressOf(index), valueOf(access.expected), value});
  else if (isResultUsed || !without)
    code_.emit(withResult, {result, Operand::of(memory), addressOf(index), value});
  else
    code_.emit(*without, {Operand::of(memory), addressOf(index), value});
  if (access.guard)
    code_.emit(Opcode::EndIf);
  return result;
}

} // namespace reamp::compiler::shader::dxbc
