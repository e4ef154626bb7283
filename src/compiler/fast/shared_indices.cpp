#include "compiler/fast/steps.h"
#include "compiler/kernel/intrinsics.h"

#include <llvm/ADT/PostOrderIterator.h>

using namespace llvm;

namespace reamp::compiler::fast {
namespace {

constexpr int64_t kLongestDisplacement = 1 << 22;

class IndexSharer {
public:
  explicit IndexSharer(Function& function) : dominators_(function), loops_(dominators_) {}

  /// All of a block's accesses happen together, so the lowest of some neighbours is in range, and can serve
  /// as the index of the others.
  void share(BasicBlock& block) {
    using Key = std::tuple<unsigned, unsigned, unsigned, Polynomial>;
    std::vector<std::tuple<CallInst*, Access, Key, int64_t>> accesses;
    std::map<Key, std::pair<int64_t, Value*>> lowest;
    for (Instruction& instruction : block) {
      auto access = Access::of(&instruction);
      if (!access || access->limit || !access->index->getType()->isIntegerTy(32))
        continue;
      const Polynomial index = polynomials_.of(access->index);
      const Key key{access->root, access->scale, access->size(), index.withoutLiteral()};
      accesses.emplace_back(cast<CallInst>(&instruction), *access, key, index.literalPart());
      int64_t& least = lowest.try_emplace(key, INT64_MAX, nullptr).first->second.first;
      least = std::min<int64_t>(least, index.literalPart());
    }

    for (auto& [call, access, key, literal] : accesses) {
      auto& [least, index] = lowest.at(key);
      const int64_t displacement = access.displacement + (literal - least) * access.scale;
      if (displacement > kLongestDisplacement || displacement % access.size() != 0)
        continue;
      IRBuilder<> builder(call);
      if (!index)
        index = emit(builder, std::get<Polynomial>(key) + Polynomial::literal(least));
      Access::setPlace(*call, index, displacement);
    }
  }

private:
  /// Sums begin with what changes least often, and then with what neighbouring points have in common.
  std::pair<unsigned, unsigned> rankOf(const Monomial& monomial) const {
    unsigned depth = 0;
    bool isFixed = true;
    for (unsigned number : monomial) {
      if (const auto* atom = dyn_cast<Instruction>(polynomials_.atom(number))) {
        depth = std::max(depth, loops_.getLoopDepth(atom->getParent()));
        isFixed &= opOf(atom) == Op::Argument;
      }
    }
    return {depth, monomial.empty() ? 2 : isFixed};
  }

  Value* emit(IRBuilderBase& builder, const Polynomial& polynomial) const {
    std::vector<std::pair<Monomial, uint32_t>> terms(polynomial.terms.begin(), polynomial.terms.end());
    std::ranges::sort(terms, {}, [&](const auto& term) { return std::pair(rankOf(term.first), term.first); });
    return polynomials_.emit(builder, terms);
  }

  DominatorTree dominators_;
  LoopInfo loops_;
  Polynomials polynomials_;
};

} // namespace

void shareIndices(Function& function) {
  IndexSharer sharer(function);
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function))
    sharer.share(*block);
}

} // namespace reamp::compiler::fast
