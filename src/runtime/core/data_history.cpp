#include "runtime/core/data_history.h"

#include "runtime/support/error.h"

#include <cstring>

namespace reamp::runtime {
namespace {

using trace::Call;
using trace::Cause;

/// Fletcher's sums in several lanes. They keep pace with the memory, so they distort the timeline little.
size_t digestOf(std::string_view bytes) {
  constexpr size_t lanes = 8;
  uint64_t sums[2][lanes] = {};
  constexpr size_t step = sizeof sums[0];
  for (; bytes.size() >= step; bytes.remove_prefix(step)) {
#pragma GCC unroll lanes
    for (size_t lane = 0; lane < lanes; ++lane) {
      uint64_t word = 0;
      std::memcpy(&word, bytes.data() + lane * sizeof word, sizeof word);
      sums[1][lane] += sums[0][lane] += word;
    }
  }
  const std::hash<std::string_view> hash;
  return hash({reinterpret_cast<const char*>(sums), sizeof sums}) * 31 + hash(bytes);
}

size_t digestOf(const char* memory, const Region& region) {
  size_t digest = 0;
  for (const Transfer& transfer : region.transfers())
    splitTransfer(transfer, transfer.width, [&](const Transfer& row) {
      digest = digest * 31 + digestOf({memory + row.from.offset, row.width});
    });
  return digest;
}

} // namespace

void DataHistory::noteCapture(const std::string& name, bool isRead) {
  name_ = name;
  isRead_ = isRead;
}

void DataHistory::noteChange(bool isOnHost) {
  const Call& call = Call::current();
  (isOnHost ? onHost_ : onDevice_) = {call.cause(), call.kernel() ? trace::nameOf(*call.kernel()) : ""};
  if (call.cause() != Cause::Access)
    offered_ = {};
}

void DataHistory::noteHostWrite(const char* host, Region region) {
  offeredDigest_ = digestOf(host, region);
  offered_ = std::move(region);
}

Cargo DataHistory::identify() const {
  Cargo cargo{name_, {}};
  cargo.details.number("data", id_).text("name", name_).text("cause", wordFor(Call::current().cause()));
  if (const image::KernelImage* kernel = Call::current().kernel())
    cargo.details.text("kernel", concat(kernel->file, ":", kernel->line));
  return cargo;
}

Cargo DataHistory::explainCopy() const {
  Cargo cargo = identify();
  cargo.details.flag("implicit", false)
      .text("why", Call::current().cause() == Cause::Launch ? "the kernel has messages to print"
                                                            : "the program copies it");
  return cargo;
}

std::string DataHistory::need() const {
  switch (const Call& call = Call::current(); call.cause()) {
  case Cause::Launch:
    return concat("the kernel at ", trace::nameOf(*call.kernel()),
                  isRead_ ? " reads it" : " might write only part of it");
  case Cause::Access:
    return "the host accesses an element";
  case Cause::Synchronize:
    return "the program synchronizes it";
  case Cause::Release:
    return "its last view is destroyed";
  case Cause::Exit:
    return "the program ends";
  case Cause::Eviction:
    return "the device's memory is full";
  default:
    return "a copy needs all of it in one place";
  }
}

std::string DataHistory::Change::describe() const {
  switch (cause) {
  case Cause::Launch:
    return concat("the kernel at ", kernel, " has written it");
  case Cause::Access:
    return "the host has accessed it through a writable view";
  case Cause::Synchronize:
    return "it has been synchronized for writing";
  case Cause::Refresh:
    return "it has been refreshed";
  case Cause::Copy:
    return "a copy has written it";
  default:
    return "it has not been here yet";
  }
}

Cargo DataHistory::explainFetch(const char* host, const Region& region) const {
  Cargo cargo = identify();
  const Change& change = host ? onHost_ : onDevice_;
  cargo.details.flag("implicit", true).text("why", concat(need(), ", and ", change.describe()));
  cargo.details.text("changedBy", wordFor(change.cause));
  if (programMemory_)
    cargo.details.number("address", reinterpret_cast<uintptr_t>(programMemory_));
  if (Call::current().cause() == Cause::Launch)
    cargo.details.flag("read", isRead_);
  if (host && change.cause == Cause::Access && (region - offered_).empty())
    cargo.details.flag("unchanged", digestOf(host, offered_) == offeredDigest_);
  return cargo;
}

} // namespace reamp::runtime
