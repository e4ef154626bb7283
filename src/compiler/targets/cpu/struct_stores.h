#pragma once

#include "compiler/targets/cpu/frame.h"
#include "compiler/targets/cpu/lane_values.h"

namespace reamp::compiler {

/// The stores to all members of one small struct in a buffer, in the members' order, if `first` begins such a
/// set and all can wait for the last. Each lane has the struct after its neighbour's.
llvm::SmallVector<llvm::Instruction*> findStructStores(llvm::Instruction& first, const LaneValues& values,
                                                       const Frame& frame);

/// Their values as they lie in memory, for all lanes.
llvm::Value* interleaveMembers(llvm::ArrayRef<llvm::Instruction*> stores, LaneValues& values);

} // namespace reamp::compiler
