#include "runtime/device/deferred_fault.h"

#include "runtime/support/error.h"

#include <atomic>
#include <memory>

namespace reamp::runtime {
namespace {

std::atomic<std::string*> deferredFault{nullptr};

} // namespace

void deferFault(std::string message) {
  auto* fresh = new std::string(std::move(message));
  if (std::string* none = nullptr; !deferredFault.compare_exchange_strong(none, fresh))
    delete fresh;
}

void throwDeferredFault() {
  if (!deferredFault.load(std::memory_order_relaxed)) [[likely]]
    return;
  if (const std::unique_ptr<std::string> message{deferredFault.exchange(nullptr)})
    throw Error(REAMP_FAILED, *message, Error::kLaunchFailure);
}

} // namespace reamp::runtime
