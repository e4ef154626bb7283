#include "runtime/core/pending_uses.h"

#include "runtime/core/accelerator.h"
#include "runtime/support/error.h"
#include "runtime/trace/trace.h"

#include <algorithm>

namespace reamp::runtime {
namespace {

// Bounds the queues that one buffer keeps alive.
constexpr size_t kMostUses = 16;

} // namespace

const std::shared_ptr<Fence>& PendingUses::Use::mark() {
  if (!isMarked)
    fence = queue->mark();
  isMarked = true;
  return fence;
}

// A device that was lost while it read the buffer has done no harm to it.
void PendingUses::Use::await() {
  try {
    if (mark()) {
      trace::Call::noteWork();
      fence->wait(REAMP_WAIT_FOREVER);
    }
  } catch (const Error& error) {
    if (wrote || error.status() != REAMP_DEVICE_REMOVED)
      throw;
  }
}

void PendingUses::forgetLost() {
  std::erase_if(uses_, [](Use& use) {
    try {
      if (use.mark())
        use.fence->wait(0);
      return false;
    } catch (const Error& error) {
      return error.status() == REAMP_DEVICE_REMOVED;
    }
  });
}

bool PendingUses::conflictsWith(Access access) const {
  return !uses_.empty() && (access == Access::Write || uses_.front().wrote);
}

void PendingUses::awaitOnHost(Access access) {
  while (conflictsWith(access)) {
    uses_.front().await();
    uses_.erase(uses_.begin());
  }
}

void PendingUses::addInOrder(Queue& queue, Access access) {
  auto orderAfter = [&queue](Use& use) {
    if (use.queue.get() == &queue)
      return;
    if (!queue.accelerator().reaches(use.queue->accelerator()))
      use.await();
    else if (use.mark())
      queue.stream().waitFor(*use.fence);
  };

  if (access == Access::Write) {
    std::ranges::for_each(uses_, orderAfter);
    Use use{Ref(queue), true, false, nullptr};
    uses_.clear();
    uses_.push_back(std::move(use));
    return;
  }

  auto own = std::ranges::find(uses_, &queue, [](const Use& use) { return use.queue.get(); });
  if (own != uses_.end()) {
    own->isMarked = false;
    own->fence = nullptr;
    return;
  }
  if (conflictsWith(Access::Read))
    orderAfter(uses_.front());
  if (uses_.size() == kMostUses) {
    orderAfter(uses_[1]);
    uses_.erase(uses_.begin() + 1);
  }
  uses_.push_back({Ref(queue), false, false, nullptr});
}

Fences PendingUses::mark() {
  Fences fences;
  for (Use& use : uses_)
    if (use.mark())
      fences.push_back(use.fence);
  return fences;
}

} // namespace reamp::runtime
