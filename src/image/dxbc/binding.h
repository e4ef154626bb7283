// How a launch reaches DXBC code, beyond what image/shader_abi.h says of all shaders. It belongs to the image
// format.
//
// Code::program is a valid shader for a launch in which no two slots share a buffer. Direct3D has no
// specialisation constants, so the runtime edits a copy for each kind of launch.
#pragma once

#include "image/dxbc/program.h"
#include "image/kernel_image.h"

#include <map>

namespace reamp::image::dxbc {

constexpr uint32_t kMaxInlineWords = 96;

/// A constant buffer with the dispatch's three counts of groups, and then the inline words.
constexpr uint32_t kLaunchConstants = 0;
constexpr uint32_t kFirstInlineWord = 4;
/// No buffer, but the place of Specialization::group and, after it, of a mask for
/// Specialization::hasFusedFma.
constexpr uint32_t kSpecialConstants = 1;
constexpr uint32_t kFusedFmaWord = 3;

/// The argument block is a raw buffer, whatever Code::blockPlace prefers.
constexpr Register kBlock{File::Resource, 0};
constexpr Register kTables{File::Resource, 1};
constexpr Register kScratch{File::Unordered, 0};
/// Only if Code::takesTileMemory.
constexpr Register kLaunchMemory{File::Shared, 0};

/// Gives the used slots their registers in turn.
class SlotRegisters {
public:
  explicit SlotRegisters(const Code& code) : unordered_(code.isFolded ? kScratch.number + 1 : 0) {}

  Register next(bool isWritten) {
    return isWritten ? Register{File::Unordered, unordered_++} : Register{File::Resource, resources_++};
  }

  uint32_t resources() const { return resources_; }
  uint32_t unordered() const { return unordered_; }

private:
  uint32_t resources_ = kTables.number + 1;
  uint32_t unordered_;
};

struct Specialization {
  std::array<uint32_t, 3> group{};
  bool hasFusedFma = false;
  uint32_t launchMemoryBytes = 0; ///< 0 unless the code takes such memory.
  std::map<Register, Register> slots;

  auto operator<=>(const Specialization&) const = default;
};

/// The shader that Direct3D gets. Throws InvalidShader.
Program specialize(const Program& stored, const Specialization& launch);

} // namespace reamp::image::dxbc
