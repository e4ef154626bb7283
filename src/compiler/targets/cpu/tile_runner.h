#pragma once

#include "compiler/targets/cpu/frame.h"
#include "compiler/targets/cpu/lanes.h"

namespace reamp::compiler {

/// Runs the threads of a tile on one worker: each stretch between barriers is a loop over groups of lanes.
/// The points of an untiled kernel are tiles of one group.
class TileRunner {
public:
  /// Splits the frame's kernel, and lays out the scratch memory.
  TileRunner(Lanes& lanes, Frame& frame);

  uint64_t scratchSize() const {
    return groupsOffset_ + uint64_t{groupSize_} * (hasBarriers() && !isOpen() ? groupCount() : 1);
  }
  /// What the launch must add, where it chooses the tile.
  unsigned scratchForEachGroup() const { return hasBarriers() && isOpen() ? groupSize_ : 0; }

  /// Emits the tile that the frame's tile ids name.
  void emitTile();

  /// Emits the one group that the frame's thread ids name, for a kernel without barriers.
  void emitGroup(llvm::Value* mask);

private:
  bool hasBarriers() const { return stretches_.size() > 1; }
  bool isOpen() const { return frame_.kernel.image.hasLaunchTile; }
  llvm::Value* tileSize(unsigned axis);
  unsigned groupsAlong(unsigned axis) const;
  unsigned groupCount() const { return groupsAlong(0) * groupsAlong(1) * groupsAlong(2); }

  void split();
  void layOutScratch();
  void forEachGroup(llvm::function_ref<void(llvm::Value* mask)> body);
  void startThreads();
  void emitStretch(unsigned number);
  llvm::Value* nextStretch();

  Lanes& lanes_;
  Frame& frame_;
  std::vector<llvm::Function*> stretches_;
  std::vector<std::vector<unsigned>> successors_;
  /// Whether all threads provably reach each barrier together. If not, each keeps its own place.
  bool isInStep_ = true;
  unsigned groupsOffset_ = 0;
  unsigned groupSize_ = 0;
};

} // namespace reamp::compiler
