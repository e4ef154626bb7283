#include "compiler/targets/cpu/tile_runner.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/structure/stretches.h"
#include "compiler/targets/cpu/kept_values.h"
#include "compiler/targets/cpu/vectorizer.h"
#include "image/launch_abi.h"

using namespace llvm;

namespace reamp::compiler {

TileRunner::TileRunner(Lanes& lanes, Frame& frame)
    : lanes_(lanes), frame_(frame), stretches_{frame.kernel.entry} {
  if (!findOps(*frame.kernel.entry, {Op::Barrier}).empty())
    split();
  layOutScratch();
}

unsigned TileRunner::groupsAlong(unsigned axis) const {
  return divideCeil(frame_.kernel.image.tile[axis], axis == frame_.laneAxis ? lanes_.width : 1);
}

Value* TileRunner::tileSize(unsigned axis) {
  const image::KernelImage& image = frame_.kernel.image;
  return isOpen() ? emitArgumentLoad(lanes_, frame_.arguments, lanes_.getInt32Ty(),
                                     image.closureOffset + offsetof(image::GridHeader, tile) +
                                         axis * sizeof(uint32_t))
                  : lanes_.getInt32(image.tile[axis]);
}

void TileRunner::split() {
  Function& function = *frame_.kernel.entry;
  Sequence body = structureFunction(function);
  Shapes inGroup(body, lanes_.width, [&](const Value* value) { return seedShape(frame_, value); });
  Divergence inTile(body, [&](const Value* value) { return seedShape(frame_, value).has_value(); });
  isInStep_ = all_of(findOps(function, {Op::Barrier}),
                     [&](const CallInst* barrier) { return inTile.isConvergent(barrier->getParent()); });

  // Index arithmetic is cheaper to repeat than to keep, and a kept vector would lose its guessed stride.
  Stretches stretches = splitAtBarriers(function, [&](const Instruction& value) {
    if (opOf(&value) != Op::None)
      return !value.mayReadOrWriteMemory();
    return !isa<PHINode>(value) && value.getType()->isIntegerTy() && inTile.isVarying(&value) &&
           inGroup.of(&value).hasStride() && lanes_.width > 1;
  });
  stretches_ = stretches.functions;
  successors_ = stretches.successors;

  for (Instruction* value : stretches.kept) {
    KeptValue& kept = frame_.kept.emplace_back();
    kept.type = value ? value->getType() : lanes_.getInt32Ty();
    if (!isInStep_)
      continue;
    kept.isTileWide = !value || !inTile.isVarying(value);
    Shape shape = kept.isTileWide ? Shape::exact(0) : inGroup.of(value);
    if (shape.isExact() || shape.rule == Shape::Rule::Compared)
      kept.shape = shape;
    if (kept.isTileWide) {
      kept.present = lanes_.variable(kept.type);
      kept.next = lanes_.variable(kept.type);
    }
  }
}

void TileRunner::layOutScratch() {
  unsigned padding = alignTo(lanes_.width * sizeof(double), image::kScratchAlignment);
  auto reserve = [](unsigned& end, unsigned size) {
    unsigned offset = alignTo(end, std::clamp<uint64_t>(PowerOf2Ceil(size), 4, image::kScratchAlignment));
    end = offset + size;
    return offset;
  };
  unsigned tileEnd = padding;
  for (const Root& root : frame_.kernel.roots) {
    unsigned offset = 0;
    if (root.kind == RootKind::Tile)
      offset = reserve(tileEnd, root.size);
    if (root.kind == RootKind::Private)
      offset = reserve(groupSize_, alignTo(root.size, 4) * lanes_.width);
    frame_.rootOffsets.push_back(offset);
  }
  for (KeptValue& kept : frame_.kept)
    kept.offset = reserve(groupSize_, keptSize(kept, lanes_.width));
  groupsOffset_ = alignTo(tileEnd + padding, image::kScratchAlignment);
  groupSize_ = alignTo(groupSize_, std::max(lanes_.width, 2U) * 4);
}

void TileRunner::forEachGroup(function_ref<void(Value*)> body) {
  auto along = [&](unsigned axis, Value* outer, function_ref<void(Value*)> inner) {
    const unsigned width = axis == frame_.laneAxis ? lanes_.width : 1;
    Value* groups =
        lanes_.CreateLShr(lanes_.CreateAdd(tileSize(axis), lanes_.getInt32(width - 1)), Log2_32(width));
    lanes_.repeat(lanes_.getInt32(0), groups, 1, [&](Value* position) {
      frame_.threadIds[axis] = lanes_.CreateNUWMul(position, lanes_.getInt32(width));
      inner(lanes_.CreateNUWAdd(lanes_.CreateNUWMul(outer, groups), position));
    });
  };
  auto group = [&](Value* number) {
    Value* offset = lanes_.CreateMul(lanes_.CreateZExt(number, lanes_.getInt64Ty()),
                                     lanes_.getInt64(hasBarriers() ? groupSize_ : 0));
    frame_.groupMemory =
        lanes_.CreatePtrAdd(lanes_.CreatePtrAdd(frame_.scratch, lanes_.getInt64(groupsOffset_)), offset);
    body(!isOpen() && frame_.kernel.image.tile[frame_.laneAxis] % lanes_.width == 0
             ? lanes_.allLanes()
             : lanes_.firstLanes(
                   lanes_.CreateSub(tileSize(frame_.laneAxis), frame_.threadIds[frame_.laneAxis])));
  };
  along(2, lanes_.getInt32(0),
        [&](Value* plane) { along(1, plane, [&](Value* row) { along(0, row, group); }); });
}

void TileRunner::emitGroup(Value* mask) {
  frame_.groupMemory = lanes_.CreatePtrAdd(frame_.scratch, lanes_.getInt64(groupsOffset_));
  vectorize(lanes_, frame_, *stretches_.front(), {}, mask);
}

void TileRunner::emitTile() {
  if (!hasBarriers())
    return forEachGroup([&](Value* mask) { emitGroup(mask); });
  startThreads();
  SmallVector<BasicBlock*> starts;
  for (const Function* stretch : stretches_)
    starts.push_back(lanes_.newBlock(stretch->getName()));
  BasicBlock* end = lanes_.newBlock("tile_done");
  BasicBlock* dispatch = isInStep_ ? nullptr : lanes_.newBlock("dispatch");
  auto goToNext = [&](const auto& candidates) {
    SwitchInst* choice = lanes_.CreateSwitch(nextStretch(), end);
    for (unsigned number : candidates)
      choice->addCase(lanes_.getInt32(number), starts[number]);
  };

  lanes_.CreateBr(starts.front());
  for (auto [number, start] : enumerate(starts)) {
    lanes_.SetInsertPoint(start);
    emitStretch(number);
    if (dispatch)
      lanes_.CreateBr(dispatch);
    else
      goToNext(successors_[number]);
  }
  if (dispatch) {
    lanes_.SetInsertPoint(dispatch);
    goToNext(seq<unsigned>(1, starts.size()));
  }
  lanes_.SetInsertPoint(end);
}

void TileRunner::startThreads() {
  for (const KeptValue& kept : frame_.kept)
    if (kept.isTileWide)
      for (AllocaInst* variable : {kept.present, kept.next})
        lanes_.CreateStore(Constant::getNullValue(kept.type), variable);
  if (isInStep_)
    return;
  forEachGroup([&](Value* mask) {
    Value* places = lanes_.CreateSelect(mask, lanes_.splat(lanes_.getInt32(0)),
                                        lanes_.splat(lanes_.getInt32(kNoStretch)));
    lanes_.CreateAlignedStore(places, keptAddress(lanes_, frame_, frame_.kept[kNextStretch]), Align(4));
  });
}

void TileRunner::emitStretch(unsigned number) {
  Function& stretch = *stretches_[number];
  forEachGroup([&](Value* mask) {
    BasicBlock* done = lanes_.newBlock("group_done");
    if (!isInStep_) {
      mask = lanes_.CreateICmpEQ(emitRecall(lanes_, frame_, frame_.kept[kNextStretch]),
                                 lanes_.splat(lanes_.getInt32(number)));
      BasicBlock* active = lanes_.newBlock("group");
      lanes_.CreateCondBr(lanes_.any(mask), active, done);
      lanes_.SetInsertPoint(active);
    }
    vectorize(lanes_, frame_, stretch, {}, mask);
    lanes_.CreateBr(done);
    lanes_.SetInsertPoint(done);
  });
  for (const KeptValue& kept : frame_.kept)
    if (kept.isTileWide)
      lanes_.CreateStore(lanes_.read(kept.next), kept.present);
}

/// In a valid kernel all threads agree. Otherwise each still runs its own course to the end.
Value* TileRunner::nextStretch() {
  const KeptValue& place = frame_.kept[kNextStretch];
  if (isInStep_)
    return emitRecall(lanes_, frame_, place);
  AllocaInst* earliest = lanes_.variable(lanes_.vectorOf(place.type));
  lanes_.CreateStore(lanes_.splat(lanes_.getInt32(kNoStretch)), earliest);
  forEachGroup([&](Value*) {
    Value* own = emitRecall(lanes_, frame_, place);
    lanes_.CreateStore(lanes_.CreateBinaryIntrinsic(Intrinsic::umin, lanes_.read(earliest), own), earliest);
  });
  return lanes_.CreateIntMinReduce(lanes_.read(earliest));
}

} // namespace reamp::compiler
