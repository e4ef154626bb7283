// The scheduler for hosts that have no oneTBB.
#include <reamp_msvc/ppl/scheduler.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

namespace {

using Lock = std::unique_lock<std::mutex>;

struct Group;
thread_local Group* runningGroup = nullptr;

struct Group {
  std::atomic<const Group*> parent{nullptr}; ///< That of the job that waits for this one.
  std::atomic<bool> isCanceled{false};
  // The pool's lock guards these.
  size_t unfinished = 0;
  std::exception_ptr failure;

  bool isCanceling() const {
    const Group* outer = parent;
    return isCanceled || (outer != nullptr && outer->isCanceling());
  }
};

/// The newest job runs first, which keeps a recursion's jobs few.
class Pool {
public:
  void add(Group& group, std::function<void()> work) {
    const Lock lock(mutex_);
    ++group.unfinished;
    jobs_.push_front({&group, std::move(work)});
    if (workers_ + 1 < limit(lock)) {
      std::thread([this] { serve(); }).detach();
      ++workers_;
    }
    changed_.notify_all();
  }

  /// This thread takes only the group's own jobs, since another might wait for it.
  std::exception_ptr finish(Group& group, const std::function<void()>& first) {
    Lock lock(mutex_);
    group.parent = runningGroup;
    if (first) {
      ++group.unfinished;
      run(jobs_.insert(jobs_.begin(), {&group, first}), lock);
    }
    while (group.unfinished != 0) {
      const auto own = std::ranges::find(jobs_, &group, &Job::group);
      own == jobs_.end() ? changed_.wait(lock) : run(own, lock);
    }
    group.isCanceled = group.isCanceling();
    group.parent = nullptr;
    return std::exchange(group.failure, nullptr);
  }

  unsigned limit() { return limit(Lock(mutex_)); }

  std::shared_ptr<void> lowerLimit(unsigned count) {
    const Lock lock(mutex_);
    return {this, [this, own = limits_.insert(std::max(count, 1U))](void*) {
              const Lock lock(mutex_);
              limits_.erase(own);
              changed_.notify_all();
            }};
  }

private:
  struct Job {
    Group* group;
    std::function<void()> work;
  };

  unsigned limit(const Lock&) const { return *limits_.begin(); }

  [[noreturn]] void serve() {
    for (Lock lock(mutex_);; --busyWorkers_) {
      changed_.wait(lock, [&] { return !jobs_.empty() && busyWorkers_ + 1 < limit(lock); });
      ++busyWorkers_;
      run(jobs_.begin(), lock);
    }
  }

  void run(std::list<Job>::iterator place, Lock& lock) {
    Job job = std::move(*place);
    jobs_.erase(place);
    lock.unlock();
    std::exception_ptr failure;
    Group* outer = std::exchange(runningGroup, job.group);
    try {
      if (!job.group->isCanceling())
        job.work();
    } catch (...) {
      failure = std::current_exception();
      job.group->isCanceled = true;
    }
    runningGroup = outer;
    job.work = nullptr;
    lock.lock();
    if (!job.group->failure)
      job.group->failure = failure;
    if (--job.group->unfinished == 0)
      changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Job> jobs_;
  std::multiset<unsigned> limits_{std::max(std::thread::hardware_concurrency(), 1U)};
  unsigned workers_ = 0;
  unsigned busyWorkers_ = 0;
};

/// Never destroyed, since its threads outlive main.
Pool& pool() {
  static auto* only = new Pool;
  return *only;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
namespace Concurrency::reamp_detail {

void share_out(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body) {
  constexpr size_t kRangesOfAThread = 16;
  const size_t threads = thread_limit();
  const size_t step = grain != 0 ? grain : count / (threads * kRangesOfAThread) + 1;
  std::atomic<size_t> next{0};
  const auto takeRanges = [&] {
    for (size_t first = next.fetch_add(step); first < count && !job_group::current_is_canceling();
         first = next.fetch_add(step))
      body(first, first + std::min(step, count - first));
  };
  job_group group;
  for (size_t helper = 1; helper < threads && helper * step < count; ++helper)
    group.run(takeRanges);
  group.wait(takeRanges);
}

struct job_group::state : Group {};

job_group::job_group() : state_(std::make_unique<state>()) {}

job_group::~job_group() {
  cancel();
  pool().finish(*state_, nullptr);
}

void job_group::run(std::function<void()> job) {
  pool().add(*state_, std::move(job));
}

bool job_group::wait(const std::function<void()>& last) {
  const std::exception_ptr failure = pool().finish(*state_, last);
  const bool wasCanceled = state_->isCanceling();
  state_->isCanceled = false;
  if (failure)
    std::rethrow_exception(failure);
  return !wasCanceled;
}

void job_group::cancel() {
  state_->isCanceled = true;
}

bool job_group::is_canceling() const {
  return state_->isCanceling();
}

bool job_group::current_is_canceling() {
  return runningGroup != nullptr && runningGroup->isCanceling();
}

std::shared_ptr<void> limit_threads(unsigned count) {
  return pool().lowerLimit(count);
}

unsigned thread_limit() {
  return pool().limit();
}

} // namespace Concurrency::reamp_detail
// NOLINTEND(readability-identifier-naming)
