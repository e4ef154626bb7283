#include "compiler/targets/shader/dxbc/operations.h"

#include "image/dxbc/binding.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace reamp::compiler::shader::dxbc {
namespace {

namespace format = image::dxbc;

constexpr uint32_t kSignBit = 1U << 31;

[[noreturn]] void reportUnknown(const Instruction& instruction) {
  reportFatalInternalError(formatv("the DXBC encoder has no instruction for{0}", instruction));
}

Operand negated(Operand value, bool isFloat) {
  if (value.file == File::Immediate)
    return Operand::immediate(isFloat ? value.number ^ kSignBit : -value.number);
  value.modifiers ^= format::Negated;
  return value;
}

uint32_t syncControls(unsigned fences) {
  return (fences & (FenceTile | FenceDevice) ? format::SyncsShared : 0U) |
         (fences & (FenceGlobal | FenceDevice) ? format::SyncsUnordered : 0U);
}

} // namespace

std::optional<std::array<uint32_t, 3>> fixedGroupOf(const ShaderForm& shader) {
  const image::KernelImage& image = shader.kernel.image;
  return image.isTiled() && !image.hasLaunchTile && !shader.code.isFolded ? std::optional(image.tile)
                                                                          : std::nullopt;
}

Operand Operations::valueOf(const Value* value) {
  if (isa<UndefValue>(value))
    value = Constant::getNullValue(value->getType());
  if (const auto* number = dyn_cast<ConstantInt>(value))
    return Operand::immediate(number->getBitWidth() == 1 ? number->getSExtValue() : number->getZExtValue());
  const auto* real = dyn_cast<ConstantFP>(value);
  if (!real)
    return values_.at(value);
  const uint64_t bits = real->getValue().bitcastToAPInt().getZExtValue();
  return real->getType()->isFloatTy() ? Operand::immediate(bits)
                                      : joinHalves(Operand::immediate(bits), Operand::immediate(bits >> 32));
}

/// Arithmetic takes a negation or an absolute value for free.
Operand Operations::realOf(const Value* value) {
  if (const auto* negation = dyn_cast<UnaryOperator>(value))
    return negated(realOf(negation->getOperand(0)), true);
  const auto* call = dyn_cast<IntrinsicInst>(value);
  if (!call || call->getIntrinsicID() != Intrinsic::fabs || isa<Constant>(call->getArgOperand(0)))
    return valueOf(value);
  Operand size = realOf(call->getArgOperand(0));
  size.modifiers = format::Absolute;
  return size;
}

Operand Operations::joinHalves(const Operand& low, const Operand& high) {
  const Operand real = code_.variable(true);
  code_.move(Assembler::halfOf(real, false), low);
  code_.move(Assembler::halfOf(real, true), high);
  return real;
}

/// A move with a modifier might flush a denormal.
Operand Operations::withSignBit(Opcode opcode, const Operand& real, uint32_t mask) {
  if (!Assembler::isDouble(real))
    return code_.compute(opcode, {real, Operand::immediate(mask)});
  return joinHalves(Assembler::halfOf(real, false), withSignBit(opcode, Assembler::halfOf(real, true), mask));
}

Operand Operations::onReals(Opcode forFloats, Opcode forDoubles, ArrayRef<const Value*> operands) {
  std::vector<Operand> sources(operands.size());
  std::ranges::transform(operands, sources.begin(), std::bind_front(&Operations::realOf, this));
  return code_.compute(operands[0]->getType()->isFloatTy() ? forFloats : forDoubles, std::move(sources));
}

Operand Operations::compute(const Instruction& instruction) {
  auto operand = [&](unsigned position) { return valueOf(instruction.getOperand(position)); };
  if (const auto* each = dyn_cast<BinaryOperator>(&instruction))
    return arithmetic(*each);
  if (const auto* each = dyn_cast<CmpInst>(&instruction))
    return comparison(*each);
  if (const auto* each = dyn_cast<CastInst>(&instruction))
    return conversion(*each);
  if (const auto* each = dyn_cast<IntrinsicInst>(&instruction))
    return intrinsic(*each);
  if (const auto word = WordAccess::of(&instruction))
    return access(*word, !instruction.use_empty());
  if (const auto* each = dyn_cast<CallInst>(&instruction))
    return opOf(each) == Op::None ? shaderOperation(*each) : kernelOperation(*each);
  if (isa<SelectInst>(instruction))
    return code_.compute(instruction.getType()->isDoubleTy() ? Opcode::DoubleChoose : Opcode::Choose,
                         {operand(0), operand(1), operand(2)});
  if (instruction.getOpcode() == Instruction::FNeg)
    return withSignBit(Opcode::Xor, operand(0), kSignBit);
  reportUnknown(instruction);
}

