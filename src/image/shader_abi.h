// How a launch reaches OpenCL C, SPIR-V and DXBC code. It belongs to the image format and shares its version.
//
// Buffers are arrays of 32-bit words, and SlotBinding::address is a byte offset in the slot's buffer. Only
// the used slots, those that are read or written, reach the code, in their order. A buffer may stand for
// several.
//
// The code gets the words of the argument block that Code::inlineWords lists, and the whole block in a buffer
// only if Code::blockPlace asks for it. It reads the LaunchHeader from the inline words alone, so all the
// parts of a split grid share one copy of the block. LaunchHeader::firstGroup counts on all three axes.
//
// - An untiled kernel takes groups of any shape, and threads beyond LaunchHeader::size do nothing. No group
//   lies wholly beyond it.
// - A tiled kernel takes one group of the tile's shape for each tile.
// - A folded variant takes one group of (any number, 1, 1) threads for each tile, and no group memory. It
//   needs a scratch buffer, with any contents, of scratchBytes for each group of one dispatch, and
//   at most kMaxScratchBytes in all. It stands after the plain variant if the tile exceeds one of the two
//   sizes below, and alone if a thread may abort before a barrier.
#pragma once

#include "image/kernel_image.h"

#include <cstdint>

namespace reamp::image {

/// What every Vulkan device allows a group, and every OpenCL device in practice.
constexpr uint32_t kPortableGroupThreads = 128;
constexpr uint32_t kPortableGroupMemory = 16 * 1024;

/// The code numbers a buffer's words in 32 bits, and reads only the low half of SlotBinding::address.
constexpr uint64_t kMaxShaderBufferBytes = uint64_t{1} << 34;
constexpr uint64_t kMaxScratchBytes = uint64_t{1} << 31;

/// The largest argument block whose place is BlockPlace::Uniform.
constexpr uint32_t kMaxUniformBlock = 16 * 1024;

inline bool isUsed(const Slot& slot) {
  return slot.read || slot.written;
}

/// Code::program is OpenCL C 1.2, to be built with these options, and Code::entry names its kernel. Its
/// parameters are:
///
/// 1. the inline words, as one struct by value;
/// 2. the argument block, at the start of a buffer, unless its place is BlockPlace::None;
/// 3. the scratch buffer, if the variant is folded;
/// 4. a buffer that holds Code::tables, unless that is empty;
/// 5. one buffer for each used slot;
/// 6. the launch's tile memory, if Code::takesTileMemory.
///
/// The range has three dimensions and no global offset.
namespace opencl {

constexpr const char* kBuildOptions = "-cl-std=CL1.2";
constexpr uint32_t kMaxInlineWords = 96;

/// A further bit of Code::features: some barrier is reached only under a condition. After such a barrier PoCL
/// 3.1 may send all threads the way of the first, so the code is followed by a folded variant, which has
/// none.
constexpr uint32_t kConditionalBarriers = 4;

} // namespace opencl

/// Code::program is SPIR-V 1.3 for Vulkan 1.1, in little-endian words, and Code::entry is `main`. The inline
/// words are its push constants, from offset 0. All descriptors are in set 0.
namespace spirv {

constexpr uint32_t kMaxInlineWords = 32;

/// An array of kBufferCountId storage buffers, in which each distinct buffer stands once. The code has none
/// if no slot is used.
constexpr uint32_t kBuffersBinding = 0;
/// A uniform or a storage buffer, by Code::blockPlace, whose range is the block padded to kArgumentAlignment.
constexpr uint32_t kBlockBinding = 1;
/// A storage buffer, in a folded variant.
constexpr uint32_t kScratchBinding = 2;
/// A storage buffer that holds Code::tables, unless that is empty.
constexpr uint32_t kTablesBinding = 3;

// Specialisation constants, each a 32-bit unsigned number. The code may lack any of them.

/// Three of them: the group's shape, for an untiled kernel or a folded variant.
constexpr uint32_t kGroupSizeId = 0;
/// 1 if the device's Fma instruction is known to round once, for floats and doubles. Vulkan does not promise
/// that, so with the default of 0 the code computes exact results in integers, which is far slower.
constexpr uint32_t kFusedFmaId = 3;
/// The number of distinct buffers. The default is the number of used slots.
constexpr uint32_t kBufferCountId = 4;
/// The words of the launch's tile memory, at least 1.
constexpr uint32_t kTileWordsId = 5;
/// One for each used slot: the place of its buffer in the array. The default for the nth used slot is n.
constexpr uint32_t kFirstBufferId = 16;

} // namespace spirv
} // namespace reamp::image
