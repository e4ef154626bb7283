#include "runtime/devices/checked/inspector.h"

#include "image/shader_abi.h"

#include <bit>

namespace reamp::runtime::checked {
namespace {

using SiteKind = image::Site::Kind;

const char* nounFor(SiteKind kind) {
  return kind == SiteKind::Read         ? "read"
         : kind == SiteKind::Write      ? "write"
         : kind == SiteKind::Projection ? "projection"
                                        : "atomic";
}

const char* verbFor(SiteKind kind) {
  return kind == SiteKind::Read ? "reads" : kind == SiteKind::Write ? "writes" : "atomically changes";
}

/// A slot without data still has an address to compare.
char* beginOf(const Launch& launch, size_t slot) {
  if (const image::Slot& own = launch.image.slots[slot]; own.kind == image::CaptureKind::Pointer) {
    const image::SlotBinding& binding = image::bindingOf(launch.arguments, slot);
    return std::bit_cast<char*>(image::isUsed(own) &&
                                        image::boundBytes(launch.image, launch.arguments, slot) != 0
                                    ? binding.address
                                    : binding.identity);
  }
  const uint64_t identity = image::bindingOf(launch.arguments, slot).identity;
  for (size_t alias = 0; alias < launch.buffers.size(); ++alias)
    if (launch.buffers[alias] &&
        (image::bindingOf(launch.arguments, alias).identity ^ identity) >> image::kRootShift == 0)
      return static_cast<WatchedMemory*>(launch.buffers[alias])->data() +
             identity % image::kernelPointer(1, 0);
  return std::bit_cast<char*>(identity);
}

void storePointer(char* place, const Area& area, uint64_t offset) {
  const uint64_t bits = image::checked::storedPointer(area, offset);
  std::memcpy(place, &bits, sizeof bits);
}

} // namespace

Inspector::Inspector(const Launch& launch, const image::Code& code, ThreadOrder& order,
                     const Wording& wording, Findings& findings)
    : sites_(code.sites), order_(order), wording_(wording), findings_(findings),
      areas_{{nullptr, 0, 0}, {launch.arguments, launch.image.argumentSize, image::kArgumentRoot}},
      roots_{{}, {.isConstant = true}} {
  bindSlots(launch);
  bindVariables(launch, code);
  bindReachable(launch);
}

Inspector::~Inspector() {
  for (RaceShadow* shadow : shadows_)
    shadow->end(order_);
}

void Inspector::bindSlots(const Launch& launch) {
  const std::vector<image::Slot>& slots = launch.image.slots;
  for (size_t i = 0; i < slots.size(); ++i) {
    auto* memory = static_cast<WatchedMemory*>(launch.buffers[i]);
    areas_.push_back(
        {beginOf(launch, i), image::boundBytes(launch.image, launch.arguments, i), areas_.size()});
    if (slots[i].kind != image::CaptureKind::Pointer)
      storePointer(launch.arguments + slots[i].viewOffset, areas_.back(), 0);
    else if (launch.image.language != image::Language::Cuda)
      storePointer(launch.arguments + launch.image.closureOffset + slots[i].captureOffset, areas_.back(), 0);
    if (slots[i].kind == image::CaptureKind::ArrayReference)
      storePointer(launch.arguments + launch.image.closureOffset + slots[i].captureOffset,
                   areas_[image::kArgumentRoot], slots[i].viewOffset);

    roots_.push_back({slots[i].kind == image::CaptureKind::MessageLog ? nullptr : memory, false, false,
                      !image::isUsed(slots[i])});
    for (size_t other = 0; other < slots.size(); ++other)
      if (roots_.back().memory && launch.buffers[other] == memory && slots[other].written)
        watchRaces(roots_.back(), Fences::OfBuffers);
  }
}

void Inspector::bindVariables(const Launch& launch, const image::Code& code) {
  for (const image::Variable& variable : code.variables) {
    Area& area = areas_.emplace_back(Area{nullptr, 0, areas_.size()});
    Root& root = roots_.emplace_back(Root{.isConstant = variable.kind == image::Variable::Kind::Constant,
                                          .isMathTable = variable.kind == image::Variable::Kind::MathTable});
    const bool isOfLaunch = variable.kind == image::Variable::Kind::LaunchTile;
    if (variable.kind != image::Variable::Kind::Tile && !isOfLaunch)
      continue;
    const uint32_t size = isOfLaunch ? image::launchTileBytes(launch.image, launch.arguments) : variable.size;
    root.memory = &tileVariables_.emplace_back(size, Fences::OfTile);
    area = {root.memory->data(), size, area.root};
    watchRaces(root, Fences::OfTile);
  }
}

void Inspector::bindReachable(const Launch& launch) {
  firstReachable_ = areas_.size();
  for (const Reachable& data : launch.reachable) {
    areas_.push_back({std::bit_cast<char*>(data.address), data.size, areas_.size()});
    if (Root& root = roots_.emplace_back(Root{static_cast<WatchedMemory*>(data.buffer)}); root.memory)
      watchRaces(root, Fences::OfBuffers);
  }
}

void Inspector::watchRaces(Root& root, Fences memory) {
  root.mayRace = findings_.wants(Fault::Race);
  RaceShadow& shadow = root.memory->races();
  if (!root.mayRace || !shadows_.insert(&shadow).second)
    return;
  shadow.begin(std::ranges::any_of(sites_, [&](const image::Site& site) {
    return site.kind == Kind::Warp || (site.kind == Kind::Barrier && !(site.detail & memory));
  }));
}

void Inspector::copy(const Area& toArea, char* to, uint32_t writingSite, const Area& fromArea, char* from,
                     uint32_t readingSite, uint64_t size) {
  if (size == 0)
    return;
  const bool mayRead = inspect(fromArea, from, size, readingSite);
  if (inspect(toArea, to, size, writingSite) && mayRead) {
    std::memmove(to, from, size);
    return;
  }
  for (uint64_t i = 0; i < size && !roots_[toArea.root].isConstant; ++i)
    if (holds(toArea, to + i, 1))
      to[i] = holds(fromArea, from + i, 1) ? from[i] : 0;
}

void Inspector::fill(const Area& area, char* address, uint32_t site, char byte, uint64_t size) {
  if (size == 0 || inspect(area, address, size, site)) {
    std::fill_n(address, size, byte);
    return;
  }
  for (uint64_t i = 0; i < size && !roots_[area.root].isConstant; ++i)
    if (holds(area, address + i, 1))
      address[i] = byte;
}

const Area* Inspector::areaOf(uint64_t storedPointer, std::span<const Area> own) const {
  const bool isAddress = storedPointer >> image::kRootShift == 0;
  // The offset has a sign.
  const uint64_t root = ((storedPointer + image::kernelPointer(1, 0) / 2) >> image::kRootShift) - 1;
  const std::span<const Area> reachable = std::span(areas_).subspan(firstReachable_);
  const auto after =
      std::ranges::upper_bound(reachable, std::bit_cast<char*>(storedPointer), std::less(), &Area::begin);
  const Area* endingThere = areas_.data(); // CUDA's pointers are plain addresses, even just past the end.
  for (std::span<const Area> areas :
       {own, std::span(areas_).first(firstReachable_), {after - (after != reachable.begin()), after}}) {
    for (const Area& area : areas) {
      const uint64_t offset = storedPointer - reinterpret_cast<uintptr_t>(area.begin);
      if (isAddress ? offset < area.size : area.root == root)
        return &area;
      if (offset == area.size && area.begin)
        endingThere = &area;
    }
  }
  return endingThere;
}

std::string Inspector::headline(std::string_view fault, uint32_t site) const {
  return concat(fault, " at ", wording_.line(site), ", ", wording_.thread(order_.threadOf(order_.current())));
}

bool Inspector::takeExcuse(Root& root, uint32_t site) {
  if (root.excusedSegment != order_.current() ||
      (root.excusedSite != site && sites_[root.excusedSite].kind != Kind::Projection))
    return false;
  root.excusedSegment = 0;
  return true;
}

void Inspector::badIndex(const Area& area, std::span<const int64_t> index, std::span<const int64_t> extent,
                         bool isOfView, uint32_t site) {
  if (!findings_.wants(Fault::Range) || roots_[area.root].isMathTable)
    return;
  const uint32_t root = area.root;
  roots_[root].excusedSegment = order_.current();
  roots_[root].excusedSite = site;
  findings_.add({Fault::Range, root, site, site}, [&] {
    return concat(headline(concat("out-of-range ", nounFor(sites_[site].kind)), site), ": ",
                  wording_.element(root, index, extent, isOfView));
  });
}

void Inspector::reportOutside(const Area& area, char* address, uint64_t size, uint32_t site) {
  const uint32_t root = area.root;
  if (roots_[root].isAbsent || roots_[root].isMathTable)
    return;
  findings_.add({Fault::Range, root, site, site}, [&] {
    const std::string noun = nounFor(sites_[site].kind);
    if (holds(area, address, size))
      return concat(headline(noun + " to a constant", site), ": ", wording_.name(root));
    const int64_t offset = reinterpret_cast<intptr_t>(address) - reinterpret_cast<intptr_t>(area.begin);
    return concat(headline("out-of-range " + noun, site), ": ",
                  wording_.element(root, holds(area, address, 1) ? static_cast<int64_t>(area.size) : offset));
  });
}

std::string Inspector::element(const Area& area, uint64_t offsetInMemory) const {
  return wording_.element(area.root, roots_[area.root].memory->data() + offsetInMemory - area.begin);
}

void Inspector::reportRace(const Area& area, uint32_t site, Rival rival) {
  findings_.add({Fault::Race, static_cast<uint32_t>(area.root), site, rival.site}, [&] {
    const char* reason = order_.isInThisRound(rival.segment)  ? ", with no barrier between"
                         : order_.isInThisTile(rival.segment) ? ", and no barrier between fences this memory"
                         : volumeOf(order_.tileSize()) > 1    ? ", in another tile"
                                                              : "";
    return concat(headline("race", site), ": it ", verbFor(sites_[site].kind), " ",
                  element(area, rival.offset), "; ", wording_.thread(order_.threadOf(rival.segment)), " ",
                  verbFor(sites_[rival.site].kind), " it at ", wording_.line(rival.site), reason);
  });
}

void Inspector::reportValue(const Area& area, uint64_t offset, uint32_t site, WatchedMemory::Value value) {
  const bool isUnset = value == WatchedMemory::Value::Unset;
  findings_.add({isUnset ? Fault::Unset : Fault::Stale, static_cast<uint32_t>(area.root), site, site}, [&] {
    return concat(headline(isUnset ? "read of unset memory" : "read of a stale copy", site), ": ",
                  isUnset ? "nothing has written " : "the host has changed ", element(area, offset),
                  isUnset ? "" : ", without calling refresh()");
  });
}

} // namespace reamp::runtime::checked
