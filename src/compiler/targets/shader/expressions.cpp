#include "compiler/targets/shader/expressions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/FormatVariadic.h>

#include <charconv>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

[[noreturn]] void reportIllegal(const Instruction& instruction) {
  reportFatalInternalError(formatv("the shader legaliser left behind{0}", instruction));
}

template <class Real>
std::string shortestDigits(Real number) {
  std::array<char, 32> digits{};
  std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string floatDigits(float number) {
  std::string text = shortestDigits(number);
  // glslang reads a double and rounds that.
  double read = 0;
  std::from_chars(text.data(), text.data() + text.size(), read);
  return static_cast<float>(read) == number ? text : shortestDigits<double>(number);
}

Pattern patternOf(const BinaryOperator& instruction) {
  bool isLogic = instruction.getType()->isIntegerTy(1);
  switch (instruction.getOpcode()) {
  case Instruction::Add:
  case Instruction::FAdd:
    return "$0 + $1";
  case Instruction::Sub:
  case Instruction::FSub:
    return "$0 - $1";
  case Instruction::Mul:
  case Instruction::FMul:
    return "$0 * $1";
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::FDiv:
    return "$0 / $1";
  case Instruction::URem:
    return "$0 % $1";
  case Instruction::Shl:
    return "$0 << $1";
  case Instruction::LShr:
  case Instruction::AShr:
    return "$0 >> $1";
  case Instruction::And:
    return isLogic ? "$0 && $1" : "$0 & $1";
  case Instruction::Or:
    return isLogic ? "$0 || $1" : "$0 | $1";
  case Instruction::Xor:
    if (auto* mask = dyn_cast<ConstantInt>(instruction.getOperand(1)); mask && mask->isMinusOne())
      return isLogic ? "!$0" : "~$0";
    return isLogic ? "$0 != $1" : "$0 ^ $1";
  default:
    reportIllegal(instruction);
  }
}

Pattern patternOf(const CmpInst& instruction) {
  struct Relation {
    Pattern pattern;
    std::array<CmpInst::Predicate, 3> predicates;
  };
  using Is = CmpInst;
  static constexpr Relation relations[] = {{"$0 == $1", {Is::ICMP_EQ, Is::ICMP_EQ, Is::FCMP_OEQ}},
                                           {"$0 != $1", {Is::ICMP_NE, Is::ICMP_NE, Is::FCMP_UNE}},
                                           {"$0 < $1", {Is::ICMP_ULT, Is::ICMP_SLT, Is::FCMP_OLT}},
                                           {"$0 <= $1", {Is::ICMP_ULE, Is::ICMP_SLE, Is::FCMP_OLE}},
                                           {"$0 > $1", {Is::ICMP_UGT, Is::ICMP_SGT, Is::FCMP_OGT}},
                                           {"$0 >= $1", {Is::ICMP_UGE, Is::ICMP_SGE, Is::FCMP_OGE}}};
  for (const Relation& relation : relations)
    if (is_contained(relation.predicates, instruction.getPredicate()))
      return relation.pattern;
  reportIllegal(instruction);
}

} // namespace

std::string Expressions::typeName(const Type* type) const {
  if (type->isFloatingPointTy())
    return type->isFloatTy() ? "float" : "double";
  return type->isIntegerTy(1) ? "bool" : dialect_.unsignedTypes[wordCount(type) - 1].str();
}

std::string Expressions::integer(const APInt& number) const {
  if (number.getBitWidth() == 1)
    return number.isOne() ? "true" : "false";
  constexpr uint64_t largestDecimal = 0xffff;
  uint64_t bits = number.getZExtValue();
  return (bits > largestDecimal ? "0x" + utohexstr(bits, true) : utostr(bits)) +
         (number.getBitWidth() > 32 ? "ul" : "u");
}

std::string Expressions::real(const APFloat& number) const {
  APInt bits = number.bitcastToAPInt();
  bool isFloat = bits.getBitWidth() == 32;
  if (number.isNormal() || number.isPosZero())
    return isFloat ? floatDigits(number.convertToFloat()) + "f"
                   : shortestDigits(number.convertToDouble()) + dialect_.doubleSuffix.str();
  if (isFloat)
    return spell(dialect_.floatFromBits, integer(bits));
  return spell(dialect_.shaderOps[static_cast<unsigned>(ShaderOp::Join)],
               {integer(bits.trunc(32)), integer(bits.extractBits(32, 32))});
}

