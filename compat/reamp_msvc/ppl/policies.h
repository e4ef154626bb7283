// Of a scheduler's policy, only MaxConcurrency has an effect, and that holds for the whole process.
#pragma once

#include <reamp_msvc/ppl/scheduler.h>

#include <atomic>
#include <cstdarg>
#include <map>
#include <thread>
#include <vector>

namespace Concurrency {

const unsigned MaxExecutionResources = 0xffffffff;

enum PolicyElementKey {
  SchedulerKind,
  MaxConcurrency,
  MinConcurrency,
  TargetOversubscriptionFactor,
  LocalContextCacheSize,
  ContextStackSize,
  ContextPriority,
  SchedulingProtocol,
  DynamicProgressFeedback
};

class SchedulerPolicy {
public:
  SchedulerPolicy() {}
  // Takes that many pairs of a key and a value.
  SchedulerPolicy(std::size_t count, ...) {
    va_list pairs;
    va_start(pairs, count);
    for (; count > 0; --count) {
      const int key = va_arg(pairs, int);
      values_[key] = va_arg(pairs, unsigned);
    }
    va_end(pairs);
  }

  unsigned GetPolicyValue(PolicyElementKey key) const {
    return values_.count(key) != 0 ? values_.at(key) : 0;
  }

  unsigned SetPolicyValue(PolicyElementKey key, unsigned value) {
    std::swap(values_[key], value);
    return value;
  }

  void SetConcurrencyLimits(unsigned least, unsigned most = MaxExecutionResources) {
    values_[MinConcurrency] = least;
    values_[MaxConcurrency] = most;
  }

private:
  std::map<int, unsigned> values_{{MaxConcurrency, MaxExecutionResources}, {MinConcurrency, 1}};
};

inline unsigned GetProcessorCount() {
  return std::thread::hardware_concurrency();
}

class Scheduler {
public:
  static Scheduler* Create(const SchedulerPolicy& policy) { return new Scheduler(policy); }

  static void SetDefaultSchedulerPolicy(const SchedulerPolicy& policy) {
    static std::shared_ptr<void>& limit = *new std::shared_ptr<void>;
    limit = Scheduler(policy).impose();
  }

  void Attach() {
    Reference();
    attached().emplace_back(this, impose());
  }

  unsigned Reference() { return ++references_; }

  unsigned Release() {
    const unsigned left = --references_;
    if (left == 0)
      delete this;
    return left;
  }

  SchedulerPolicy GetPolicy() const { return policy_; }
  unsigned GetNumberOfVirtualProcessors() const { return reamp_detail::thread_limit(); }

private:
  friend class CurrentScheduler;

  explicit Scheduler(const SchedulerPolicy& policy) : policy_(policy) {}

  std::shared_ptr<void> impose() const {
    const unsigned most = policy_.GetPolicyValue(MaxConcurrency);
    return most == MaxExecutionResources ? nullptr : reamp_detail::limit_threads(most);
  }

  static std::vector<std::pair<Scheduler*, std::shared_ptr<void>>>& attached() {
    static thread_local std::vector<std::pair<Scheduler*, std::shared_ptr<void>>> schedulers;
    return schedulers;
  }

  SchedulerPolicy policy_;
  std::atomic<unsigned> references_{1};
};

class CurrentScheduler {
public:
  static void Create(const SchedulerPolicy& policy) {
    Scheduler* const scheduler = Scheduler::Create(policy);
    scheduler->Attach();
    scheduler->Release();
  }

  static void Detach() {
    if (!Scheduler::attached().empty()) {
      Get()->Release();
      Scheduler::attached().pop_back();
    }
  }

  static Scheduler* Get() {
    static Scheduler* const first = Scheduler::Create(SchedulerPolicy());
    return Scheduler::attached().empty() ? first : Scheduler::attached().back().first;
  }

  static SchedulerPolicy GetPolicy() { return Get()->GetPolicy(); }
  static unsigned GetNumberOfVirtualProcessors() { return reamp_detail::thread_limit(); }
};

namespace details {
struct _CurrentScheduler {
  static unsigned _GetNumberOfVirtualProcessors() { return reamp_detail::thread_limit(); }
};
} // namespace details

} // namespace Concurrency
