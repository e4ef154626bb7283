#include "runtime/core/byte_copy.h"

namespace reamp::runtime {
namespace {

/// A fill uploads so much, and the device doubles it.
constexpr uint64_t kFillSeedBytes = uint64_t{64} << 10;

Layout boundsOf(const Transfer& transfer, const Placement& placement) {
  return Layout::ofBytes(placement.offset, placement.offset + spanOf(transfer, placement));
}

/// The home replica, with the bytes between the rows current, so that all of the bounds can count as written.
Replica& writerFor(Source& source, const Transfer& transfer, Queue& queue) {
  Replica& home = source.replicaAt(source.home());
  if (spanOf(transfer, transfer.to) != transfer.bytes())
    source.fetch(boundsOf(transfer, transfer.to), home, &queue, Completion::Now);
  return home;
}

Cargo cargoOf(Source* source) {
  return trace::isOn() && source ? source->history().explainCopy() : Cargo();
}

void fillRun(Storage& storage, uint64_t offset, uint64_t size, char byte, Queue& queue, const Cargo& cargo) {
  if (storage.fill(offset, size, byte, queue))
    return;
  const std::string seed(std::min(size, kFillSeedBytes), byte);
  Storage reader;
  reader.wrap(seed.data());
  reader.copyTo(storage, {{{seed.size(), 1, 1, {}, {offset}}}}, &queue, Completion::Later, cargo);
  for (uint64_t done = seed.size(); done < size; done *= 2)
    storage.copyTo(storage, {{{std::min(done, size - done), 1, 1, {offset}, {offset + done}}}}, &queue,
                   Completion::Later, cargo);
}

} // namespace

uint64_t spanOf(const Transfer& transfer, const Placement& placement) {
  return placement.advanced(transfer.width, transfer.rows - 1, transfer.slices - 1).offset - placement.offset;
}

void copyBytes(CopyEnd from, CopyEnd to, const Transfer& transfer, Queue& queue, Completion completion) {
  if (transfer.bytes() == 0)
    return;
  const trace::Call call(trace::Cause::Copy);
  const Layout read = boundsOf(transfer, transfer.from);
  const Layout written = boundsOf(transfer, transfer.to);
  if (from.source && from.source == to.source && read.begin < written.end && written.begin < read.end) {
    std::vector<char> between(transfer.bytes());
    copyBytes(from, {nullptr, between.data()}, transfer.packing(), queue, Completion::Now);
    return copyBytes({nullptr, between.data()}, to, transfer.unpacking(), queue, completion);
  }
  queue.accessLock().awaitTurn();
  auto [first, second] = std::minmax({from.source, to.source}, std::less());
  const std::unique_lock firstLock =
      first && first != second ? std::unique_lock(*first) : std::unique_lock<Source>();
  const std::unique_lock secondLock = second ? std::unique_lock(*second) : std::unique_lock<Source>();

  Storage fromHost;
  Storage toHost;
  fromHost.wrap(from.host);
  toHost.wrap(to.host);
  Storage& reader = from.source
                        ? from.source->currentReplica(read, to.source ? to.source->home() : nullptr)->storage
                        : fromHost;
  Replica* writer = to.source ? &writerFor(*to.source, transfer, queue) : nullptr;
  reader.copyTo(writer ? writer->storage : toHost, {&transfer, 1}, &queue,
                writer ? completion : Completion::Now, cargoOf(from.source ? from.source : to.source));
  if (writer)
    to.source->markWritten(written, *writer);
  if (reader.host() && completion == Completion::Now)
    reader.uses().awaitOnHost(Access::Write);
}

void fillBytes(Source& to, const Transfer& transfer, char byte, Queue& queue) {
  if (transfer.bytes() == 0)
    return;
  const trace::Call call(trace::Cause::Copy);
  queue.accessLock().awaitTurn();
  std::lock_guard lock(to);
  Replica& writer = writerFor(to, transfer, queue);
  const Cargo cargo = cargoOf(&to);
  const bool isDense = spanOf(transfer, transfer.to) == transfer.bytes();
  for (uint64_t slice = 0; slice < (isDense ? 1 : transfer.slices); ++slice) {
    const Placement top = transfer.to.advanced(0, 0, slice);
    fillRun(writer.storage, top.offset, isDense ? transfer.bytes() : transfer.width, byte, queue, cargo);
    for (uint64_t done = 1; !isDense && done < transfer.rows; done *= 2)
      writer.storage.copyTo(
          writer.storage,
          {{{transfer.width, std::min(done, transfer.rows - done), 1, top, top.advanced(0, done, 0)}}},
          &queue, Completion::Later, cargo);
  }
  to.markWritten(boundsOf(transfer, transfer.to), writer);
}

} // namespace reamp::runtime