std::string Expressions::value(const Value* value) const {
  if (isa<UndefValue>(value))
    value = Constant::getNullValue(value->getType());
  if (const auto* number = dyn_cast<ConstantInt>(value))
    return integer(number->getValue());
  if (const auto* number = dyn_cast<ConstantFP>(value))
    return real(number->getValue());
  std::string name = nameOf_(value);
  return name.empty() ? operation(*cast<Instruction>(value)) : name;
}

std::string Expressions::convert(const std::string& type, const std::string& text) const {
  return spell(dialect_.conversion, {type, text});
}

std::string Expressions::asSigned(const Value* operand) const {
  const auto* number = dyn_cast<ConstantInt>(operand);
  if (number && number->getBitWidth() == 32 && !number->isMinValue(true))
    return itostr(number->getSExtValue());
  return convert(dialect_.signedTypes[wordCount(operand->getType()) - 1].str(), value(operand));
}

std::string Expressions::operation(const Instruction& instruction) const {
  auto operand = [&](unsigned position) { return value(instruction.getOperand(position)); };
  if (const auto* each = dyn_cast<BinaryOperator>(&instruction))
    return binary(*each);
  if (const auto* each = dyn_cast<CmpInst>(&instruction))
    return comparison(*each);
  if (const auto* each = dyn_cast<CastInst>(&instruction))
    return conversion(*each);
  if (const auto* each = dyn_cast<CallInst>(&instruction))
    return call(*each);
  if (isa<SelectInst>(instruction))
    return spell("$0 ? $1 : $2", {operand(0), operand(1), operand(2)});
  if (instruction.getOpcode() == Instruction::FNeg)
    return spell("-$0", operand(0));
  reportIllegal(instruction);
}

std::string Expressions::binary(const BinaryOperator& instruction) const {
  const Value* left = instruction.getOperand(0);
  const Value* right = instruction.getOperand(1);
  if (is_contained({Instruction::SDiv, Instruction::AShr}, instruction.getOpcode()))
    return convert(typeName(instruction.getType()),
                   spell(patternOf(instruction), {asSigned(left), asSigned(right)}));
  const auto* number = dyn_cast<ConstantInt>(right);
  if (instruction.getOpcode() == Instruction::Add && number && number->isNegative())
    return spell("$0 - $1", {value(left), integer(-number->getValue())});
  return spell(patternOf(instruction), {value(left), value(right)});
}

std::string Expressions::comparison(const CmpInst& instruction) const {
  auto operand = [&](unsigned position) {
    return instruction.isSigned() ? asSigned(instruction.getOperand(position))
                                  : value(instruction.getOperand(position));
  };
  return spell(patternOf(instruction), {operand(0), operand(1)});
}

std::string Expressions::conversion(const CastInst& instruction) const {
  const Value* source = instruction.getOperand(0);
  const Type* type = instruction.getType();
  std::string name = typeName(type);
  auto toSigned = [&](const std::string& text) {
    return convert(dialect_.signedTypes[wordCount(type) - 1].str(), text);
  };
  switch (instruction.getOpcode()) {
  case Instruction::BitCast:
    return spell(type->isFloatTy() ? dialect_.floatFromBits : dialect_.bitsOfFloat, value(source));
  case Instruction::SIToFP:
    return convert(name, asSigned(source));
  case Instruction::SExt:
    return convert(name, toSigned(asSigned(source)));
  case Instruction::FPToSI:
    return convert(name, toSigned(value(source)));
  default:
    std::string text = name == typeName(source->getType()) ? value(source) : convert(name, value(source));
    unsigned width = type->getScalarSizeInBits();
    bool needsMask = isa<TruncInst>(instruction) && width != 32;
    return needsMask ? spell("$0 & $1", {text, integer(APInt::getAllOnes(width))}) : text;
  }
}

std::vector<std::string> Expressions::arguments(const CallInst& instruction) const {
  std::vector<std::string> texts;
  for (const Value* argument : instruction.args())
    texts.push_back(value(argument));
  return texts;
}

