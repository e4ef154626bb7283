// How code for Target::Checked runs. It belongs to the image format and shares its version.
//
// The code is one thread, with real addresses. It hands each access that might be wrong to the device.
#pragma once

#include "image/launch_abi.h"

namespace reamp::image::checked {

/// The bytes of one root. A pointer belongs to the root that it was derived from, wherever it points.
struct Area {
  char* begin;
  uint64_t size;
  uint64_t root; ///< After the slots come Code::variables.
};

/// What stands for a pointer in memory. One that has left its area must say which that was.
inline uint64_t storedPointer(const Area& area, uint64_t offset) {
  return offset < area.size || area.root == 0 ? reinterpret_cast<uint64_t>(area.begin) + offset
                                              : kernelPointer(area.root + 1, offset);
}

/// `site` is a place in Code::sites.
struct Hooks {
  /// Gives the address to use, which is a harmless one if `address` is not.
  char* (*access)(const Area* area, char* address, uint32_t site);
  void (*copy)(const Area* toArea, char* to, uint32_t writingSite, const Area* fromArea, char* from,
               uint32_t readingSite, uint64_t size);
  void (*fill)(const Area* area, char* address, uint32_t site, uint32_t byte, uint64_t size);
  /// `numbers` has the index, and then the extent that it lies outside of.
  void (*badIndex)(const Area* area, const int64_t* numbers, uint32_t rank, uint32_t isOfView, uint32_t site);
  /// For the sites that are no accesses.
  void (*reach)(uint32_t site);
  /// Searches Thread::areas and the caller's own.
  const Area* (*areaOf)(uint64_t storedPointer, const Area* own, uint32_t count);
  /// Waits for the lanes in the mask, and gives the operation's result.
  uint32_t (*warp)(uint32_t site, uint32_t mask, uint32_t value, uint32_t lane);
};

struct Thread {
  const Hooks* hooks;
  /// The argument block, in which the pointers are stored ones.
  const char* arguments;
  /// By root. The code makes its own for constants and private variables.
  const Area* areas;
  uint32_t global[3];
  uint32_t local[3];
  uint32_t tile[3];
};

/// It needs at most Code::scratchSize bytes of stack, and what the hooks take.
using Entry = void (*)(const Thread* thread);

} // namespace reamp::image::checked
