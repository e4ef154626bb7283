// A compiled kernel as programs store it: all that the compiler and the runtime share.
#pragma once

#include "image/check_sites.h"
#include "image/grid_abi.h"
#include "image/interior.h"

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace reamp::image {

constexpr uint32_t kFormatVersion = 1;

/// The numbers are stored. A reader ignores code for a target that it does not know.
enum class Target : uint32_t {
  Checked = 0,
  Sse2 = 1,
  Avx2 = 2,
  Avx512 = 3,
  Neon = 4,
  Ptx = 5,
  OpenCl = 6,
  SpirV = 7,
  Dxbc = 8,
};

std::string_view targetName(Target target);

inline bool isCpu(Target target) {
  return target <= Target::Neon;
}

/// All but AMP give grid kernels; see grid_abi.h.
enum class Language : uint32_t { Amp = 0, Cuda = 1, OpenCl = 2, Hlsl = 3 };

enum class CaptureKind : uint32_t {
  View = 0,
  ArrayReference = 1,
  MessageLog = 2, ///< Only as the last slot. The launch supplies it, so it is not in the kernel object.
  Pointer = 3,    ///< Of a grid kernel. It has a PointerBinding in place of a view.
};

/// One array or view inside the kernel object. Slot i is root kFirstSlotRoot + i.
///
/// In the argument block, a launch sets the origin of the view at `viewOffset` to kernelPointer(root, 0).
/// For an array it first copies the array's view there, and aims the reference at that copy with
/// kernelPointer(kArgumentRoot, viewOffset).
struct Slot {
  std::string name; ///< As the user would write it, such as `input` or `grid.cells[2]`.
  CaptureKind kind = CaptureKind::View;
  uint32_t captureOffset = 0; ///< Of the view or the reference, in the kernel object.
  uint32_t viewOffset = 0;    ///< Of the view, in the argument block.
  uint32_t rank = 1;
  uint32_t elementSize = 4;
  bool read = false; ///< What the kernel's code really does, whatever the view's type allows.
  bool written = false;
  uint32_t alignment = 1; ///< What the code needs the view's origin to be a multiple of: 1, 2 or 4.

  uint32_t finestStep = 0;  ///< For a Pointer: the code counts at most 2^32 - 1 steps of so many bytes.
  bool isExclusive = false; ///< For a Pointer: no other one changes what it reaches.

  bool operator==(const Slot&) const = default;
};

/// A part of a grid kernel's object.
struct Parameter {
  enum class Kind : uint32_t {
    Value,      ///< In CUDA it may be a pointer, or hold some.
    Buffer,     ///< A pointer. In HLSL, a word with the number of elements follows.
    Image,      ///< An ImageArgument.
    Sampler,    ///< A word.
    TileMemory, ///< A word; see kTileMemoryUnit.
    Variable,   ///< A pointer to the CUDA variable whose symbol is `name`.
  };

  Kind kind = Kind::Value;
  std::string name;
  std::string registerName; ///< In HLSL, such as "t0".
  uint32_t offset = 0;
  uint32_t size = 0;
  uint32_t dimensions = 0; ///< Of an image.
  /// If set, the image is a typed buffer. A plain buffer then has so many 32-bit channels a texel.
  uint32_t plainChannels = 0;
  /// How the kernel takes an image's channels: as reals, as unsigned or as signed integers. 0 in OpenCL C.
  uint32_t channelUse = 0;
  bool isOptional = false; ///< In HLSL, a resource that this entry never names.

  bool operator==(const Parameter&) const = default;
};

enum ChannelUse : uint32_t { AsReal = 1, AsUnsigned = 2, AsSigned = 3 };

constexpr uint32_t kSlotAlignment = 16;

/// What a variant of the code takes for granted. The runtime checks it for each launch.
enum Assumption : uint32_t {
  AlignedSlots = 1,  ///< Every SlotBinding::address is a multiple of kSlotAlignment.
  DistinctSlots = 2, ///< No slot that is written shares its source with another that is used.
  FittingTile = 4,   ///< The device allows the tile and the tile memory that this launch has chosen.
};

/// What shader code needs of a device.
enum Feature : uint32_t {
  Doubles = 1,
  LongIntegers = 2, ///< Of 64 bits. SPIR-V and DXBC code do without.
  FullDoubles = 8,  ///< Their division, fma and conversions with integers. Only DXBC code names these apart.
};

/// The kind of buffer in which shader code wants the whole argument block.
enum class BlockPlace : uint32_t { None = 0, Uniform = 1, Storage = 2 };

/// One variant for one target. A target's variants stand best first, and the last assumes nothing.
struct Code {
  Target target = Target::Checked;
  uint32_t assumptions = 0;
  std::string refusal; ///< Why the target cannot express the kernel. If set, there is no code.

  /// All 0 but in a fast variant, which relies on KernelImage::interior. launch_abi.h has the meaning.
  std::array<uint32_t, 3> cell{};
  /// CPU: slots that a fast variant only adds to, and not atomically. Each of the host's threads needs a
  /// copy.
  std::vector<uint32_t> counterSlots;

  uint32_t nativeIndex = 0; ///< CPU: the place in reamp_kernel::native_code.
  uint32_t scratchSize = 0; ///< CPU, and folded shaders.

  /// Added to `scratchSize` for each group of `groupWidth` threads along a tile's axis 0.
  uint32_t groupScratchSize = 0;
  uint32_t groupWidth = 1;

  /// For a grid kernel: it runs the program's own tiles, even if the image has none.
  bool runsGrid = false;

  std::string entry; ///< GPU: the function's name in `program`.
  std::string program;

  // For shaders; see shader_abi.h.
  uint32_t features = 0;
  uint32_t groupMemorySize = 0;      ///< In bytes.
  bool takesTileMemory = false;      ///< Whether it wants GridHeader::tileMemory bytes more.
  bool isFolded = false;             ///< Only for a device that cannot run the variant before it, if any.
  std::vector<uint32_t> inlineWords; ///< Places in the argument block, counted in words. Never empty.
  BlockPlace blockPlace = BlockPlace::None;
  std::string tables; ///< Constant data, in whole words.

  // For Target::Checked; see checked_abi.h.
  std::vector<Variable> variables;
  std::vector<Site> sites;

  bool isFast() const { return cell[0] != 0; }
  bool operator==(const Code&) const = default;
};

struct KernelImage {
  std::string name;
  std::string file;
  uint32_t line = 0;

  uint32_t rank = 1;
  std::array<uint32_t, 3> tile{}; ///< Along axes 0, 1 and 2, each at least 1; or all 0 without tiles.
  uint32_t tileMemorySize = 0;
  bool usesDouble = false;
  uint32_t threadCost = 0; ///< Roughly the instructions of one thread, or 0 where a loop hides that.

  uint32_t argumentSize = 0;
  uint32_t domainOffset = 0; ///< Of `rank` ints, in AMP's order.
  uint32_t closureOffset = 0;
  uint32_t closureSize = 0;

  std::vector<Slot> slots;
  std::vector<Code> codes;
  InteriorRules interior;
  std::vector<std::string> texts; ///< What the messages in the log, and the sites, refer to.

  Language language = Language::Amp;
  std::vector<Parameter> parameters;
  /// Whether GridHeader::tile counts, and `tile` has only the bounds. A grid kernel whose threads care only
  /// for their global index has no tiles at all, and as many dimensions as it looks at.
  bool hasLaunchTile = false;
  std::array<uint32_t, 3> requiredTile{}; ///< By the source, or all 0.
  std::array<uint32_t, 3> suggestedTile{};
  uint32_t mostThreads = kMostTileThreads;
  /// Whether it stores pointers, or follows some that it was not given. Those may lead to any allocation.
  bool usesAddresses = false;

  bool isGrid() const { return language != Language::Amp; }
  bool isTiled() const { return tile[0] != 0; }
  bool hasMessageLog() const { return !slots.empty() && slots.back().kind == CaptureKind::MessageLog; }
  bool operator==(const KernelImage&) const = default;
};

class InvalidImage : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

std::string writeImage(const KernelImage& image);

/// Throws InvalidImage unless every offset lies inside the block that it refers to.
KernelImage readImage(std::span<const unsigned char> bytes);

} // namespace reamp::image
