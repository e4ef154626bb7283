// The state of a source's bytes. Each operation first tries a test on the view's outer bounds, which
// allocates nothing and settles the usual case, and only then works with exact regions.
#include "runtime/core/source.h"

#include <algorithm>

namespace reamp::runtime {

bool Source::isCurrent(const Replica& replica, const Layout& layout) const {
  return replica.valid.covers(layout.begin, layout.end) || discarded_.covers(layout.begin, layout.end) ||
         (layout.region() - replica.valid - discarded_).empty();
}

bool Source::mayBeElsewhere(const Layout& layout, const Replica& replica) const {
  return std::ranges::any_of(replicas_, [&](const Replica& other) {
    return &other != &replica && other.valid.mayTouch(layout.begin, layout.end);
  });
}

Replica* Source::currentReplica(const Layout& layout, Place preferred) {
  // Discarded values are still worth reading where they survive.
  auto isValid = [&](const Replica& replica) {
    return replica.valid.covers(layout.begin, layout.end) || (layout.region() - replica.valid).empty();
  };
  if (Replica* replica = findReplica(isHomeShared_ ? home() : preferred); replica && isValid(*replica))
    return replica;
  if (auto replica = std::ranges::find_if(replicas_, isValid); replica != replicas_.end())
    return &*replica;

  Region region = layout.region();
  auto best = std::ranges::max_element(replicas_, {}, [&](const Replica& replica) {
    bool mayGather = replica.place || !isOverHost_ || isCurrent(replica, layout);
    return std::pair(mayGather, (region & replica.valid).size());
  });
  if (best == replicas_.end())
    return nullptr;
  fetch(std::move(region), *best, nullptr, Completion::Now);
  return &*best;
}

void Source::fetch(const Layout& layout, Replica& to, Queue* queue, Completion completion) {
  if (!to.valid.covers(layout.begin, layout.end) && !discarded_.covers(layout.begin, layout.end))
    fetch(layout.region(), to, queue, completion);
}

void Source::fetch(Region missing, Replica& to, Queue* queue, Completion completion) {
  missing -= to.valid;
  missing -= discarded_;
  for (Replica& from : replicas_) {
    Region part = missing & from.valid;
    if (part.empty())
      continue;
    if (to.place)
      revokeStamps();
    const std::vector<Transfer> transfers = part.transfers();
    from.storage.copyTo(
        to.storage, transfers, queue, completion,
        trace::isOn() ? history().explainFetch(from.place ? nullptr : from.storage.host(), part) : Cargo());
    if (isOverHost_)
      noteMirroring(from, to, transfers);
    to.valid |= part;
    missing -= part;
  }
}

void Source::noteMirroring(const Replica& from, const Replica& to, std::span<const Transfer> transfers) {
  if (!from.place)
    return to.storage.buffer()->mirror(programMemory(), transfers);
  for (const Replica& replica : replicas_)
    if (!to.place && replica.place)
      replica.storage.buffer()->mirror(&replica == &from ? programMemory() : nullptr, transfers);
}

void Source::markWritten(const Layout& layout, Replica& writer) {
  if (trace::isOn())
    history().noteChange(!writer.place);
  if (writer.valid.covers(layout.begin, layout.end) && !mayBeElsewhere(layout, writer) &&
      !discarded_.mayTouch(layout.begin, layout.end))
    return;
  if (!isWhole(layout))
    return markWritten(layout.region(), writer);
  if (writer.place)
    revokeStamps();
  for (Replica& replica : replicas_)
    replica.valid.assign(0, &replica == &writer ? size_ : 0);
  discarded_.assign(0, 0);
}

void Source::markWritten(const Region& region, Replica& writer) {
  if (trace::isOn())
    history().noteChange(!writer.place);
  if (writer.place)
    revokeStamps();
  writer.valid |= region;
  for (Replica& other : replicas_)
    if (&other != &writer)
      other.valid -= region;
  discarded_ -= region;
}

void Source::distrust(const Layout& layout, Replica& writer) noexcept {
  try {
    revokeStamps();
    const Region region = layout.region();
    for (const Replica& other : replicas_)
      if (&other != &writer)
        writer.valid -= region & other.valid;
  } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the first failure is the one to report.
  }
}

