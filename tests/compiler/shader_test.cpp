#include "compiler/targets/shader/expressions.h"
#include "compiler/targets/shader/plain_flow.h"
#include "compiler/targets/shader/steps.h"
#include "parsed_kernel.h"

#include <gtest/gtest.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/NoFolder.h>
#include <llvm/Support/FormatVariadic.h>

#include <cmath>
#include <random>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

using Operands = ArrayRef<Value*>;
using Operation = std::function<Value*(IRBuilderBase&, Operands)>;

Constant* evaluateShaderOp(ShaderOp op, ArrayRef<Constant*> operands, Type* type) {
  auto bits = [&](unsigned position) { return cast<ConstantInt>(operands[position])->getValue(); };
  if (any_of(operands, IsaPred<UndefValue>))
    return PoisonValue::get(type);
  if (op == ShaderOp::MultiplyHigh)
    return ConstantInt::get(type, APIntOps::mulhu(bits(0), bits(1)));
  if (op == ShaderOp::Join && type->isDoubleTy())
    return ConstantFP::get(type, APFloat(APFloat::IEEEdouble(), bits(1).concat(bits(0))));
  if (op == ShaderOp::Join) {
    APInt whole = bits(1).concat(bits(0));
    EXPECT_TRUE(whole.isIntN(type->getIntegerBitWidth()));
    return ConstantInt::get(type, whole.trunc(type->getIntegerBitWidth()));
  }
  auto* real = dyn_cast<ConstantFP>(operands[0]);
  APInt whole = real ? real->getValue().bitcastToAPInt() : bits(0).zext(64);
  return ConstantInt::get(type, whole.extractBits(32, op == ShaderOp::HighHalf ? 32 : 0));
}

/// Runs a function of one block with LLVM's constant folder.
Constant* evaluate(Function& function, ArrayRef<Constant*> arguments) {
  DenseMap<Value*, Constant*> values;
  for (auto [argument, value] : zip(function.args(), arguments))
    values[&argument] = value;
  for (Instruction& instruction : function.front()) {
    SmallVector<Constant*> operands;
    for (Value* operand : instruction.operands())
      operands.push_back(isa<Constant>(operand) ? cast<Constant>(operand) : values.lookup(operand));
    if (isa<ReturnInst>(instruction))
      return operands[0];
    ShaderOp op = shaderOpOf(&instruction);
    values[&instruction] = op != ShaderOp::None
                               ? evaluateShaderOp(op, operands, instruction.getType())
                               : ConstantFoldInstOperands(&instruction, operands, function.getDataLayout());
  }
  return nullptr;
}

std::vector<Constant*> edgeValues(Type* type) {
  std::vector<Constant*> values;
  if (type->isFloatingPointTy()) {
    for (double size : {0.0, 1e-310, 1e-40, 0.49999997, 0.5, 1.0, 1.5, 2.5, 127.9, 128.0, 0x1p31, 0x1p32,
                        0x1p63, 1e30, HUGE_VAL, std::nan("")})
      values.insert(values.end(), {ConstantFP::get(type, size), ConstantFP::get(type, -size)});
    return values;
  }
  unsigned width = type->getIntegerBitWidth();
  uint64_t top = uint64_t{1} << (width - 1);
  for (uint64_t bits : {0UL, 1UL, 5UL, -1UL, -7UL, top, top - 1, 0x123456789abcdef0UL})
    values.push_back(ConstantInt::get(type, APInt(64, bits).trunc(width)));
  return values;
}

class Legaliser : public testing::Test {
protected:
  /// The legal form must equal the operation wherever that is defined.
  void expectKept(Type* type, unsigned arity, const Operation& operation) {
    for (bool hasLongIntegers : {true, false})
      expectKeptFor(edgeValues(type), arity, operation, hasLongIntegers);
  }

  void expectKeptFor(ArrayRef<Constant*> values, unsigned arity, const Operation& operation,
                     bool hasLongIntegers) {
    Type* type = values.front()->getType();
    ShaderForm shader;
    shader.kernel.module = std::make_unique<Module>("legal", context);
    Module untouched("original", context);
    Function& original = define(untouched, type, arity, operation);
    Function& legal = define(*shader.kernel.module, type, arity, operation);
    expandOperations(shader);
    widenIntegers(shader);
    if (!hasLongIntegers)
      splitLongIntegers(shader);
    SCOPED_TRACE(formatv("{0}", original).str());
    expectPrintable(shader, legal, hasLongIntegers);

    for (size_t choice = 0; choice < std::pow(values.size(), arity); ++choice) {
      SmallVector<Constant*> arguments;
      for (size_t rest = choice; arguments.size() < arity; rest /= values.size())
        arguments.push_back(values[rest % values.size()]);
      Constant* expected = evaluate(original, arguments);
      ASSERT_NE(expected, nullptr);
      if (isa<UndefValue>(expected))
        continue;
      Constant* actual = evaluate(legal, arguments);
      ASSERT_TRUE(actual == expected || (actual->isNaN() && expected->isNaN()))
          << formatv("{0} for {1}, choice {2}", *actual, *expected, choice).str();
    }
  }

