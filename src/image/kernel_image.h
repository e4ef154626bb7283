// A compiled kernel as programs store it: all that the compiler and the runtime share.
#pragma once

#include "image/check_sites.h"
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
  SpirV = 7
};

std::string_view targetName(Target target);

inline bool isCpu(Target target) {
  return target <= Target::Neon;
}

enum class CaptureKind : uint32_t {
  View = 0,
  ArrayReference = 1,
  MessageLog = 2, ///< Only as the last slot. The launch supplies it, so it is not in the kernel object.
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

  bool operator==(const Slot&) const = default;
};

constexpr uint32_t kSlotAlignment = 16;

/// What a variant of the code takes for granted. The runtime checks it for each launch.
enum Assumption : uint32_t {
  AlignedSlots = 1,  ///< Every SlotBinding::address is a multiple of kSlotAlignment.
  DistinctSlots = 2, ///< No slot that is written shares its source with another that is used.
};

/// What shader code needs of a device.
enum Feature : uint32_t {
  Doubles = 1,
  LongIntegers = 2, ///< Of 64 bits. SPIR-V code does without.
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

  std::string entry; ///< GPU: the function's name in `program`.
  std::string program;

  // For shaders; see shader_abi.h.
  uint32_t features = 0;
  uint32_t groupMemorySize = 0;      ///< In bytes.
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