Operand Operations::arithmetic(const BinaryOperator& instruction) {
  const Value* left = instruction.getOperand(0);
  const Value* right = instruction.getOperand(1);
  auto onWords = [&](Opcode opcode, unsigned which = 0) {
    return code_.compute(opcode, {valueOf(left), valueOf(right)}, which);
  };
  switch (instruction.getOpcode()) {
  case Instruction::Add:
    return onWords(Opcode::Add);
  case Instruction::Sub:
    return code_.compute(Opcode::Add, {valueOf(left), negated(valueOf(right), false)});
  case Instruction::Mul:
    return onWords(Opcode::Multiply, 1);
  case Instruction::UDiv:
  case Instruction::URem:
    return onWords(Opcode::Divide, instruction.getOpcode() == Instruction::URem);
  case Instruction::Shl:
    return onWords(Opcode::ShiftLeft);
  case Instruction::LShr:
    return onWords(Opcode::ShiftRight);
  case Instruction::AShr:
    return onWords(Opcode::SignedShiftRight);
  case Instruction::And:
    return onWords(Opcode::And);
  case Instruction::Or:
    return onWords(Opcode::Or);
  case Instruction::Xor:
    return onWords(Opcode::Xor);
  case Instruction::FAdd:
    return onReals(Opcode::FloatAdd, Opcode::DoubleAdd, {left, right});
  case Instruction::FSub:
    return code_.compute(left->getType()->isFloatTy() ? Opcode::FloatAdd : Opcode::DoubleAdd,
                         {realOf(left), negated(realOf(right), true)});
  case Instruction::FMul:
    return onReals(Opcode::FloatMultiply, Opcode::DoubleMultiply, {left, right});
  case Instruction::FDiv:
    return onReals(Opcode::FloatDivide, Opcode::DoubleDivide, {left, right});
  default:
    reportUnknown(instruction);
  }
}

Operand Operations::comparison(const CmpInst& instruction) {
  struct Test {
    CmpInst::Predicate predicate;
    Opcode opcode;
    Opcode forDoubles = {};
  };
  static constexpr Test tests[] = {{CmpInst::ICMP_EQ, Opcode::Equal},
                                   {CmpInst::ICMP_NE, Opcode::Unequal},
                                   {CmpInst::ICMP_ULT, Opcode::Less},
                                   {CmpInst::ICMP_UGE, Opcode::AtLeast},
                                   {CmpInst::ICMP_SLT, Opcode::SignedLess},
                                   {CmpInst::ICMP_SGE, Opcode::SignedAtLeast},
                                   {CmpInst::FCMP_OEQ, Opcode::FloatEqual, Opcode::DoubleEqual},
                                   {CmpInst::FCMP_OLT, Opcode::FloatLess, Opcode::DoubleLess},
                                   {CmpInst::FCMP_OGE, Opcode::FloatAtLeast, Opcode::DoubleAtLeast}};
  // Wine's own `ne` is false for NaN.
  if (instruction.getPredicate() == CmpInst::FCMP_UNE)
    return code_.compute(Opcode::Xor, {onReals(Opcode::FloatEqual, Opcode::DoubleEqual,
                                               {instruction.getOperand(0), instruction.getOperand(1)}),
                                       Operand::immediate(~0U)});
  for (const Test& test : tests) {
    const bool swaps = test.predicate != instruction.getPredicate();
    if (swaps && test.predicate != instruction.getSwappedPredicate())
      continue;
    const Value* left = instruction.getOperand(swaps);
    const Value* right = instruction.getOperand(!swaps);
    return isa<FCmpInst>(instruction) ? onReals(test.opcode, test.forDoubles, {left, right})
                                      : code_.compute(test.opcode, {valueOf(left), valueOf(right)});
  }
  reportUnknown(instruction);
}

Operand Operations::conversion(const CastInst& instruction) {
  const Value* source = instruction.getOperand(0);
  const bool isToFloat = instruction.getType()->isFloatTy();
  auto masked = [&](const Type* type) {
    return code_.compute(
        Opcode::And,
        {valueOf(source), Operand::immediate(maskTrailingOnes<uint32_t>(type->getIntegerBitWidth()))});
  };
  switch (instruction.getOpcode()) {
  case Instruction::BitCast:
    return valueOf(source);
  case Instruction::ZExt:
    return source->getType()->isIntegerTy(1) ? masked(source->getType()) : valueOf(source);
  case Instruction::Trunc:
    return masked(instruction.getType());
  case Instruction::SIToFP:
    return code_.compute(isToFloat ? Opcode::SignedToFloat : Opcode::SignedToDouble, {valueOf(source)});
  case Instruction::UIToFP:
    return code_.compute(isToFloat ? Opcode::UnsignedToFloat : Opcode::UnsignedToDouble, {valueOf(source)});
  case Instruction::FPToSI:
    return onReals(Opcode::FloatToSigned, Opcode::DoubleToSigned, source);
  case Instruction::FPToUI:
    return onReals(Opcode::FloatToUnsigned, Opcode::DoubleToUnsigned, source);
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return code_.compute(isToFloat ? Opcode::DoubleToFloat : Opcode::FloatToDouble, {valueOf(source)});
  default:
    reportUnknown(instruction);
  }
}