  void expectIntrinsicKept(Intrinsic::ID id, Type* type, unsigned arity) {
    expectKept(type, arity, [&](IRBuilderBase& builder, Operands operands) {
      SmallVector<Value*> arguments(operands);
      if (is_contained({Intrinsic::abs, Intrinsic::ctlz, Intrinsic::cttz}, id))
        arguments.push_back(builder.getFalse());
      return builder.CreateIntrinsic(type, id, arguments);
    });
  }

  LLVMContext context;
  SmallVector<Type*> integers{
      map_to_vector(ArrayRef{1, 2, 8, 16, 24, 32, 33, 48, 64},
                    [&](int width) -> Type* { return Type::getIntNTy(context, width); })};
  std::array<Type*, 2> reals{Type::getFloatTy(context), Type::getDoubleTy(context)};

private:
  /// The result's type is not known beforehand, and no verifier looks.
  Function& define(Module& module, Type* type, unsigned arity, const Operation& operation) {
    auto* function = Function::Create(FunctionType::get(type, SmallVector<Type*>(arity, type), false),
                                      Function::ExternalLinkage, "operation", module);
    IRBuilder<NoFolder> builder(BasicBlock::Create(context, "", function));
    builder.CreateRet(operation(builder, SmallVector<Value*>(make_pointer_range(function->args()))));
    return *function;
  }

  static void expectPrintable(const ShaderForm& shader, Function& legal, bool hasLongIntegers) {
    Expressions expressions(kOpenCl, shader, [](const Value*) { return "x"; }, "");
    for (Instruction& instruction : drop_end(legal.front())) {
      EXPECT_NE(expressions.operation(instruction), "");
      if (isa<BinaryOperator, ICmpInst>(instruction) && instruction.getOperand(0)->getType()->isIntegerTy()) {
        unsigned width = instruction.getOperand(0)->getType()->getScalarSizeInBits();
        EXPECT_TRUE(width == 32 || (width == 64 && hasLongIntegers) ||
                    (width == 1 && instruction.isBitwiseLogicOp()));
      }
    }
  }
};

TEST_F(Legaliser, KeepsIntegerArithmeticOfEveryWidth) {
  using I = Instruction;
  for (Type* type : integers) {
    for (auto op : {I::Add, I::Sub, I::Mul, I::UDiv, I::SDiv, I::URem, I::SRem, I::Shl, I::LShr, I::AShr,
                    I::And, I::Or, I::Xor})
      expectKept(type, 2,
                 [&](IRBuilderBase& builder, Operands x) { return builder.CreateBinOp(op, x[0], x[1]); });
    for (CmpInst::Predicate predicate : CmpInst::ICmpPredicates())
      expectKept(type, 2, [&](IRBuilderBase& builder, Operands x) {
        return builder.CreateICmp(predicate, x[0], x[1]);
      });
  }
}

TEST_F(Legaliser, DividesAndConvertsLongIntegersInWords) {
  // Digits at the ends of their range make the division correct its estimates, and the rounding tie.
  constexpr uint64_t digits[] = {0, 0, 1, 0x7fff, 0x8000, 0x8001, 0xfffe, 0xffff, 0x1234, 0x80, 0xff7f};
  std::mt19937 random(1);
  std::vector<Constant*> values;
  while (values.size() < 120) {
    uint64_t bits = 0;
    for (size_t count = values.size() % 4 + 1; count > 0; --count)
      bits = bits << 16 | digits[random() % std::size(digits)];
    values.push_back(ConstantInt::get(Type::getInt64Ty(context), bits));
  }
  for (auto op : {Instruction::UDiv, Instruction::SRem})
    expectKeptFor(
        values, 2, [&](IRBuilderBase& builder, Operands x) { return builder.CreateBinOp(op, x[0], x[1]); },
        false);
  for (Type* real : reals)
    for (auto op : {Instruction::SIToFP, Instruction::UIToFP})
      expectKeptFor(
          values, 2,
          [&](IRBuilderBase& builder, Operands x) {
            return builder.CreateCast(op, builder.CreateXor(x[0], x[1]), real);
          },
          false);
}

