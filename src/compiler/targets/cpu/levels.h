#pragma once

#include "image/kernel_image.h"

#include <llvm/TargetParser/Triple.h>

namespace reamp::compiler {

/// An instruction set that the CPU target emits code for.
struct CpuLevel {
  image::Target target;
  llvm::Triple::ArchType architecture;
  const char* cpu;
  const char* features;
  unsigned registerLanes; ///< Of 32 bits.
  unsigned registers;
  bool hasFastVariant = false;
  bool hasGather = false;      ///< Also masked loads and stores.
  bool hasMaskBits = false;    ///< Mask registers, and scatters.
  bool pairsRegisters = false; ///< Whether groups of twice `registerLanes` run faster.
};

inline constexpr CpuLevel kCpuLevels[] = {
    {image::Target::Avx512, llvm::Triple::x86_64, "x86-64-v4", "+fast-gather", 16, 32, true, true, true},
    {image::Target::Avx2, llvm::Triple::x86_64, "x86-64-v3", "+fast-gather", 8, 16, true, true, false, true},
    {image::Target::Sse2, llvm::Triple::x86_64, "x86-64", "+sse2", 4, 16},
    {image::Target::Neon, llvm::Triple::aarch64, "generic", "+neon", 4, 32, true},
};

} // namespace reamp::compiler
