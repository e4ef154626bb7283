#include "compiler/fast/traits.h"

#include "compiler/fast/jam.h"
#include "compiler/fast/polynomial.h"
#include "compiler/kernel/intrinsics.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include <set>

using namespace llvm;

namespace reamp::compiler::fast {
namespace {

bool onlyIndexes(const Value& value, unsigned depth = 0) {
  constexpr unsigned deepest = 6;
  return isa<BinaryOperator>(value) && value.getType()->isIntegerTy(32) && depth < deepest &&
         all_of(
             value.users(),
             [&](const User* user) {
               auto access = Access::of(user);
               return access ? access->index == &value : onlyIndexes(*user, depth + 1);
             });
}

class TraitFinder {
public:
  explicit TraitFinder(KernelForm& kernel)
      : kernel_(kernel), entry_(*kernel.entry), divergence_(findDivergence(entry_)), dominators_(entry_),
        loops_(dominators_) {}

  Traits find() {
    for (const Instruction& instruction : instructions(entry_))
      traits_.cost += opOf(&instruction) != Op::Argument && !onlyIndexes(instruction);
    traits_.hasBarrier = !findOps(entry_, {Op::Barrier}).empty();
    for (const Loop* loop : loops_.getLoopsInPreorder())
      visit(*loop);
    forEachAccess(entry_, [&](CallInst&, const Access& access) {
      if (access.op == Op::Load && access.index->getType()->isIntegerTy(32))
        loaded_.emplace(access.root, placeOf(access));
    });
    forEachAccess(entry_, [&](CallInst& call, const Access& access) { visit(call, access); });
    return traits_;
  }

private:
  void visit(const Loop& loop) {
    traits_.hasLoop = true;
    unsigned carried = 0;
    for (const PHINode& phi : loop.getHeader()->phis())
      if (divergence_[0].isVarying(&phi) || divergence_[1].isVarying(&phi))
        carried += phi.getType()->getPrimitiveSizeInBits() > 32 ? 2 : 1;
    traits_.carried = std::max(traits_.carried, carried);
    const ICmpInst* test = loop.getLatchCmpInst();
    const bool isShort =
        kernel_.image.isTiled() && test && loop.getExitingBlock() && isa<ConstantInt>(test->getOperand(1));
    for (unsigned axis : {0, 1})
      traits_.axes[axis].hasDivergentLoop |= !isShort && !divergence_[axis].isConvergent(loop.getHeader());
  }

  /// In bytes.
  Polynomial placeOf(const Access& access) {
    return polynomials_.of(access.index) * Polynomial::literal(access.scale) +
           Polynomial::literal(access.displacement);
  }

  Polynomial strideOf(const Polynomial& place, unsigned axis) {
    for (unsigned atom : place.atoms())
      if (Value* value = polynomials_.atom(atom);
          (opOf(value) == Op::GlobalId || opOf(value) == Op::LocalId) && selectorOf(value) == axis)
        return place.factorOf(atom);
    return {};
  }

  void visit(CallInst& call, const Access& access) {
    const bool isBuffer = kernel_.roots[access.root].kind == RootKind::Slot;
    traits_.loads += isBuffer && access.op == Op::Load;
    traits_.loadsInLoop |= isBuffer && access.op == Op::Load && loops_.getLoopFor(call.getParent());
    if (!access.index->getType()->isIntegerTy(32))
      return;
    const Polynomial place = placeOf(access);
    for (unsigned axis : {0, 1}) {
      Traits::Axis& along = traits_.axes[axis];
      const Polynomial stride = strideOf(place, axis);
      if (isBuffer && !stride.terms.empty())
        ++(stride.isLiteral() ? along.contiguous : along.jumping);
      bool isShared = access.op == Op::Load && divergence_[axis].isConvergent(call.getParent()) &&
                      (!divergence_[axis].isVarying(&call) ||
                       (!stride.terms.empty() && loaded_.contains({access.root, place + stride})));
      along.sharesInLoop |= isShared && loops_.getLoopFor(call.getParent());
      along.sharesRows |= isShared && divergence_[1 - axis].isVarying(&call);
    }
  }

  KernelForm& kernel_;
  Function& entry_;
  std::array<Divergence, 2> divergence_;
  DominatorTree dominators_;
  LoopInfo loops_;
  Polynomials polynomials_;
  std::set<std::pair<unsigned, Polynomial>> loaded_;
  Traits traits_;
};

} // namespace

Traits findTraits(KernelForm& kernel) {
  return TraitFinder(kernel).find();
}

} // namespace reamp::compiler::fast
