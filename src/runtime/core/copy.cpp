#include "runtime/core/copy.h"

#include "runtime/support/error.h"

#include <algorithm>
#include <cstring>

namespace reamp::runtime {
namespace {

void requireWritable(const View& view) {
  if (!view.source.isWritable())
    fail(REAMP_INVALID_ARGUMENT, "cannot copy into a view of read-only host memory");
}

void requireMemory(const void* data) {
  if (!data)
    fail(REAMP_INVALID_ARGUMENT, "the host memory of a copy cannot be a null pointer");
}

void requireSameShape(const Layout& from, const Layout& to) {
  if (!std::ranges::equal(from.extents(), to.extents()))
    fail(REAMP_INVALID_ARGUMENT, "cannot copy between the unequal extents ", describeExtent(from.extents()),
         " and ", describeExtent(to.extents()));
  if (from.elementSize != to.elementSize)
    fail(REAMP_INVALID_ARGUMENT, "cannot copy elements of ", from.elementSize, " bytes to elements of ",
         to.elementSize, " bytes");
}

/// Data that lives beside the source's stays there, as between the launches of a loop. Otherwise it goes
/// home.
Replica& destinationFor(const View& to, Place from) {
  Source& source = to.source;
  if (!source.homeQueue())
    return source.replicaAt(from);
  Replica* beside = source.programMemory() ? source.findReplica(from) : nullptr;
  if (beside && from && beside->valid.mayTouch(to.layout.begin, to.layout.end) &&
      !source.replicaAt(nullptr).valid.mayTouch(to.layout.begin, to.layout.end))
    return *beside;
  return source.replicaAt(source.home());
}

/// A view without a source that nothing has touched has no values. Programs still expect a copy of it to
/// equal it, so it gets zeros.
Replica& readerOf(const View& view, Place preferred) {
  if (Replica* current = view.source.currentReplica(view.layout, preferred))
    return *current;
  Replica& fresh = view.source.replicaAt(nullptr);
  std::memset(fresh.storage.host(), 0, view.source.size());
  return fresh;
}

Queue* queueFor(const View& from, const View& to) {
  Source& onDevice = to.source.home() ? to.source : from.source;
  return onDevice.home() ? onDevice.homeQueue() : nullptr;
}

/// `command` writes the view's first `count` elements in the replica.
void write(const View& view, uint64_t count, Replica& replica, const auto& command) {
  try {
    command();
  } catch (...) {
    view.source.distrust(view.layout, replica);
    throw;
  }
  if (count == view.layout.elementCount)
    view.source.markWritten(view.layout, replica);
  else
    view.source.markWritten(view.layout.region(count), replica);
  if (replica.storage.host() && !replica.storage.uses().empty())
    view.source.revokeStamps();
}

/// Before any source is held, which the lock's holder may need.
void awaitTurn(Queue* queue) {
  if (queue)
    queue->accessLock().awaitTurn();
}

Cargo cargoOf(const View& view) {
  return trace::isOn() ? view.source.history().explainCopy() : Cargo();
}

Fences conclude(Storage& storage, Completion completion) {
  return completion == Completion::Later ? storage.uses().mark() : Fences();
}

} // namespace

Fences synchronize(const View& view, Queue* queue, reamp_access access, Completion completion) {
  if (access > REAMP_ACCESS_READ_WRITE && access != REAMP_ACCESS_AUTO)
    fail(REAMP_INVALID_ARGUMENT, access, " is not an access_type");
  Source& source = view.source;
  queue = queue ? queue : source.homeQueue();
  if (access == REAMP_ACCESS_NONE)
    return {};
  awaitTurn(queue);
  Place place = queue ? placeOf(queue->accelerator()) : nullptr;
  if (!place && source.isHostOnly())
    return {};

  std::lock_guard lock(source);
  if (!queue) {
    // Without a home there is nothing to move, but programs still expect their kernels to have finished.
    Fences fences = source.pendingFences();
    if (completion == Completion::Later)
      return fences;
    for (const std::shared_ptr<Fence>& fence : fences)
      fence->wait(REAMP_WAIT_FOREVER);
    return {};
  }
  Access kind = (access & REAMP_ACCESS_WRITE) && source.isWritable() ? Access::Write : Access::Read;
  Replica& replica = source.replicaAt(place);
  source.fetch(view.layout, replica, queue, completion);
  if (kind == Access::Write)
    source.markWritten(view.layout, replica);
  if (completion == Completion::Now)
    replica.storage.uses().awaitOnHost(kind);
  return conclude(replica.storage, completion);
}

Fences copy(const View& from, const View& to, Completion completion) {
  requireSameShape(from.layout, to.layout);
  requireWritable(to);
  awaitTurn(from.source.homeQueue());
  awaitTurn(to.source.homeQueue());
  const uint64_t count = to.layout.elementCount;
  if (&from.source == &to.source && !(from.layout.region() & to.layout.region()).empty()) {
    Storage between;
    between.allocate(Accelerator::host(), to.layout.dense().end);
    copyToHost(from, between.host(), Completion::Now);
    return copyFromHost(between.host(), count, to, completion);
  }

  auto [first, second] = std::minmax({&from.source, &to.source}, std::less());
  std::lock_guard firstLock(*first);
  std::unique_lock secondLock = first == second ? std::unique_lock<Source>() : std::unique_lock(*second);
  Replica& reader = readerOf(from, to.source.home());
  Replica& writer = destinationFor(to, reader.place);
  write(to, count, writer, [&] {
    reader.storage.copyTo(writer.storage, planCopy(from.layout, to.layout, count), queueFor(from, to),
                          completion, cargoOf(from));
  });
  if (reader.storage.host() && !reader.storage.uses().empty()) {
    from.source.revokeStamps();
    if (completion == Completion::Now)
      reader.storage.uses().awaitOnHost(Access::Write);
  }
  return conclude(writer.storage, completion);
}

Fences copyFromHost(const void* from, uint64_t count, const View& to, Completion completion) {
  requireWritable(to);
  if (count > to.layout.elementCount)
    fail(REAMP_INVALID_ARGUMENT, "cannot copy ", count, " elements into the extent ",
         describeExtent(to.layout.extents()));
  if (count == 0)
    return {};
  requireMemory(from);
  awaitTurn(to.source.homeQueue());
  Storage reader;
  reader.wrap(from);
  std::lock_guard lock(to.source);
  Replica& writer = destinationFor(to, nullptr);
  write(to, count, writer, [&] {
    reader.copyTo(writer.storage, planCopy(to.layout.dense(), to.layout, count), to.source.homeQueue(),
                  completion, cargoOf(to));
  });
  return conclude(writer.storage, completion);
}

Fences copyToHost(const View& from, void* to, Completion completion) {
  requireMemory(to);
  awaitTurn(from.source.homeQueue());
  Storage writer;
  writer.wrap(to);
  std::lock_guard lock(from.source);
  readerOf(from, nullptr)
      .storage.copyTo(writer, planCopy(from.layout, from.layout.dense(), from.layout.elementCount),
                      from.source.homeQueue(), completion, cargoOf(from));
  return conclude(writer, completion);
}

} // namespace reamp::runtime
