// The reference count of a source, part of which threads may hold as loans (see reamp/host_access.h).
#pragma once

#include <reamp/runtime.h>

#include <atomic>

struct reamp_source {
  reamp_source_head head{nullptr, 3, 0};
  /// Twice the shared count, plus 1 while loans are open. It stays off the head's cache line, which every
  /// host access reads.
  alignas(64) std::atomic<uint64_t> references{2};
};

namespace reamp::runtime {

void addReference(reamp_source& source) noexcept;

/// Returns whether that was the last one.
bool removeReference(reamp_source& source) noexcept;

/// Adds a reference, as a loan if possible.
void openLoan(reamp_source& source) noexcept;

/// Returns a source from which the caller must still remove a reference, or null.
reamp_source* settleLoan(reamp_loan& loan) noexcept;

} // namespace reamp::runtime
