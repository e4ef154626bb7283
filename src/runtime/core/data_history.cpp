#include "runtime/core/data_history.h"

#include "runtime/support/error.h"

namespace reamp::runtime {
namespace {

using trace::Call;
using trace::Cause;

size_t digestOf(const char* memory, const Region& region) {
  size_t digest = 0;
  for (const Transfer& transfer : region.transfers())
    splitTransfer(transfer, transfer.width, [&](const Transfer& row) {
      digest = digest * 31 + std::hash<std::string_view>()({memory + row.from.offset, row.width});
    });
  return digest;
}

} // namespace

void DataHistory::noteCapture(const std::string& name, bool isRead) {
  name_ = name;
  isRead_ = isRead;
}

void DataHistory::noteChange() {
  changedBy_ = Call::current().cause();
  changingKernel_ = Call::current().kernel() ? trace::nameOf(*Call::current().kernel()) : "";
  if (changedBy_ != Cause::Access)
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
  default:
    return "a copy needs all of it in one place";
  }
}

std::string DataHistory::change() const {
  switch (changedBy_) {
  case Cause::Launch:
    return concat("the kernel at ", changingKernel_, " has written it");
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
  cargo.details.flag("implicit", true).text("why", concat(need(), ", and ", change()));
  cargo.details.text("changedBy", wordFor(changedBy_));
  if (programMemory_)
    cargo.details.number("address", reinterpret_cast<uintptr_t>(programMemory_));
  if (Call::current().cause() == Cause::Launch)
    cargo.details.flag("read", isRead_);
  if (host && changedBy_ == Cause::Access && (region - offered_).empty())
    cargo.details.flag("unchanged", digestOf(host, offered_) == offeredDigest_);
  return cargo;
}

} // namespace reamp::runtime