void Source::forgetLostDownloads(const Layout& layout) {
  if (Replica* host = findReplica(nullptr); host && isWhole(layout))
    host->storage.uses().forgetLost();
}

Fences Source::pendingFences() {
  Fences fences;
  for (Replica& replica : replicas_)
    std::ranges::move(replica.storage.uses().mark(), std::back_inserter(fences));
  return fences;
}

void Source::refresh(const Layout& layout) {
  const trace::Call call(trace::Cause::Refresh);
  if (!homeQueue())
    return;
  forgetLostDownloads(layout);
  Region region = layout.region();
  if (wasWrittenDirectly_ && home()) {
    Replica& host = replicaAt(nullptr);
    Region direct = region & host.valid;
    markWritten(direct, host);
    region -= direct;
  }
  markWritten(region, replicaAt(home()));
}

void Source::discard(const Layout& layout) {
  if (!isWritable_)
    return;
  revokeStamps();
  forgetLostDownloads(layout);
  if (isWhole(layout))
    discarded_.assign(0, size_);
  else
    discarded_ |= layout.region();
}

void Source::acquireOnHost(const Layout& layout, Access access) {
  Replica& host = replicaAt(nullptr);
  fetch(layout, host, nullptr, Completion::Now);
  host.storage.uses().awaitOnHost(access);
  if (trace::isOn() && access == Access::Write && trace::Call::current().cause() == trace::Cause::Access &&
      mayBeElsewhere(layout, host))
    history().noteHostWrite(host.storage.host(), layout.region());
  if (access == Access::Write)
    markWritten(layout, host);

  auto isWholeOrEmpty = [&](const Replica& replica) {
    return &replica == &host ? replica.valid.covers(0, size_) : replica.valid.empty();
  };
  if (discarded_.empty() && host.storage.uses().empty() && std::ranges::all_of(replicas_, isWholeOrEmpty)) {
    isStampInUse_ = true;
    isHostOnly_.store(true, std::memory_order_release);
  }
}

bool Source::isReadyOnHost(const Layout& layout, Access access) {
  Replica* host = findReplica(nullptr);
  if (!host || host->storage.uses().conflictsWith(access) || !isCurrent(*host, layout))
    return false;
  if (access == Access::Read)
    return true;
  Region region = layout.region();
  return (region & discarded_).empty() && std::ranges::all_of(replicas_, [&](const Replica& replica) {
           return &replica == host || (region & replica.valid).empty();
         });
}

uint32_t Source::issueStamp(Access access) {
  isStampInUse_ = true;
  return hostStamp() - (access == Access::Read ? 1 : 0);
}

void Source::revokeStamps() {
  revocations_.store(revocations() + 1, std::memory_order_relaxed);
  if (!std::exchange(isStampInUse_, false))
    return;
  // A thread that reads the new stamp must also see that the source is no longer the host's alone.
  isHostOnly_.store(false, std::memory_order_relaxed);
  uint32_t next = hostStamp() + 2;
  // 1 would match a view that has never been stamped.
  __atomic_store_n(&head.host_stamp, next == 1 ? 3 : next, __ATOMIC_RELEASE);
}

Buffer& Source::shareHome() {
  Replica& own = replicaAt(home());
  fetch(Region(0, size_), own, homeQueue(), Completion::Now);
  markWritten(Region(0, size_), own);
  isHomeShared_ = true;
  return *own.storage.buffer();
}

void Source::evacuate(Accelerator& accelerator) {
  Replica* replica = findReplica(&accelerator);
  if (!replica)
    return;
  Region unique = replica->valid - discarded_;
  if (Replica* host = findReplica(nullptr)) {
    host->storage.uses().awaitOnHost(Access::Write);
    unique -= host->valid;
  }
  if (Replica* own = home() ? findReplica(home()) : nullptr)
    unique -= own->valid;
  if (!unique.empty())
    fetch(std::move(unique), replicaAt(&Accelerator::host()), nullptr, Completion::Now);
}

uint64_t Source::evict(Accelerator& accelerator) {
  evacuate(accelerator);
  return size_ * replicas_.remove_if([&](const Replica& replica) { return replica.place == &accelerator; });
}

} // namespace reamp::runtime
