// How a launch hands its arguments to compiled code. It belongs to the image format and shares its version.
#pragma once

#include "image/kernel_image.h"

#include <cstddef>
#include <cstdint>

namespace reamp::image {

/// A pointer inside a kernel is a root's number above this bit and a byte offset below it.
constexpr unsigned kRootShift = 48;
/// Root 0 is the null pointer's, and holds nothing.
constexpr uint32_t kArgumentRoot = 1;
constexpr uint32_t kFirstSlotRoot = 2;

constexpr uint64_t kernelPointer(uint32_t root, uint64_t offset) {
  return (uint64_t{root} << kRootShift) + offset;
}

/// The argument block is a LaunchHeader, one SlotBinding for each slot, and then the parts whose places
/// the image gives: the domain, the kernel object, and a copy of each captured array's view.
constexpr size_t kArgumentAlignment = 16;

/// Points, or the tiles of a tiled kernel. Axis 0 is AMP's last dimension, axis 1 the one before it, and axis
/// 2 the product of the rest.
struct Box {
  uint32_t begin[3];
  uint32_t end[3];
};

struct LaunchHeader {
  uint32_t size[3];       ///< Threads along each axis; 1 for an axis that the rank does not reach.
  uint32_t firstGroup[3]; ///< Added to a GPU's block index to split a large grid. PTX ignores axis 0's.
  Box interior;           ///< Only for a fast variant. Without tiles, it consists of whole cells.
  uint32_t edgeLayers;    ///< Only for a GPU's fast variant without tiles.
  uint32_t zero;          ///< A 0 that no driver's compiler can see through.
};

inline const LaunchHeader& headerOf(const char* arguments) {
  return *reinterpret_cast<const LaunchHeader*>(arguments);
}

inline const GridHeader& gridOf(const KernelImage& image, const char* arguments) {
  return *reinterpret_cast<const GridHeader*>(arguments + image.closureOffset);
}

/// Only for a tiled kernel.
inline std::array<uint32_t, 3> tileOf(const KernelImage& image, const char* arguments) {
  return image.hasLaunchTile ? std::to_array(gridOf(image, arguments).tile) : image.tile;
}

inline uint32_t launchTileBytes(const KernelImage& image, const char* arguments) {
  return image.isGrid() ? gridOf(image, arguments).tileMemory : 0;
}

inline uint64_t scratchBytes(const KernelImage& image, const Code& code, const char* arguments) {
  const std::array<uint32_t, 3> tile = tileOf(image, arguments);
  const uint64_t groups = uint64_t{(tile[0] + code.groupWidth - 1) / code.groupWidth} * tile[1] * tile[2];
  return code.scratchSize + groups * code.groupScratchSize +
         (code.isFolded ? launchTileBytes(image, arguments) : 0);
}

inline Box wholeLaunch(const KernelImage& image, const char* arguments) {
  Box whole{};
  for (unsigned axis = 0; axis < 3; ++axis)
    whole.end[axis] = headerOf(arguments).size[axis] / (image.isTiled() ? tileOf(image, arguments)[axis] : 1);
  return whole;
}

/// A GPU's fast variant runs all of a launch, and each thread takes Code::cell points along each axis. So
/// LaunchHeader::size and the tile are that many times smaller. Without tiles, a thread's points along axis 0
/// lie this far apart, and the threads along axis 1 begin at the interior.
///
/// Threads whose points are outside the interior end at once. Those points go to further threads, one each,
/// that precede the others along the last axis in LaunchHeader::edgeLayers layers. So slow edges do not come
/// last.
constexpr uint32_t kPointSpacing = 32;

struct SlotBinding {
  uint64_t address; ///< The device's address of the source, plus the view's origin.
  /// kernelPointer(root of the first slot with this source, the view's origin). In CUDA, the address by which
  /// the program knows that place.
  uint64_t identity;
  uint32_t count; ///< Whole elements from `address` to the end of the source, at most 2^32 - 1.
  /// A CPU's fast variant may write past the caches where an address has none of these bits set.
  uint32_t streamingMask;
};

constexpr uint32_t kStreamingAlignment = 16;

constexpr size_t bindingOffset(size_t slot) {
  return sizeof(LaunchHeader) + slot * sizeof(SlotBinding);
}

inline const SlotBinding& bindingOf(const char* arguments, size_t slot) {
  return *reinterpret_cast<const SlotBinding*>(arguments + bindingOffset(slot));
}

inline const PointerBinding& pointerOf(const Slot& slot, const char* arguments) {
  return *reinterpret_cast<const PointerBinding*>(arguments + slot.viewOffset);
}

inline uint64_t boundBytes(const KernelImage& image, const char* arguments, size_t slot) {
  const Slot& own = image.slots[slot];
  return uint64_t{bindingOf(arguments, slot).count} * own.elementSize +
         (own.kind == CaptureKind::Pointer ? pointerOf(own, arguments).tailBytes : 0);
}

/// The most that a slot in Code::counterSlots may have.
constexpr uint64_t kMostCounterBytes = 256 * 1024;

/// The bytes of a reamp_view with its extents and pitches.
constexpr size_t viewSize(size_t rank) {
  return 24 + (2 * rank - 1) * sizeof(uint32_t);
}

constexpr size_t kScratchAlignment = 64;

/// `work` is not empty. For a fast variant it lies in the interior, and without tiles its sides are multiples
/// of Code::cell. `scratch` is the calling thread's own: scratchBytes of them, with any contents.
using CpuEntry = void (*)(const void* arguments, const Box* work, void* scratch);

/// A PTX entry has one parameter: the argument block itself up to this size, and else its device address.
/// A tiled kernel takes one block for each tile. Any block shape suits an untiled kernel, up to
/// kMaxUntiledBlock threads, and threads beyond LaunchHeader::size do nothing.
constexpr size_t kMaxPtxParameterSize = 4096;
constexpr uint32_t kMaxUntiledBlock = 256;

} // namespace reamp::image
