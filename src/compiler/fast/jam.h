#pragma once

#include "compiler/kernel/kernel_form.h"
#include "compiler/structure/divergence.h"

#include <array>

namespace reamp::compiler::fast {

/// The points that one thread takes, along axes 0 and 1: its own, and those at multiples of `spacing` beyond.
struct Points {
  std::array<unsigned, 2> count{1, 1};
  std::array<unsigned, 2> spacing{1, 1};

  unsigned total() const { return count[0] * count[1]; }
};

/// What may differ between the threads of a tile or a domain that lie along axis 0, and along axis 1.
std::array<Divergence, 2> findDivergence(llvm::Function& function);

/// Whether the threads of a kernel can take turns in one, instruction by instruction. They cannot if they own
/// memory, or may wait for each other without a barrier.
bool canJam(const KernelForm& kernel);

/// Makes one thread do the work of several. Their instructions alternate, so that their loads start together,
/// and whatever is equal among them happens once. Where their paths may part, one runs after the other.
///
/// Returns false, and leaves the function's meaning as it was, if they may part around a barrier.
bool jam(llvm::Function& function, const Points& points);

} // namespace reamp::compiler::fast
