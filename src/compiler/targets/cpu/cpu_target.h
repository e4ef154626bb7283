#pragma once

#include "compiler/kernel/kernel_form.h"
#include "compiler/targets/cpu/levels.h"

namespace reamp::compiler {

struct CpuCode {
  std::vector<llvm::Function*> functions; ///< The last is the image::CpuEntry.
  uint32_t scratchSize = 0;               ///< These three are as in image::Code.
  uint32_t groupScratchSize = 0;
  uint32_t groupWidth = 1;
};

/// How many threads a vector holds, unless a tile is narrower.
unsigned laneCount(const KernelForm& kernel, const CpuLevel& level);

/// Vectorises a kernel across its threads, and adds the result to `output`, whose triple suits the level.
/// All the new symbols are local, and their names begin with `name`.
CpuCode emitCpuCode(const KernelForm& kernel, const CpuLevel& level, llvm::Module& output,
                    const std::string& name);

} // namespace reamp::compiler
