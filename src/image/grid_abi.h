// How a launch reaches a *grid kernel*: one of CUDA, OpenCL C or HLSL. It belongs to the image format and
// shares its version.
//
// Its kernel object is a GridHeader and then its parameters. Each pointer among those is a slot.
#pragma once

#include <cstdint>

namespace reamp::image {

constexpr uint32_t kWarpSize = 32;
constexpr uint32_t kMostTileThreads = 1024;
/// What a launch may add to a kernel's own tile memory.
constexpr uint32_t kMostLaunchTileBytes = 256 * 1024;
/// A Parameter of tile memory is the number of these before its part.
constexpr uint32_t kTileMemoryUnit = 16;

struct alignas(16) GridHeader {
  uint32_t tile[3];
  uint32_t tiles[3];
  uint32_t offset[3]; ///< Added to OpenCL's global indices.
  uint32_t dimensions;
  uint32_t tileMemory; ///< In bytes.
};

/// Stands at Slot::viewOffset. The pointer is `first` elements past SlotBinding::address, so that it may be
/// indexed backwards.
struct PointerBinding {
  int32_t first;
  uint32_t tailBytes; ///< After the last whole element.
};

enum class ChannelKind : uint32_t { Float, UnsignedNorm, SignedNorm, Unsigned, Signed };

/// What a component of a texel is, if it is not one of the channels 0 to 3.
constexpr uint32_t kZeroComponent = 4;
constexpr uint32_t kOneComponent = 5;

/// The texels are dense, row by row.
struct ImageArgument {
  char* texels;
  int32_t size[3];
  ChannelKind kind;
  uint32_t channels;
  uint32_t channelBytes;
  uint32_t components; ///< A byte each for red, green, blue and alpha.
  uint32_t order;      ///< These two are only for OpenCL's queries.
  uint32_t type;
};

/// A sampler is a word with OpenCL's bits.
constexpr uint32_t kNormalizedCoordinates = 1;
constexpr uint32_t kAddressingMask = 14;
constexpr uint32_t kClampToEdge = 2;
constexpr uint32_t kClampToBorder = 4;
constexpr uint32_t kRepeat = 6;
constexpr uint32_t kMirroredRepeat = 8;
constexpr uint32_t kNearestFilter = 0x10;
constexpr uint32_t kLinearFilter = 0x20;

} // namespace reamp::image
