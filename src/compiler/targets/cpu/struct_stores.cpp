#include "compiler/targets/cpu/struct_stores.h"

#include "compiler/kernel/intrinsics.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr unsigned kMostStoredMembers = 8;
constexpr unsigned kLongestWait = 400;

bool beginsStruct(const Access& access, const LaneValues& values, const Frame& frame) {
  const Shape shape = values.shapes.of(access.index);
  return frame.kernel.isFast() && access.op == Op::Store && !access.limit &&
         frame.kernel.roots[access.root].kind == RootKind::Slot && shape == Shape::exact(1) &&
         access.size() >= sizeof(uint32_t) && access.scale > access.size() &&
         access.scale <= kMostStoredMembers * access.size() && access.scale % access.size() == 0;
}

} // namespace

SmallVector<Instruction*> findStructStores(Instruction& first, const LaneValues& values, const Frame& frame) {
  const std::optional<Access> own = Access::of(&first);
  if (!own || !beginsStruct(*own, values, frame))
    return {};
  SmallVector<Instruction*> members(own->scale / own->size());
  Instruction* next = &first;
  for (unsigned waited = 0; next && waited < kLongestWait; ++waited, next = next->getNextNode()) {
    const std::optional<Access> access = Access::of(next);
    if (!access || access->root != own->root)
      continue;
    if (access->index != own->index || access->scale != own->scale || access->size() != own->size() ||
        access->displacement % own->size() != 0)
      return {};
    if (access->displacement / own->scale != own->displacement / own->scale)
      continue;
    Instruction*& member = members[access->displacement % own->scale / own->size()];
    if (access->op != Op::Store || access->limit || member)
      return {};
    member = next;
    if (!is_contained(members, nullptr))
      return members;
  }
  return {};
}

Value* interleaveMembers(ArrayRef<Instruction*> stores, LaneValues& values) {
  Lanes& lanes = values.lanes;
  SmallVector<Value*> members;
  for (Instruction* store : stores)
    if (const std::optional<Access> access = Access::of(store))
      members.push_back(lanes.CreateBitCast(values.vector(access->value),
                                            lanes.vectorOf(lanes.getIntNTy(access->size() * 8))));
  return lanes.CreateShuffleVector(concatenateVectors(lanes, members),
                                   createInterleaveMask(lanes.width, members.size()));
}

} // namespace reamp::compiler
