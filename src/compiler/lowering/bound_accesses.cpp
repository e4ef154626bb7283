#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/steps.h"
#include "compiler/lowering/value_ranges.h"
#include "image/launch_abi.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler {
namespace {

constexpr unsigned kDeepestExpression = 6;

/// An offset of the form `extend(index) * scale + displacement`, as indexing an array gives.
struct ElementOffset {
  Value* index = nullptr; ///< i32
  bool isSigned = false;
  uint64_t scale = 1;
  uint64_t displacement = 0;
};

std::optional<ElementOffset> matchElement(Value* offset, unsigned accessSize) {
  ElementOffset element;
  Value* rest = nullptr;
  uint64_t constant = 0;
  if (match(offset, m_AddLike(m_Value(rest), m_ConstantInt(constant)))) {
    element.displacement = constant;
    offset = rest;
  }
  if (match(offset, m_Shl(m_Value(rest), m_ConstantInt(constant))) && constant < 32)
    element.scale = uint64_t{1} << constant;
  else if (match(offset, m_Mul(m_Value(rest), m_ConstantInt(constant))) && constant <= INT32_MAX)
    element.scale = constant;
  else
    rest = offset;
  element.isSigned = isa<SExtInst>(rest);
  bool matches =
      match(rest, m_ZExtOrSExt(m_Value(element.index))) && element.index->getType()->isIntegerTy(32);
  bool staysInElement = accessSize <= element.scale && element.displacement <= element.scale - accessSize;
  return matches && staysInElement ? std::optional(element) : std::nullopt;
}

/// A misaligned address, which only a pointer cast can make, would stop a GPU for the whole process.
void alignAccess(CallInst& call, Access access) {
  unsigned zeros = computeKnownBits(access.index, call.getDataLayout()).countMinTrailingZeros();
  if (zeros >= Log2_32(access.size()))
    return;
  IRBuilder<> builder(&call);
  unsigned unit = std::min(access.size(), 4U);
  if (zeros < Log2_32(unit))
    access.index = builder.CreateAnd(access.index, -uint64_t{unit});
  replaceInstruction(&call, access.size() > unit ? emitAsWords(builder, access) : access.emit(builder));
}

class Bounder {
public:
  Bounder(const KernelForm& kernel, Function& function)
      : kernel_(kernel), ranges_(function), builder_(function.getContext()) {}

  /// The new call stands beside the old one, whose removal would confuse the analyses.
  Value* bound(CallInst& call, Access access) {
    builder_.SetInsertPoint(&call);
    if (unsigned displacement = std::exchange(access.displacement, 0))
      access.index = builder_.CreateAdd(access.index, builder_.getInt64(displacement));
    const Root& root = kernel_.roots[access.root];
    if (root.kind == RootKind::Slot)
      boundBySlot(access);
    else if (root.size < access.size())
      return Constant::getNullValue(access.type);
    else
      boundBySize(access, root.size - access.size());
    return access.emit(builder_);
  }

private:
  static void useElement(Access& access, const ElementOffset& element, Value* limit) {
    access.index = element.index;
    access.limit = limit;
    access.scale = element.scale;
    access.displacement = element.displacement;
  }

  void boundBySlot(Access& access) {
    unsigned slot = access.root - image::kFirstSlotRoot;
    uint64_t elementSize = kernel_.image.slots[slot].elementSize;
    Value* count = emitOp(builder_, Op::Argument, builder_.getInt32Ty(),
                          image::bindingOffset(slot) + offsetof(image::SlotBinding, count));
    auto element = matchElement(access.index, access.size());
    if (auto* offset = dyn_cast<ConstantInt>(access.index);
        offset && offset->getValue().ult(elementSize) &&
        offset->getZExtValue() + access.size() <= elementSize)
      element = {builder_.getInt32(0), false, elementSize, offset->getZExtValue()};
    if (element && elementSize % element->scale == 0) {
      if (uint32_t parts = elementSize / element->scale; parts > 1)
        count = builder_.CreateMul(
            builder_.CreateBinaryIntrinsic(Intrinsic::umin, count, builder_.getInt32(UINT32_MAX / parts)),
            builder_.getInt32(parts));
      if (element->isSigned)
        count = builder_.CreateBinaryIntrinsic(Intrinsic::umin, count, builder_.getInt32(1U << 31));
      return useElement(access, *element, count);
    }
    Value* size =
        builder_.CreateMul(builder_.CreateZExt(count, builder_.getInt64Ty()), builder_.getInt64(elementSize));
    access.limit =
        builder_.CreateBinaryIntrinsic(Intrinsic::usub_sat, size, builder_.getInt64(access.size() - 1));
  }

  void boundBySize(Access& access, uint64_t lastOffset) {
    auto atMost = [&](Value* offset, uint64_t most) {
      return ranges_.at(offset, &*builder_.GetInsertPoint()).getUnsignedMax().ule(most);
    };
    if (atMost(access.index, lastOffset)) {
      Value* rest = nullptr;
      uint64_t constant = 0;
      if (match(access.index, m_AddLike(m_Value(rest), m_ConstantInt(constant))) && constant <= lastOffset &&
          constant % access.size() == 0 && atMost(rest, lastOffset)) {
        access.index = rest;
        access.displacement = constant;
      }
      access.index = lowWord(access.index);
    } else if (auto element = matchElement(access.index, access.size());
               element && element->displacement <= lastOffset) {
      useElement(access, *element,
                 builder_.getInt32((lastOffset - element->displacement) / element->scale + 1));
    } else {
      access.limit = builder_.getInt64(lastOffset + 1);
    }
  }

  /// The low 32 bits, computed in 32 bits, where they stay linear in the thread's index.
  Value* lowWord(Value* value, unsigned depth = 0) {
    Type* word = builder_.getInt32Ty();
    Value* left = nullptr;
    Value* right = nullptr;
    uint64_t count = 0;
    if (match(value, m_ZExtOrSExt(m_Value(left))))
      return builder_.CreateIntCast(left, word, isa<SExtInst>(value));
    if (depth < kDeepestExpression) {
      auto both = [&](Instruction::BinaryOps opcode) {
        Value* first = lowWord(left, depth + 1);
        return builder_.CreateBinOp(opcode, first, lowWord(right, depth + 1));
      };
      if (match(value, m_AddLike(m_Value(left), m_Value(right))))
        return both(Instruction::Add);
      if (match(value, m_Mul(m_Value(left), m_Value(right))))
        return both(Instruction::Mul);
      if (match(value, m_Shl(m_Value(left), m_ConstantInt(count))) && count < 32)
        return builder_.CreateShl(lowWord(left, depth + 1), count);
    }
    return builder_.CreateTrunc(value, word);
  }

  const KernelForm& kernel_;
  ValueRanges ranges_;
  IRBuilder<> builder_;
};

} // namespace

void boundAccesses(Lowering& lowering) {
  for (Function* function : lowering.kernel.functions()) {
    forEachAccess(*function, alignAccess);
    runPasses(*function, "loop-simplify");
    std::vector<std::pair<CallInst*, Value*>> replacements;
    {
      Bounder bounder(lowering.kernel, *function);
      forEachAccess(*function, [&](CallInst& call, const Access& access) {
        replacements.emplace_back(&call, bounder.bound(call, access));
      });
    }
    for (auto [call, bounded] : replacements)
      replaceInstruction(call, bounded);
    runPasses(*function,
              "early-cse,instcombine<no-verify-fixpoint>,loop-mssa(licm),early-cse,adce,simplifycfg");
  }
}

} // namespace reamp::compiler