std::string Expressions::call(const CallInst& instruction) const {
  if (isa<IntrinsicInst>(instruction))
    return intrinsic(instruction);
  if (auto word = WordAccess::of(&instruction))
    return access(*word, *instruction.getParent());
  if (shaderOpOf(&instruction) == ShaderOp::QuadPart)
    return spell(dialect_.quadPart,
                 {shader_.arrays[selectorOf(&instruction)].name, value(instruction.getArgOperand(1)),
                  std::string(1, "xyzw"[cast<ConstantInt>(instruction.getArgOperand(2))->getZExtValue()])});
  if (ShaderOp op = shaderOpOf(&instruction); op != ShaderOp::None) {
    Pattern pattern = dialect_.shaderOps[static_cast<unsigned>(op)];
    if (op > ShaderOp::InlineWord)
      return spell(pattern, arguments(instruction));
    unsigned selector = selectorOf(&instruction);
    return spell(pattern, {utostr(selector), StringRef("xyz").substr(selector, 1).str()});
  }
  switch (opOf(&instruction)) {
  case Op::Barrier:
    return dialect_.barriers[selectorOf(&instruction) & (FenceTile | FenceGlobal)].str();
  case Op::Fence:
    return (selectorOf(&instruction) & FenceDevice ? dialect_.deviceFence
                                                   : dialect_.fences[selectorOf(&instruction)])
        .str();
  case Op::Native:
    return spell(dialect_.natives[selectorOf(&instruction)], value(instruction.getArgOperand(1)));
  case Op::None: {
    std::vector<std::string> passed = arguments(instruction);
    if (!context_.empty())
      passed.insert(passed.begin(), context_);
    return nameOf_(instruction.getCalledFunction()) + "(" + join(passed, ", ") + ")";
  }
  default:
    reportIllegal(instruction);
  }
}

std::string Expressions::intrinsic(const CallInst& instruction) const {
  using namespace Intrinsic;
  const std::pair<ID, Pattern> patterns[] = {{umin, "min($0, $1)"},
                                             {umax, "max($0, $1)"},
                                             {smin, "min($0, $1)"},
                                             {smax, "max($0, $1)"},
                                             {Intrinsic::minnum, dialect_.minNumber},
                                             {Intrinsic::maxnum, dialect_.maxNumber},
                                             {Intrinsic::minimumnum, dialect_.minNumber},
                                             {Intrinsic::maximumnum, dialect_.maxNumber},
                                             {Intrinsic::fabs, dialect_.absolute},
                                             {Intrinsic::floor, "floor($0)"},
                                             {Intrinsic::ceil, "ceil($0)"},
                                             {Intrinsic::trunc, "trunc($0)"},
                                             {Intrinsic::rint, dialect_.roundToEven},
                                             {Intrinsic::sqrt, "sqrt($0)"},
                                             {Intrinsic::fma, "fma($0, $1, $2)"},
                                             {fmuladd, dialect_.multiplyAdd},
                                             {ctlz, dialect_.leadingZeros},
                                             {ctpop, dialect_.countOnes}};
  ID id = instruction.getIntrinsicID();
  const auto* found = std::ranges::find(patterns, id, &std::pair<ID, Pattern>::first);
  if (found == std::end(patterns))
    reportIllegal(instruction);
  std::string type = typeName(instruction.getType());
  if (id == smin || id == smax)
    return convert(type, spell(found->second,
                               {asSigned(instruction.getOperand(0)), asSigned(instruction.getOperand(1))}));
  std::vector<std::string> operands = arguments(instruction);
  operands.push_back(type);
  return spell(found->second, operands);
}

std::string Expressions::access(const WordAccess& access, const BasicBlock& block) const {
  const WordArray& array = shader_.arrays[access.array];
  const ArraySpelling& spelling = dialect_.arrays[static_cast<unsigned>(array.space)];
  const auto* sum = dyn_cast<BinaryOperator>(access.index);
  const bool isLater = !spelling.laterElement.empty() && sum && sum->getOpcode() == Instruction::Add &&
                       sum->hasNoUnsignedWrap() && sum->getParent() == &block &&
                       isa<ConstantInt>(sum->getOperand(1));
  std::string word = isLater ? spell(spelling.laterElement,
                                     {array.name, value(sum->getOperand(0)), value(sum->getOperand(1))})
                             : spell(spelling.element, {array.name, value(access.index)});
  if (access.op == ShaderOp::Read)
    return word;
  if (access.op == ShaderOp::Write)
    return word + " = " + value(access.value);
  return spell(
      dialect_.atomics[static_cast<unsigned>(access.atomic)],
      {word, value(access.value), value(access.expected),
       dialect_.atomicSpaces[array.space == Space::Group || array.space == Space::LaunchGroup].str()});
}

} // namespace reamp::compiler::shader
