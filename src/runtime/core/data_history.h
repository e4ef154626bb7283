#pragma once

#include "runtime/core/region.h"
#include "runtime/trace/trace.h"

namespace reamp::runtime {

/// What the trace says about the data in a copy. It is empty while there is no trace.
struct Cargo {
  std::string name;
  trace::Fields details;
};

/// What a source remembers while there is a trace, to explain its copies.
class DataHistory {
public:
  DataHistory(uint64_t id, const char* programMemory) : id_(id), programMemory_(programMemory) {}

  /// Data is known by the name that a kernel last gave it.
  void noteCapture(const std::string& name, bool isRead);
  /// The present trace::Call makes the other replicas stale.
  void noteChange(bool isOnHost);
  /// The host is about to get the right to write, which it may never use.
  void noteHostWrite(const char* host, Region region);

  Cargo explainCopy() const;
  /// `host` is the memory that the bytes come from, if that is the host's replica.
  Cargo explainFetch(const char* host, const Region& region) const;

private:
  Cargo identify() const;
  std::string need() const;

  struct Change {
    trace::Cause cause = trace::Cause::Nothing;
    std::string kernel;

    std::string describe() const;
  };

  uint64_t id_;
  const char* programMemory_;
  std::string name_;
  bool isRead_ = true;
  Change onHost_;
  Change onDevice_;
  Region offered_;
  size_t offeredDigest_ = 0;
};

} // namespace reamp::runtime
