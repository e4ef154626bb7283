#pragma once

#include "runtime/device/transfer.h"

#include <cstdint>
#include <memory>
#include <set>
#include <vector>

namespace reamp::runtime {

/// An exact set of byte offsets. A strided section is one repeating pattern and not a list of rows, so the
/// cost of an operation depends on the number of sections involved, and not on their size.
class Region {
public:
  Region() = default;
  Region(uint64_t begin, uint64_t end);

  /// `count` copies of this region, `pitch` apart. It must lie within [0, pitch).
  Region repeated(uint64_t count, uint64_t pitch) const;
  Region shifted(uint64_t distance) const;

  bool empty() const { return bands_.empty(); }
  uint64_t size() const;

  /// Quick tests that allocate nothing. `covers` is exact, and `mayTouch` errs towards true.
  bool covers(uint64_t begin, uint64_t end) const;
  bool mayTouch(uint64_t begin, uint64_t end) const;

  /// Becomes [begin, end), reusing its memory.
  void assign(uint64_t begin, uint64_t end);

  Region& operator|=(const Region& other);
  Region& operator-=(const Region& other);
  friend Region operator&(const Region& left, const Region& right);
  friend Region operator-(const Region& left, const Region& right);

  /// Disjoint transfers that move exactly these bytes to the same offsets.
  std::vector<Transfer> transfers() const;

  /// How many pieces describe the region.
  size_t complexity() const;

private:
  /// All of [begin, end), or else the offsets `begin + n * period + p` before `end`, with p in the pattern.
  /// A pattern is neither empty nor full, and fits into its band more than once.
  struct Band {
    uint64_t begin = 0;
    mutable uint64_t end = 0; ///< The last band may grow.
    uint64_t period = 0;
    std::shared_ptr<const Region> pattern;
  };

  struct ByEnd {
    using is_transparent = void;
    bool operator()(const Band& a, const Band& b) const { return a.end < b.end; }
    bool operator()(const Band& band, uint64_t offset) const { return band.end < offset; }
    bool operator()(uint64_t offset, const Band& band) const { return offset < band.end; }
  };
  /// A tree, since a source may have a hundred thousand sections that change one by one.
  using Bands = std::set<Band, ByEnd>;

  /// Memory for `assign`, which no copy needs.
  struct Spare {
    Spare() = default;
    Spare(const Spare&) noexcept {}
    Spare& operator=(const Spare&) noexcept { return *this; } // NOLINT(bugprone-unhandled-self-assignment)

    Bands::node_type node;
  };

  /// A truth table: bit `2 * inLeft + inRight` says whether an offset is in the result.
  enum class Operation : unsigned { Union = 0b1110, Intersection = 0b1000, Difference = 0b0100 };

  static Region combine(const Region& left, const Region& right, Operation operation, uint64_t begin,
                        uint64_t end);
  static Region rotatedPattern(const Band& band, uint64_t start);
  static Region unrolled(const Band& band, uint64_t begin, uint64_t end);

  Bands::iterator firstEndingAfter(uint64_t offset) const { return bands_.upper_bound(offset); }
  uint64_t lowest() const { return bands_.begin()->begin; }
  uint64_t limit() const { return bands_.rbegin()->end; }
  bool hasSameBands(const Region& other) const;
  void update(const Region& other, Operation operation);

  // These add offsets beyond all present ones.
  void append(Band band);
  void appendPattern(uint64_t begin, uint64_t end, uint64_t period, Region pattern);
  void appendPart(const Band& band, uint64_t begin, uint64_t end, uint64_t shift = 0);
  void appendPart(const Region& region, uint64_t begin, uint64_t end, uint64_t shift = 0);
  void appendCombined(const Band* left, const Band* right, Operation operation, uint64_t begin, uint64_t end);

  Bands bands_; ///< They are disjoint.
  Spare spare_;
};

} // namespace reamp::runtime
