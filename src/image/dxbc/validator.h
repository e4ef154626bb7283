// The rules of the Direct3D 11.3 Functional Specification. Wine and DXVK run shaders that break them, and
// Windows refuses those.
#pragma once

#include "image/dxbc/program.h"

namespace reamp::image::dxbc {

constexpr uint32_t kMostGroupThreads = 1024;
constexpr std::array<uint32_t, 3> kLargestGroup{1024, 1024, 64};
constexpr uint32_t kMostSharedBytes = 32 * 1024;
constexpr uint32_t kMostRegisters = 4096; ///< Temps and the elements of arrays together.
constexpr uint32_t kResourceSlots = 128;
constexpr uint32_t kUnorderedSlotsOf110 = 8;
constexpr uint32_t kUnorderedSlots = 64;

/// Throws InvalidShader with the first rule that it breaks.
void validate(const Program& program);

/// For a program without subroutines, whose operands and nesting are valid: a barrier that only some threads
/// of a group may reach, or null.
const Instruction* findDivergentBarrier(const Program& program);

} // namespace reamp::image::dxbc
