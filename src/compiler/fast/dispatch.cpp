#include "compiler/fast/dispatch.h"

#include "compiler/kernel/intrinsics.h"
#include "image/launch_abi.h"

using namespace llvm;

namespace reamp::compiler::fast {
namespace {

using Position = std::array<Value*, 3>;

void moveTo(ArrayRef<CallInst*> indices, const Position& position) {
  for (CallInst* index : indices)
    replaceInstruction(index, position[selectorOf(index)]);
}

class Dispatcher {
public:
  Dispatcher(KernelForm& kernel, Function& edge, const Points& points)
      : image_(kernel.image), entry_(*kernel.entry), edge_(edge), points_(points),
        builder_(edge.getContext()) {}

  void run() {
    BasicBlock* interior = &entry_.getEntryBlock();
    builder_.SetInsertPoint(BasicBlock::Create(entry_.getContext(), "dispatch", &entry_, interior));
    if (image_.isTiled())
      builder_.CreateCondBr(liesInside(ownIndex(Op::TileId)), interior, &edge_.getEntryBlock());
    else
      dispatchPoints(interior);
    entry_.splice(entry_.end(), &edge_);
    edge_.eraseFromParent();
  }

private:
  Value* argument(size_t offset) { return emitOp(builder_, Op::Argument, builder_.getInt32Ty(), offset); }
  Value* bound(size_t side, unsigned axis) {
    return argument(offsetof(image::LaunchHeader, interior) + side + axis * sizeof(uint32_t));
  }
  Value* begin(unsigned axis) { return bound(offsetof(image::Box, begin), axis); }
  Value* innerLength(unsigned axis) {
    return builder_.CreateSub(bound(offsetof(image::Box, end), axis), begin(axis));
  }
  Value* wholeLength(unsigned axis) {
    return argument(image_.domainOffset + (image_.rank - 1 - axis) * sizeof(int32_t));
  }
  BasicBlock* newBlock(const char* name) { return BasicBlock::Create(entry_.getContext(), name, &entry_); }

  Position ownIndex(Op op) {
    Position position{};
    for (unsigned axis = 0; axis < image_.rank; ++axis)
      position[axis] = emitOp(builder_, op, builder_.getInt32Ty(), axis);
    return position;
  }

  Value* liesInside(const Position& position) {
    Value* isInside = builder_.getTrue();
    for (unsigned axis = 0; axis < image_.rank; ++axis) {
      Value* depth = builder_.CreateSub(position[axis], begin(axis));
      isInside = builder_.CreateAnd(builder_.CreateICmpULT(depth, innerLength(axis)), isInside);
    }
    return isInside;
  }

  void dispatchPoints(BasicBlock* interior) {
    const std::vector<CallInst*> indices = findOps(entry_, {Op::GlobalId});
    BasicBlock* cell = newBlock("cell");
    BasicBlock* frame = newBlock("frame");
    BasicBlock* idle = newBlock("idle");
    ReturnInst::Create(entry_.getContext(), idle);
    const Position thread = ownIndex(Op::GlobalId);
    const unsigned outermost = image_.rank - 1;
    Value* layers = argument(offsetof(image::LaunchHeader, edgeLayers));
    builder_.CreateCondBr(builder_.CreateICmpULT(thread[outermost], layers), frame, cell);

    builder_.SetInsertPoint(cell);
    Position first = thread;
    first[outermost] = builder_.CreateSub(thread[outermost], layers);
    first[0] = firstColumn(first[0]);
    if (image_.rank > 1)
      first[1] =
          builder_.CreateAdd(builder_.CreateMul(first[1], builder_.getInt32(points_.count[1])), begin(1));
    moveTo(indices, first);
    builder_.CreateCondBr(liesInside(first), interior, idle);

    builder_.SetInsertPoint(frame);
    Value* number = thread[outermost];
    for (unsigned axis = outermost; axis-- > 0;) {
      Value* threads = argument(offsetof(image::LaunchHeader, size) + axis * sizeof(uint32_t));
      number = builder_.CreateAdd(builder_.CreateMul(number, threads), thread[axis]);
    }
    Position point{};
    builder_.CreateCondBr(findEdgePoint(number, point), &edge_.getEntryBlock(), idle);
    moveTo(findOps(edge_, {Op::GlobalId}), point);
  }

  Value* firstColumn(Value* thread) {
    if (points_.count[0] == 1)
      return thread;
    Value* lane = builder_.CreateAnd(thread, points_.spacing[0] - 1);
    return builder_.CreateAdd(
        builder_.CreateMul(builder_.CreateSub(thread, lane), builder_.getInt32(points_.count[0])), lane);
  }

  /// What lies around the interior is one slab for each axis: outside along that axis, inside along the later
  /// ones, and anywhere along the earlier ones.
  Value* slabLength(Value* slab, unsigned axis) {
    Value* own = builder_.getInt32(axis);
    Value* outer = builder_.CreateSub(wholeLength(axis), innerLength(axis));
    return builder_.CreateSelect(
        builder_.CreateICmpULT(own, slab), wholeLength(axis),
        builder_.CreateSelect(builder_.CreateICmpEQ(own, slab), outer, innerLength(axis)));
  }

  /// Returns whether there is a point of that number.
  Value* findEdgePoint(Value* number, Position& point) {
    Value* slab = builder_.getInt32(0);
    Value* isBeyond = builder_.getTrue();
    for (unsigned each = 0; each < image_.rank; ++each) {
      Value* volume = builder_.getInt32(1);
      for (unsigned axis = 0; axis < image_.rank; ++axis)
        volume = builder_.CreateMul(slabLength(builder_.getInt32(each), axis), volume);
      isBeyond = builder_.CreateAnd(builder_.CreateICmpUGE(number, volume), isBeyond);
      number = builder_.CreateSelect(isBeyond, builder_.CreateSub(number, volume), number);
      slab = builder_.CreateSelect(isBeyond, builder_.getInt32(each + 1), slab);
    }
    for (unsigned axis = 0; axis < image_.rank; ++axis) {
      Value* place = number;
      if (axis + 1 < image_.rank) {
        Value* length =
            builder_.CreateBinaryIntrinsic(Intrinsic::umax, slabLength(slab, axis), builder_.getInt32(1));
        number = builder_.CreateUDiv(number, length);
        place = builder_.CreateSub(place, builder_.CreateMul(number, length));
      }
      Value* own = builder_.getInt32(axis);
      Value* isBehind =
          builder_.CreateAnd(builder_.CreateICmpEQ(own, slab), builder_.CreateICmpUGE(place, begin(axis)));
      Value* skipped = builder_.CreateSelect(isBehind, innerLength(axis), builder_.getInt32(0));
      point[axis] = builder_.CreateAdd(
          place, builder_.CreateSelect(builder_.CreateICmpUGT(own, slab), begin(axis), skipped));
    }
    return builder_.CreateNot(isBeyond);
  }

  const image::KernelImage& image_;
  Function& entry_;
  Function& edge_;
  const Points& points_;
  IRBuilder<> builder_;
};

} // namespace

void dispatchToEdge(KernelForm& kernel, Function& edge, const Points& points) {
  Dispatcher(kernel, edge, points).run();
}

} // namespace reamp::compiler::fast
