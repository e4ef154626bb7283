// What the `checked` device needs to say where a fault lies.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace reamp::image {

struct Variable {
  /// The math library reads past a MathTable where it discards the value.
  enum class Kind : uint32_t { Private, Constant, MathTable, Tile, LaunchTile };

  Kind kind = Kind::Private;
  std::string name;
  uint32_t size = 0;
  std::vector<uint32_t> extent; ///< Empty unless it is an array.

  bool operator==(const Variable&) const = default;
};

constexpr uint32_t kMostSites = 1U << 20;

struct Site {
  /// An AtomicStore is an exchange whose result is not used.
  enum class Kind : uint32_t {
    Read,
    Write,
    Atomic,
    AtomicStore,
    Projection,
    DivisionByZero,
    Barrier,
    Fence,
    Abort,
    Warp
  };
  enum Fences : uint32_t { OfTile = 1, OfBuffers = 2, ForDevice = 4 };

  enum WarpOperation : uint32_t { Sync, Shuffle, Ballot };

  Kind kind = Kind::Read;
  uint32_t file = 0; ///< A place in KernelImage::texts.
  uint32_t line = 0;
  uint32_t detail = 0; ///< The bytes of an access, at most 8; the Fences; or the WarpOperation.

  auto operator<=>(const Site&) const = default;
};

} // namespace reamp::image