Operand Operations::intrinsic(const CallInst& call) {
  const SmallVector<const Value*, 3> operands(call.args());
  auto onWords = [&](Opcode opcode) {
    return code_.compute(opcode, {valueOf(operands[0]), valueOf(operands[1])});
  };
  auto onFloat = [&](Opcode opcode) { return code_.compute(opcode, {realOf(operands[0])}); };
  switch (call.getIntrinsicID()) {
  case Intrinsic::umin:
    return onWords(Opcode::Min);
  case Intrinsic::umax:
    return onWords(Opcode::Max);
  case Intrinsic::smin:
    return onWords(Opcode::SignedMin);
  case Intrinsic::smax:
    return onWords(Opcode::SignedMax);
  case Intrinsic::ctpop:
    return code_.compute(Opcode::CountBits, {valueOf(operands[0])});
  case Intrinsic::ctlz:
    return code_.compute(
        Opcode::Min, {code_.compute(Opcode::FirstHighBit, {valueOf(operands[0])}), Operand::immediate(32)});
  case Intrinsic::minnum:
  case Intrinsic::minimumnum:
    return onReals(Opcode::FloatMin, Opcode::DoubleMin, operands);
  case Intrinsic::maxnum:
  case Intrinsic::maximumnum:
    return onReals(Opcode::FloatMax, Opcode::DoubleMax, operands);
  case Intrinsic::fabs:
    return withSignBit(Opcode::And, valueOf(operands[0]), ~kSignBit);
  case Intrinsic::floor:
    return onFloat(Opcode::RoundDown);
  case Intrinsic::ceil:
    return onFloat(Opcode::RoundUp);
  case Intrinsic::trunc:
    return onFloat(Opcode::RoundToZero);
  case Intrinsic::rint:
    return onFloat(Opcode::RoundToEven);
  case Intrinsic::sqrt:
    return onFloat(Opcode::Sqrt);
  case Intrinsic::fmuladd:
    // A device with limited doubles has no dfma.
    if (call.getType()->isDoubleTy())
      return code_.compute(
          Opcode::DoubleAdd,
          {onReals({}, Opcode::DoubleMultiply, {operands[0], operands[1]}), realOf(operands[2])});
    // The math library subtracts a constant in several parts, which must stay apart. Wine's own Direct3D
    // forgets that a mad is precise, and its driver then adds them up.
    if (!call.hasAllowContract() && (isa<Constant>(operands[0]) || isa<Constant>(operands[1])))
      return code_.compute(Opcode::FloatAdd, {onReals(Opcode::FloatMultiply, {}, {operands[0], operands[1]}),
                                              realOf(operands[2])});
    [[fallthrough]];
  case Intrinsic::fma:
    return onReals(Opcode::FloatMultiplyAdd, Opcode::DoubleFma, operands);
  default:
    reportUnknown(call);
  }
}

Operand Operations::shaderOperation(const CallInst& call) {
  auto operand = [&](unsigned position) { return valueOf(call.getArgOperand(position)); };
  switch (const ShaderOp op = shaderOpOf(&call)) {
  case ShaderOp::Thread:
  case ShaderOp::Group:
    return Operand::of({op == ShaderOp::Thread ? File::ThreadInGroup : File::GroupId, 0}, Selection::One,
                       selectorOf(&call));
  case ShaderOp::GroupSize:
    if (const auto group = fixedGroupOf(shader_))
      return Operand::immediate((*group)[selectorOf(&call)]);
    return Operand::constant(format::kSpecialConstants, selectorOf(&call));
  case ShaderOp::GroupCount:
    return Operand::constant(format::kLaunchConstants, selectorOf(&call));
  case ShaderOp::InlineWord:
    return Operand::constant(format::kLaunchConstants, format::kFirstInlineWord + selectorOf(&call));
  case ShaderOp::HasFusedFma:
    return Operand::constant(format::kSpecialConstants, format::kFusedFmaWord);
  case ShaderOp::Join:
    return joinHalves(operand(0), operand(1));
  case ShaderOp::LowHalf:
  case ShaderOp::HighHalf:
    return Assembler::halfOf(operand(0), op == ShaderOp::HighHalf);
  case ShaderOp::QuadPart:
    return load(
        registers_[selectorOf(&call)],
        code_.compute(Opcode::Add,
                      {code_.compute(Opcode::ShiftLeft, {operand(1), Operand::immediate(2)}), operand(2)}));
  default:
    reportUnknown(call);
  }
}

Operand Operations::kernelOperation(const CallInst& call) {
  const unsigned selector = selectorOf(&call);
  const uint32_t memory = syncControls(selector);
  switch (opOf(&call)) {
  case Op::Barrier:
    code_.emit(Opcode::Sync, {}, format::SyncsThreads | (memory != 0 ? memory : format::SyncsShared));
    return {};
  case Op::Fence:
    if (memory != 0)
      code_.emit(Opcode::Sync, {}, memory);
    return {};
  case Op::Native: {
    constexpr Opcode byFunction[] = {Opcode::SinCos, Opcode::SinCos, Opcode::Exp2,
                                     Opcode::Log2,   Opcode::Sqrt,   Opcode::Rsqrt};
    return code_.compute(byFunction[selector], {realOf(call.getArgOperand(1))},
                         static_cast<NativeFunction>(selector) == NativeFunction::Cos);
  }
  default:
    reportUnknown(call);
  }
}

} // namespace reamp::compiler::shader::dxbc
