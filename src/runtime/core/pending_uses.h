#pragma once

#include "runtime/core/queue.h"

namespace reamp::runtime {

enum class Access { Read, Write };

using Fences = std::vector<std::shared_ptr<Fence>>;

/// The commands that may still be using one buffer: at most one queue that wrote it, and those that have read
/// it since. A queue is in order by itself, so a fence is made only when somebody else has to wait.
class PendingUses {
public:
  bool empty() const { return uses_.empty(); }
  bool conflictsWith(Access access) const;

  /// Waits until the host may access the buffer.
  void awaitOnHost(Access access);

  /// Orders the next command of `queue` after the uses that it conflicts with, and records it.
  void add(Queue& queue, Access access) {
    bool isRepeat = uses_.size() == 1 && uses_.front().queue.get() == &queue && !uses_.front().isMarked;
    if (isRepeat)
      uses_.front().wrote |= access == Access::Write;
    else
      addInOrder(queue, access);
  }

  /// Ends the uses where their queues stand now, so that nobody waits for later commands on their account.
  Fences mark();

  /// Drops the uses that are known to have failed.
  void forgetLost();

  /// A queue of that device that needs no ordering to read the buffer, if there is one.
  Queue* latestQueueOf(const Accelerator& accelerator) const {
    return uses_.empty() || &uses_.back().queue->accelerator() != &accelerator ? nullptr
                                                                               : uses_.back().queue.get();
  }

private:
  struct Use {
    Ref<Queue> queue;
    bool wrote = false;
    bool isMarked = false;
    std::shared_ptr<Fence> fence;

    const std::shared_ptr<Fence>& mark();
    void await();
  };

  void addInOrder(Queue& queue, Access access);

  std::vector<Use> uses_; ///< A writer stands first.
};

} // namespace reamp::runtime
