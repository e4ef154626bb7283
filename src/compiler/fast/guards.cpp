#include "compiler/fast/steps.h"
#include "compiler/kernel/intrinsics.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler::fast {
namespace {

constexpr unsigned kDeepestCondition = 4;
// With these, a byte offset in a tile's or a thread's array cannot leave 32 bits.
constexpr uint64_t kLargestFixedRoot = 1 << 24;
constexpr size_t kMostOffsetParts = 8;

/// `zext(index) * scale` or `sext(index) * scale`, or with a null index the scale alone.
struct OffsetPart {
  Value* index = nullptr;
  uint64_t scale = 1;
};

bool splitOffset(Value* offset, uint64_t scale, SmallVectorImpl<OffsetPart>& parts) {
  Value* left = nullptr;
  Value* right = nullptr;
  uint64_t number = 0;
  if (scale > kLargestFixedRoot || parts.size() == kMostOffsetParts)
    return false;
  if (match(offset, m_Add(m_Value(left), m_Value(right))))
    return splitOffset(left, scale, parts) && splitOffset(right, scale, parts);
  if (match(offset, m_Mul(m_Value(left), m_ConstantInt(number))))
    return number != 0 && number <= kLargestFixedRoot && splitOffset(left, scale * number, parts);
  if (match(offset, m_Shl(m_Value(left), m_ConstantInt(number))))
    return number < 32 && splitOffset(left, scale << number, parts);
  if (match(offset, m_ZExtOrSExt(m_Value(left))) && left->getType()->isIntegerTy(32))
    parts.push_back({left, scale});
  else if (match(offset, m_ConstantInt(number)) && number <= kLargestFixedRoot / scale)
    parts.push_back({nullptr, number * scale});
  else
    return false;
  return true;
}

class GuardRemover {
public:
  GuardRemover(Function& function, LinearValues& values) : values_(values), followers_(function) {}

  /// The index that the access can use without a limit, or null.
  Value* checkAtLaunch(CallInst& call, const Access& access) {
    if (access.index->getType()->isIntegerTy(64))
      return checkByteOffset(call, access);
    std::optional<Polynomial> index = linearAt(call, access.index);
    if (!index || !values_.isFixedAtLaunch(access.limit) || isTestedBefore(*index, call.getParent()))
      return nullptr;
    values_.requireInRange(*index, access.limit, *call.getParent());
    return access.index;
  }

private:
  std::optional<Polynomial> linearAt(const CallInst& call, Value* value) {
    const std::optional<Polynomial> anywhere = values_.of(value);
    return anywhere ? std::optional(values_.within(*call.getParent(), *anywhere)) : std::nullopt;
  }

  Value* checkByteOffset(CallInst& call, const Access& access) {
    uint64_t limit = 0;
    SmallVector<OffsetPart> parts;
    if (!match(access.limit, m_ConstantInt(limit)) || limit > kLargestFixedRoot ||
        !splitOffset(access.index, 1, parts))
      return nullptr;
    Polynomial whole;
    for (auto [index, scale] : parts) {
      const std::optional<Polynomial> part = index ? linearAt(call, index) : Polynomial::literal(1);
      if (!part)
        return nullptr;
      whole = whole + *part * Polynomial::literal(scale);
    }
    if (isTestedBefore(whole, call.getParent()))
      return nullptr;

    IRBuilder<> builder(&call);
    Value* offset = builder.getInt32(0);
    for (auto [index, scale] : parts) {
      if (index)
        values_.require(values_.within(*call.getParent(), values_.polynomials.of(index)), CmpInst::ICMP_ULE,
                        builder.getInt32(limit / scale));
      offset = builder.CreateAdd(
          builder.CreateMul(index ? index : builder.getInt32(1), builder.getInt32(scale)), offset);
    }
    values_.require(whole, CmpInst::ICMP_ULT, builder.getInt32(limit));
    return offset;
  }

  /// As in `if (t.local[0] < 8) weights[t.local[0]]`, whose index is in range only where the test holds.
  bool isTestedBefore(const Polynomial& index, BasicBlock* block) {
    const SmallVector<unsigned> variables = values_.variablesOf(index);
    for (auto* node = values_.dominators.getNode(block); node->getIDom(); node = node->getIDom()) {
      BasicBlock* before = node->getIDom()->getBlock();
      auto* branch = cast<BranchInst>(before->getTerminator());
      const BasicBlock* next = node->getBlock()->getSingleSuccessor();
      bool entersLoop = next && values_.loops.isLoopHeader(next);
      if (branch->isConditional() && !entersLoop && !followers_.dominates(node->getBlock(), before) &&
          mentions(branch->getCondition(), variables))
        return true;
    }
    return false;
  }

  bool mentions(Value* condition, ArrayRef<unsigned> variables, unsigned depth = 0) {
    if (condition->getType()->isIntegerTy(32))
      return any_of(values_.polynomials.of(condition).atoms(),
                    [&](unsigned atom) { return is_contained(variables, atom); });
    return isa<ICmpInst, BinaryOperator, SelectInst>(condition) && depth < kDeepestCondition &&
           any_of(
               cast<User>(condition)->operands(),
               [&](Value* operand) { return mentions(operand, variables, depth + 1); });
  }

  LinearValues& values_;
  PostDominatorTree followers_;
};

} // namespace

bool removeGuards(Function& function, LinearValues& values) {
  GuardRemover remover(function, values);
  // The calls are replaced last, since the polynomials name them.
  std::vector<std::pair<CallInst*, CallInst*>> replacements;
  forEachAccess(function, [&](CallInst& call, Access access) {
    Value* index = access.limit ? remover.checkAtLaunch(call, access) : nullptr;
    if (!index)
      return;
    access.index = index;
    access.limit = nullptr;
    IRBuilder<> builder(&call);
    replacements.emplace_back(&call, access.emit(builder));
  });
  for (auto [guarded, plain] : replacements)
    replaceInstruction(guarded, plain);
  return !replacements.empty();
}

} // namespace reamp::compiler::fast