TEST_F(Legaliser, KeepsIntegerIntrinsicsOfEveryWidth) {
  namespace id = Intrinsic;
  for (Type* type : integers) {
    for (id::ID each : {id::abs, id::ctlz, id::cttz, id::ctpop, id::bitreverse})
      expectIntrinsicKept(each, type, 1);
    for (id::ID each :
         {id::smin, id::smax, id::umin, id::umax, id::sadd_sat, id::uadd_sat, id::ssub_sat, id::usub_sat})
      expectIntrinsicKept(each, type, 2);
    for (id::ID each : {id::fshl, id::fshr})
      expectIntrinsicKept(each, type, 3);
    if (type->getIntegerBitWidth() % 16 == 0)
      expectIntrinsicKept(id::bswap, type, 1);
  }
}

TEST_F(Legaliser, KeepsConversions) {
  for (Type* integer : integers) {
    for (Type* other : integers)
      expectKept(integer, 1,
                 [&](IRBuilderBase& builder, Operands x) { return builder.CreateSExtOrTrunc(x[0], other); });
    for (Type* real : reals) {
      for (auto op : {Instruction::SIToFP, Instruction::UIToFP})
        expectKept(integer, 1,
                   [&](IRBuilderBase& builder, Operands x) { return builder.CreateCast(op, x[0], real); });
      for (Intrinsic::ID id : {Intrinsic::fptosi_sat, Intrinsic::fptoui_sat})
        expectKept(real, 1, [&](IRBuilderBase& builder, Operands x) {
          return builder.CreateIntrinsic(integer, id, x);
        });
    }
  }
}

TEST_F(Legaliser, KeepsFloatComparisonsClassesAndRounding) {
  for (Type* type : reals) {
    for (CmpInst::Predicate predicate : CmpInst::FCmpPredicates())
      expectKept(type, 2, [&](IRBuilderBase& builder, Operands x) {
        return builder.CreateFCmp(predicate, x[0], x[1]);
      });
    for (unsigned classes = 0; classes <= fcAllFlags; classes += 7)
      expectKept(type, 1,
                 [&](IRBuilderBase& builder, Operands x) { return builder.createIsFPClass(x[0], classes); });
    for (Intrinsic::ID id : {Intrinsic::round, Intrinsic::trunc, Intrinsic::rint})
      expectIntrinsicKept(id, type, 1);
    expectIntrinsicKept(Intrinsic::copysign, type, 2);
  }
}

std::string outline(const Steps& steps) {
  std::string text;
  for (const Step& step : steps) {
    std::string flags = formatv("{0:$[|]}", make_range(step.flags.begin(), step.flags.end()));
    std::string block = step.block ? step.block->getName().str() : "";
    const std::string words[] = {block,
                                 "edge",
                                 std::string(step.isNegated ? "unless:" : "if:").append(block).append(flags),
                                 "loop",
                                 "break",
                                 "return",
                                 "flag" + flags,
                                 "set" + flags};
    text += words[static_cast<unsigned>(step.kind)] + " ";
    for (const Steps* arm : {&step.body, &step.otherwise})
      text += arm->empty() ? "" : "{ " + outline(*arm) + "} ";
  }
  return text;
}

TEST(PlainFlow, PutsNoBarrierUnderAFlagThatAVaryingBranchSets) {
  ParsedKernel kernel(R"(
    entry:
      %argument = call i32 @reamp.argument.i32(i32 0)
      %thread = call i32 @reamp.local_id.i32(i32 0)
      %uniform = icmp eq i32 %argument, 0
      %varying = icmp eq i32 %thread, 0
      br i1 %uniform, label %skips, label %waits
    skips: br i1 %uniform, label %last, label %parts
    parts: br i1 %varying, label %some, label %waits
    some: br label %waits
    waits:
      call void @reamp.barrier.void(i32 3)
      br label %last
    last:
      call void @reamp.barrier.void(i32 3)
      ret void)");
  EXPECT_EQ(outline(plainFlowOf(*kernel.form.entry)),
            "entry flag0 if:entry { skips if:skips { set0 } { parts unless:parts } } unless:0 { waits } last "
            "return ");
}

TEST(Identifiers, HoldNoneOfTheUsersPunctuation) {
  EXPECT_EQ(identifierFrom("grid.cells[2] */ #x\n", "_r3"), "gridcells2x_r3");
  EXPECT_EQ(identifierFrom("2__a", "_r3"), "a_r3");
  EXPECT_EQ(identifierFrom("gl", "_r3"), "unnamed_r3");
  EXPECT_EQ(identifierFrom("\xc3\xa4", "_r3"), "unnamed_r3");
}

} // namespace
} // namespace reamp::compiler::shader
