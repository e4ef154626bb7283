#include "compiler/fast/fast_variant.h"
#include "compiler/fast/polynomial.h"
#include "compiler/fast/steps.h"
#include "compiler/kernel/intrinsics.h"

using namespace llvm;

namespace reamp::compiler {
namespace {

using fast::Polynomial;

/// Decides whether tiles and places in them count only as `tile * size + place`.
class GlobalIndexProof {
public:
  explicit GlobalIndexProof(KernelForm& kernel) : kernel_(kernel) {
    IRBuilder<> builder(&kernel.entry->getEntryBlock().front());
    // The analysis must find each size under the one value that all its uses share.
    for (unsigned axis = 0; axis < 3; ++axis)
      sizes_[axis] = emitTileSize(builder, kernel.image, axis);
    for (CallInst* argument : findOps(*kernel.entry, {Op::Argument}))
      for (Value* size : sizes_)
        if (argument != size && opOf(size) == Op::Argument && selectorOf(argument) == selectorOf(size) &&
            argument->getType() == size->getType())
          argument->replaceAllUsesWith(size);
  }

  bool holds() {
    SetVector<Instruction*> derived;
    derived.insert_range(findOps(*kernel_.entry, {Op::LocalId, Op::TileId}));
    for (size_t next = 0; next < derived.size(); ++next) {
      for (User* user : derived[next]->users()) {
        if (user->getType()->isIntegerTy(32) && !isAtom(user))
          derived.insert(cast<Instruction>(user));
        else if (!isGlobal(polynomials_.of(derived[next])))
          return false;
      }
    }
    return true;
  }

private:
  bool isAtom(Value* value) {
    return polynomials_.of(value) == Polynomial::atom(polynomials_.numberOf(value));
  }

  /// Whether it stays the same as a thread's tile goes up by one and its place down by the size.
  bool isGlobal(const Polynomial& original) {
    Polynomial moved;
    for (const auto& [monomial, factor] : original.terms) {
      Polynomial product = Polynomial::literal(factor);
      for (unsigned atom : monomial)
        product = product * (Polynomial::atom(atom) + stepOf(polynomials_.atom(atom)));
      moved = moved + product;
    }
    return moved == original;
  }

  Polynomial stepOf(const Value* atom) {
    if (opOf(atom) == Op::LocalId)
      return Polynomial() - polynomials_.of(sizes_[selectorOf(atom)]);
    // Along an axis of one thread, the tile is the global index.
    return Polynomial::literal(opOf(atom) == Op::TileId && kernel_.image.tile[selectorOf(atom)] != 1);
  }

  KernelForm& kernel_;
  fast::Polynomials polynomials_;
  std::array<Value*, 3> sizes_{};
};

} // namespace

void dropNeedlessTiles(KernelForm& kernel) {
  Function& entry = *kernel.entry;
  if (!kernel.image.isGrid() || !findOps(entry, {Op::Barrier, Op::Warp}).empty() ||
      kernel.accesses(RootKind::Tile))
    return;
  fast::tidy(entry);
  if (GlobalIndexProof(kernel).holds()) {
    kernel.image.rank = 1;
    for (CallInst* index : findOps(entry, {Op::LocalId, Op::TileId})) {
      const unsigned axis = selectorOf(index);
      IRBuilder<> builder(index);
      CallInst* global = emitOp(builder, Op::GlobalId, index->getType(), axis);
      global->addRangeRetAttr({APInt(32, 0), APInt(32, INT32_MAX)});
      const bool isGlobal = opOf(index) == Op::LocalId || kernel.image.tile[axis] == 1;
      replaceInstruction(index, isGlobal ? static_cast<Value*>(global) : builder.getInt32(0));
      kernel.image.rank = std::max(kernel.image.rank, axis + 1);
    }
    kernel.image.tile = {};
    kernel.image.hasLaunchTile = false;
    for (Root& root : kernel.roots)
      root.isSizedByLaunch = false;
  }
  fast::tidy(entry);
}

} // namespace reamp::compiler
