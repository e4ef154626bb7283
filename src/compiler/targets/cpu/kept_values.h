// Where values wait while the other groups of a tile catch up at a barrier.
#pragma once

#include "compiler/targets/cpu/frame.h"
#include "compiler/targets/cpu/lane_values.h"

namespace reamp::compiler {

/// The bytes that it takes in a group's memory.
unsigned keptSize(const KeptValue& kept, unsigned width);

llvm::Value* keptAddress(Lanes& lanes, const Frame& frame, const KeptValue& kept);

void emitKeep(LaneValues& values, const Frame& frame, const KeptValue& kept, llvm::Value* value,
              llvm::Value* mask);

llvm::Value* emitRecall(Lanes& lanes, const Frame& frame, const KeptValue& kept);

} // namespace reamp::compiler
