#pragma once

#include "compiler/kernel/intrinsics.h"
#include "compiler/targets/cpu/frame.h"
#include "compiler/targets/cpu/lane_values.h"

namespace reamp::compiler {

/// Emits an access for the lanes of `mask`, of which there is at least one, and gives its value. A uniform
/// index stays scalar, a linear one becomes a plain vector access, and only the rest gathers or scatters.
///
/// A tile variable needs one vector of padding on both sides, and a private access must be at most a word.
llvm::Value* emitVectorAccess(LaneValues& values, const Frame& frame, const Access& access,
                              llvm::Value* mask);

/// Stores whole structs for all lanes. `first` is the store to their first member.
void emitStructStore(LaneValues& values, const Frame& frame, const Access& first, llvm::Value* structs);

/// Stores the lanes of `mask` and rewrites the others, which is quicker where no other thread can look.
void emitBlendedStore(Lanes& lanes, llvm::Value* vector, llvm::Value* address, llvm::Value* mask);

} // namespace reamp::compiler
