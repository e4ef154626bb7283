#include "runtime/core/pending_uses.h"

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

bool PendingUses::conflictsWith(Access access) const {
  return !uses_.empty() && (access == Access::Write || uses_.front().wrote);
}

void PendingUses::awaitOnHost(Access access) {
  while (conflictsWith(access)) {
    if (const std::shared_ptr<Fence>& fence = uses_.front().mark()) {
      trace::Call::noteWork();
      fence->wait(REAMP_WAIT_FOREVER);
    }
    uses_.erase(uses_.begin());
  }
}

void PendingUses::addInOrder(Queue& queue, Access access) {
  auto orderAfter = [&queue](Use& use) {
    if (use.queue.get() == &queue || !use.mark())
      return;
    if (&use.queue->accelerator() == &queue.accelerator())
      queue.stream().waitFor(*use.fence);
    else
      use.fence->wait(REAMP_WAIT_FOREVER);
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
