// The steps that make a fast variant, one file each. fast_variant.cpp has their order. Those that
// return a bool say whether they changed anything.
#pragma once

#include "compiler/fast/linear_values.h"
#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler::fast {

/// Folds what has become constant or repeated, and leaves the function in kernel form. The thread's indices
/// and the 32-bit arguments then stand once, at the start.
void tidy(llvm::Function& function);

/// Gives each test for the domain's edge, each clamp and each wrap the outcome that it has far from the edge.
/// A wrong guess at that outcome makes the interior small, and no result wrong.
bool decideEdgeTests(llvm::Function& function, LinearValues& values);

/// Takes the limit from each access whose index the launch can check.
bool removeGuards(llvm::Function& function, LinearValues& values);

/// Unrolls the loops in which each thread of a tile takes two or three elements, as to fill a halo.
bool unrollHaloLoops(LinearValues& values);

/// Writes each loop variable that starts at another value in each thread as that value plus a multiple of the
/// iteration's number, which threads share.
bool countIterations(LinearValues& values);

/// Where the threads of a tile stride through an array, some may take one step more than others. This takes
/// that step out of one such loop, which then is uniform along axis 0.
bool splitStridingLoop(LinearValues& values, unsigned tileWidth);

/// Makes each lone loop that strides up to a limit count its iterations instead. A compiler can then unroll
/// it, which it cannot while the stride might wrap around.
bool countTrips(LinearValues& values);

/// Unrolls the inner loops that load from buffers. A GPU's thread would otherwise wait for each load in turn.
bool unrollLoadingLoops(llvm::Function& function);

/// Computes each unguarded index from its normal form, so that equal ones become one value, and neighbours
/// differ only in their displacement.
void shareIndices(llvm::Function& function);

} // namespace reamp::compiler::fast
