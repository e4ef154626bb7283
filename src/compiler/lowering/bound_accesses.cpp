#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/element_index.h"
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
      : kernel_(kernel), ranges_(function), divider_(function.getDataLayout()),
        builder_(function.getContext()) {}

  /// The new call stands beside the old one, whose removal would confuse the analyses.
  Value* bound(CallInst& call, Access access) {
    builder_.SetInsertPoint(&call);
    if (unsigned displacement = std::exchange(access.displacement, 0))
      access.index = builder_.CreateAdd(access.index, builder_.getInt64(displacement));
    const Root& root = kernel_.roots[access.root];
    if (root.kind == RootKind::Flat)
      boundByAddresses(access);
    else if (root.kind != RootKind::Slot && root.size < access.size())
      return Constant::getNullValue(access.type);
    else if (kernel_.image.isGrid())
      return boundInGrid(access, root);
    else if (root.kind == RootKind::Slot)
      boundBySlot(access);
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

  /// It keeps at least a null pointer harmless.
  void boundByAddresses(Access& access) {
    access.index = builder_.CreateSub(access.index, builder_.getInt64(kFirstFlatAddress));
    access.limit = builder_.getInt64(image::kernelPointer(1, 0) - kFirstFlatAddress);
  }

  Value* boundInGrid(Access access, const Root& root) {
    const bool isSlot = root.kind == RootKind::Slot;
    const unsigned slot = access.root - image::kFirstSlotRoot;
    const bool isInside =
        !isSlot && !root.isSizedByLaunch && isAtMost(access.index, root.size - access.size());
    const ElementIndex element =
        divider_.split(builder_, access.index, isSlot ? kernel_.image.slots[slot].elementSize : access.size(),
                       access.size());
    access.index = element.index;
    access.scale = element.scale;
    access.displacement = element.displacement;
    if (isSlot)
      access.limit = stepsInSlot(slot, access.scale);
    else if (root.isSizedByLaunch)
      access.limit =
          builder_.CreateUDiv(emitGridWord(builder_, kernel_.image, offsetof(image::GridHeader, tileMemory)),
                              builder_.getInt32(access.scale));
    else if (!isInside)
      access.limit = builder_.getInt32(root.size / access.scale);
    if (access.size() <= access.scale)
      return access.emit(builder_);
    if (access.limit)
      access.limit = builder_.CreateBinaryIntrinsic(Intrinsic::usub_sat, access.limit, builder_.getInt32(1));
    return access.op == Op::Atomic ? access.emit(builder_) : emitAsWords(builder_, access);
  }

  /// The launch has made sure that the number fits.
  Value* stepsInSlot(unsigned number, unsigned step) {
    const image::Slot& slot = kernel_.image.slots[number];
    auto argument = [&](size_t offset) {
      return emitOp(builder_, Op::Argument, builder_.getInt32Ty(), offset);
    };
    Value* count = argument(image::bindingOffset(number) + offsetof(image::SlotBinding, count));
    if (step % slot.elementSize == 0)
      return builder_.CreateUDiv(count, builder_.getInt32(step / slot.elementSize));
    // count * size + tail, divided in a way that cannot overflow.
    Value* size = builder_.getInt32(slot.elementSize);
    Value* steps = builder_.getInt32(step);
    Value* rest = builder_.CreateMul(builder_.CreateURem(count, steps), size);
    if (slot.kind == image::CaptureKind::Pointer)
      rest = builder_.CreateAdd(rest, argument(slot.viewOffset + offsetof(image::PointerBinding, tailBytes)));
    return builder_.CreateAdd(builder_.CreateMul(builder_.CreateUDiv(count, steps), size),
                              builder_.CreateUDiv(rest, steps));
  }

  bool isAtMost(Value* offset, uint64_t most) {
    return ranges_.at(offset, &*builder_.GetInsertPoint()).getUnsignedMax().ule(most);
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
    if (isAtMost(access.index, lastOffset)) {
      Value* rest = nullptr;
      uint64_t constant = 0;
      if (match(access.index, m_AddLike(m_Value(rest), m_ConstantInt(constant))) && constant <= lastOffset &&
          constant % access.size() == 0 && isAtMost(rest, lastOffset)) {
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
  OffsetDivider divider_;
  IRBuilder<> builder_;
};

} // namespace

void boundAccesses(Lowering& lowering) {
  for (Function* function : lowering.kernel.functions()) {
    if (!lowering.kernel.image.isGrid())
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
