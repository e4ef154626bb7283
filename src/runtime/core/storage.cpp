#include "runtime/core/storage.h"

#include "runtime/support/error.h"

#include <algorithm>

namespace reamp::runtime {
namespace {

constexpr uint64_t kRelayBytes = uint64_t{32} << 20;

} // namespace

Storage::~Storage() {
  if (pool_)
    pool_->give(std::move(block_));
}

void Storage::allocate(Accelerator& owner, uint64_t size) {
  take(owner, owner.memory(), size);
}

void Storage::allocateStaging(Accelerator& owner, uint64_t size) {
  take(owner, owner.stagingMemory(), size);
}

void Storage::adopt(Accelerator& owner, std::unique_ptr<Buffer> buffer) {
  block_.buffer = std::move(buffer);
  pool_ = &owner.memory();
  owner_ = &owner;
}

void Storage::take(Accelerator& owner, BufferPool& pool, uint64_t size) {
  block_ = pool.take(size);
  pool_ = &pool;
  owner_ = &owner;
  host_ = block_.buffer->host;
  if (host_)
    uses().awaitOnHost(Access::Write);
}

Queue& Storage::chooseQueue(Queue* preferred) {
  if (preferred && &preferred->accelerator() == owner_)
    return *preferred;
  Queue* latest = uses().latestQueueOf(*owner_);
  return latest ? *latest : owner_->defaultQueue();
}

HostMemory Storage::hostMemoryFor(const Queue& queue) const {
  return {host_, owner_ == &queue.accelerator() ? block_.buffer.get() : nullptr};
}

const DeviceInfo& Storage::place() const {
  return (owner_ && pool_ == &owner_->memory() ? *owner_ : Accelerator::host()).info();
}

trace::Label Storage::describeCopy(const Storage& to, std::span<const Transfer> transfers,
                                   const Cargo& cargo) const {
  const bool isFromHost = place().worksInPlace;
  const bool isToHost = to.place().worksInPlace;
  const char* direction = isFromHost == isToHost ? "copy" : isFromHost ? "upload" : "download";
  uint64_t bytes = 0;
  for (const Transfer& transfer : transfers)
    bytes += transfer.bytes();
  trace::Label label{"copy", concat(direction, cargo.name.empty() ? "" : " ", cargo.name), cargo.details};
  label.details.number("bytes", bytes)
      .text("from", isFromHost ? "host" : place().path)
      .text("to", isToHost ? "host" : to.place().path);
  return label;
}

void Storage::copyTo(Storage& to, std::span<const Transfer> transfers, Queue* preferred,
                     Completion completion, const Cargo& cargo) {
  auto describe = [&] { return describeCopy(to, transfers, cargo); };
  if (host_ && to.host_) {
    uses().awaitOnHost(Access::Read);
    to.uses().awaitOnHost(Access::Write);
    trace::timed(place().worksInPlace ? to.place() : place(), nullptr, describe, [&] {
      for (const Transfer& transfer : transfers)
        copyOnHost(host_, to.host_, transfer);
    });
  } else if (host_) {
    uploadTo(to, transfers, to.chooseQueue(preferred), cargo);
  } else if (to.host_) {
    downloadTo(to, transfers, chooseQueue(preferred), completion, cargo);
  } else if (to.owner_->reaches(*owner_)) {
    Queue& queue = to.chooseQueue(preferred);
    uses().add(queue, Access::Read);
    to.uses().add(queue, Access::Write);
    queue.run(describe, [&](Stream& stream) { stream.copy(*buffer(), *to.buffer(), transfers); });
    queue.submitted();
  } else {
    relayTo(to, transfers, preferred, cargo);
  }
}

bool Storage::fill(uint64_t offset, uint64_t size, char byte, Queue& preferred) {
  auto describe = [&] {
    trace::Label label{"copy", "fill", {}};
    label.details.number("bytes", size).text("from", "host").text("to", host_ ? "host" : place().path);
    return label;
  };
  if (host_) {
    uses().awaitOnHost(Access::Write);
    trace::timed(place(), nullptr, describe, [&] { std::fill_n(host_ + offset, size, byte); });
    return true;
  }
  if (!place().hasFill)
    return false;
  Queue& queue = chooseQueue(&preferred);
  uses().add(queue, Access::Write);
  queue.run(describe, [&](Stream& stream) { stream.fill(*buffer(), offset, size, byte); });
  queue.submitted();
  return true;
}

void Storage::uploadTo(Storage& to, std::span<const Transfer> transfers, Queue& queue, const Cargo& cargo) {
  HostMemory memory = hostMemoryFor(queue);
  if (memory.staging)
    uses().add(queue, Access::Read);
  else
    uses().awaitOnHost(Access::Read);
  to.uses().add(queue, Access::Write);
  queue.run([&] { return describeCopy(to, transfers, cargo); },
            [&](Stream& stream) { stream.upload(memory, *to.buffer(), transfers); });
  uses().mark();
  queue.submitted();
}

void Storage::downloadTo(Storage& to, std::span<const Transfer> transfers, Queue& queue,
                         Completion completion, const Cargo& cargo) {
  queue.accessLock().awaitTurn(); // An access on the host names no queue, so nothing has waited yet.
  uses().add(queue, Access::Read);
  if (completion == Completion::Now)
    to.uses().awaitOnHost(Access::Write);
  else
    to.uses().add(queue, Access::Write);
  queue.run(
      [&] { return describeCopy(to, transfers, cargo); },
      [&](Stream& stream) { stream.download(*buffer(), to.hostMemoryFor(queue), transfers, completion); });
  to.uses().mark();
}

// Between devices that know nothing of each other, the bytes pass through the host.
void Storage::relayTo(Storage& to, std::span<const Transfer> transfers, Queue* preferred,
                      const Cargo& cargo) {
  uint64_t largest = std::ranges::max(transfers, {}, &Transfer::bytes).bytes();
  Storage relay;
  relay.allocate(Accelerator::host(), std::min(largest, kRelayBytes));
  for (const Transfer& transfer : transfers) {
    splitTransfer(transfer, kRelayBytes, [&](const Transfer& piece) {
      downloadTo(relay, {{piece.packing()}}, chooseQueue(preferred), Completion::Now, cargo);
      relay.uploadTo(to, {{piece.unpacking()}}, to.chooseQueue(preferred), cargo);
    });
  }
}

} // namespace reamp::runtime
