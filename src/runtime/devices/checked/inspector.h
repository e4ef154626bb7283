#pragma once

#include "image/checked_abi.h"
#include "runtime/devices/checked/findings.h"
#include "runtime/devices/checked/watched_memory.h"

#include <deque>

namespace reamp::runtime::checked {

using image::checked::Area;

/// Judges the accesses of one launch. One that is wrong does what it does on every other device: outside its
/// variable or source, a read gives 0 and a write is dropped.
class Inspector {
public:
  /// Gives the pointers in the argument block their real values.
  Inspector(const Launch& launch, const image::Code& code, ThreadOrder& order, const Wording& wording,
            Findings& findings);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  const Area* areas() const { return areas_.data(); }
  void beginTile() {
    for (WatchedMemory& variable : tileVariables_)
      variable.unsetAll();
  }

  // As image::checked::Hooks.

  char* access(const Area& area, char* address, uint32_t site) {
    if (inspect(area, address, sites_[site].detail, site)) [[likely]]
      return address;
    sink_ = 0;
    return reinterpret_cast<char*>(&sink_);
  }
  void copy(const Area& toArea, char* to, uint32_t writingSite, const Area& fromArea, char* from,
            uint32_t readingSite, uint64_t size);
  void fill(const Area& area, char* address, uint32_t site, char byte, uint64_t size);
  void badIndex(const Area& area, std::span<const int64_t> index, std::span<const int64_t> extent,
                bool isOfView, uint32_t site);
  const Area* areaOf(uint64_t storedPointer, std::span<const Area> own) const;

  /// As in "race at blur.cpp:47, thread (511, 0)".
  std::string headline(std::string_view fault, uint32_t site) const;

private:
  using Kind = image::Site::Kind;

  struct Root {
    WatchedMemory* memory = nullptr; ///< Null if only its bounds are checked.
    bool mayRace = false;
    bool isConstant = false;
    bool isAbsent = false; ///< A slot whose accesses cannot matter, so the launch has not brought its data.
    bool isMathTable = false;
    /// The access that a reported index leads to needs no second report.
    Segment excusedSegment = 0;
    uint32_t excusedSite = 0;
  };

  void bindSlots(const Launch& launch);
  void bindVariables(const Launch& launch, const image::Code& code);
  void bindReachable(const Launch& launch);
  void watchRaces(Root& root, Fences memory);

  static bool holds(const Area& area, const char* address, uint64_t size) {
    const uint64_t offset = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(area.begin);
    return offset <= area.size && size <= area.size - offset;
  }

  /// Returns whether the access may go ahead.
  bool inspect(const Area& area, char* address, uint64_t size, uint32_t site) {
    Root& root = roots_[area.root];
    const Kind kind = sites_[site].kind;
    const bool isAllowed = holds(area, address, size) && (kind == Kind::Read || !root.isConstant);
    if (!isAllowed || root.excusedSegment == order_.current()) [[unlikely]] {
      if (takeExcuse(root, site))
        return isAllowed;
      if (!isAllowed) {
        reportOutside(area, address, size, site);
        return false;
      }
    }
    if (root.memory)
      follow(root, area, address - root.memory->data(), size, site);
    return true;
  }

  void follow(const Root& root, const Area& area, uint64_t offset, uint64_t size, uint32_t site) {
    const Kind kind = sites_[site].kind;
    if (kind == Kind::Atomic || kind == Kind::AtomicStore)
      order_.noteAtomic();
    if (root.mayRace)
      if (const Rival rival = root.memory->races().access(offset, size, kind == Kind::Write, site, order_);
          rival.segment != 0) [[unlikely]]
        reportRace(area, site, rival);
    if (kind == Kind::Read || kind == Kind::Atomic)
      if (const auto value = root.memory->read(offset, size); value != WatchedMemory::Value::Sound)
          [[unlikely]]
        reportValue(area, offset, site, value);
    if (kind != Kind::Read)
      root.memory->write(offset, size);
  }

  bool takeExcuse(Root& root, uint32_t site);
  std::string element(const Area& area, uint64_t offsetInMemory) const;
  [[gnu::cold]] void reportOutside(const Area& area, char* address, uint64_t size, uint32_t site);
  [[gnu::cold]] void reportRace(const Area& area, uint32_t site, Rival rival);
  [[gnu::cold]] void reportValue(const Area& area, uint64_t offset, uint32_t site,
                                 WatchedMemory::Value value);

  std::span<const image::Site> sites_;
  ThreadOrder& order_;
  const Wording& wording_;
  Findings& findings_;
  std::vector<Area> areas_;
  size_t firstReachable_ = 0; ///< From there on, the areas are sorted.
  std::vector<Root> roots_;
  std::deque<WatchedMemory> tileVariables_;
  std::set<RaceShadow*> shadows_;
  uint64_t sink_ = 0;
};

} // namespace reamp::runtime::checked
