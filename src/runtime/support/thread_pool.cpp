#include "runtime/support/thread_pool.h"

#include "os/os.h"
#include "runtime/support/environment.h"
#include "runtime/support/fork.h"
#include "runtime/support/sanitizers.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace reamp::runtime {
namespace {

// Long enough to bridge the host code between the launches of a loop. Waking a sleeper takes about as long.
constexpr std::chrono::microseconds kSpinTime{100};
// A share's data is in its owner's cache, and the owner starts about this much later than the caller.
constexpr std::chrono::microseconds kPatience{3};
constexpr uint64_t kChunksInRemainder = 8;
constexpr uint64_t kFinestChunksPerShare = 256;

constexpr uint64_t kInsideMask = 0xffff;
constexpr unsigned kInvitedShift = 16;
constexpr uint64_t kInvitedMask = kInsideMask << kInvitedShift;
constexpr unsigned kJobShift = 32;

void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb"); // Most cores take no time at all for `yield`.
#endif
}

} // namespace

template <class Condition>
void ThreadPool::Signal::await(const Condition& condition) {
  if (condition())
    return;
  auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  do {
    for (int i = 0; i < 64; ++i) {
      if (condition())
        return;
      relax();
    }
    std::this_thread::yield(); // The thread that we wait for may need this very CPU.
  } while (std::chrono::steady_clock::now() < deadline);

  std::unique_lock lock(mutex_);
  ++sleepers_;
  changed_.wait(lock, condition);
  --sleepers_;
}

void ThreadPool::Signal::notify() {
  if (sleepers_.load() == 0)
    return;
  std::unique_lock(mutex_).unlock();
  changed_.notify_all();
}

unsigned usableThreads(const Sharers& sharers) {
  constexpr unsigned most = 4096;
  if (std::optional<uint64_t> requested = environmentNumber("REAMP_THREADS", 1, most))
    return *requested;
  const std::optional<unsigned> quota = os::processorQuota();
  return std::clamp(
      std::min(os::allowedProcessors() / sharers.ofProcessors, quota ? *quota / sharers.ofQuota : most), 1U,
      most);
}

ThreadPool::ThreadPool(unsigned threads) : shares_(threads), threads_(threads) {}

ThreadPool::~ThreadPool() {
  stopping_ = true;
  opened_.notify();
  for (std::thread& worker : workers_)
    worker.join();
}

ThreadPool& ThreadPool::shared() {
  struct Instance {
    ThreadPool pool{usableThreads()};
    uint32_t generation = forkGeneration();
    Instance* parents = nullptr;
  };
  static std::atomic<Instance*> current{nullptr};
  Instance* seen = current.load(std::memory_order_acquire);
  noteAcquire(&current);
  if (seen && seen->generation == forkGeneration()) [[likely]]
    return seen->pool;
  auto fresh = std::make_unique<Instance>();
  fresh->parents = seen;
  noteRelease(&current);
  return current.compare_exchange_strong(seen, fresh.get()) ? fresh.release()->pool : shared();
}

void ThreadPool::runTask(Work work, Task task) {
  while (work.begin < work.end) {
    uint64_t size = work.end - work.begin;
    auto useful = std::min<uint64_t>({threads(), work.mostThreads, size / work.leastChunk});
    if (useful < 2)
      return task.call(task.context, work.begin, work.end);
    if (!taken_.exchange(true, std::memory_order_acquire))
      return runTogether(work, task, useful);
    // Another caller has the workers. Make progress alone, and ask again.
    uint64_t chunk = std::max(work.leastChunk, size / (useful * kChunksInRemainder));
    task.call(task.context, work.begin, work.begin + chunk);
    work.begin += chunk;
  }
}

void ThreadPool::runTogether(const Work& work, Task task, unsigned threads) {
  noteAcquire(&taken_);
  if (const unsigned wanted = std::max(this->threads(), threads); wanted > started_)
    startWorkers(std::exchange(started_, wanted), wanted);
  uint64_t size = work.end - work.begin;
  uint64_t next = work.begin;
  for (unsigned i = 0; i < threads; ++i) {
    shares_[i].next.store(next, std::memory_order_relaxed);
    next += size / threads + (i < size % threads ? 1 : 0);
    shares_[i].end = next;
  }
  task_ = task;
  callersModes_ = FloatState::current().withoutFlags();
  shareCount_ = threads;
  leastChunk_ = std::max(work.leastChunk, size / (threads * kFinestChunksPerShare));

  noteRelease(&task_);
  gate_ = ((gate_.load() >> kJobShift) + 1) << kJobShift | uint64_t{threads} << kInvitedShift;
  opened_.notify();
  takeChunks(0);
  gate_ &= ~kInvitedMask;
  emptied_.await([this] { return (gate_.load() & kInsideMask) == 0; });
  noteAcquire(&gate_);

  std::exception_ptr failure = std::exchange(failure_, nullptr);
  failed_.store(false, std::memory_order_relaxed);
  noteRelease(&taken_);
  taken_.store(false, std::memory_order_release);
  if (failure)
    std::rethrow_exception(failure);
}

void ThreadPool::startWorkers(unsigned from, unsigned to) noexcept {
  try {
    os::startWithoutSignals([&] {
      for (unsigned self = from; self < to; ++self)
        workers_.emplace_back([this, self] { serve(self); });
    });
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the threads that did start take over.
  }
}

void ThreadPool::serve(unsigned self) {
  os::becomeWorker(self);
  uint64_t lastJob = 0;
  for (;;) {
    opened_.await([&] { return gate_.load() >> kJobShift != lastJob || stopping_.load(); });
    if (stopping_)
      return;
    uint64_t gate = gate_.load();
    auto isInvited = [&] { return self < (gate & kInvitedMask) >> kInvitedShift; };
    while (isInvited() && !gate_.compare_exchange_weak(gate, gate + 1)) {
    }
    lastJob = gate >> kJobShift;
    if (!isInvited())
      continue;
    noteAcquire(&task_);
    if (FloatState::current().withoutFlags() != callersModes_)
      callersModes_.write();
    takeChunks(self);
    noteRelease(&gate_);
    if ((--gate_ & (kInsideMask | kInvitedMask)) == 0)
      emptied_.notify();
  }
}

void ThreadPool::takeChunks(unsigned self) noexcept {
  try {
    std::chrono::steady_clock::time_point firstTheft;
    for (unsigned i = 0; i < shareCount_; ++i) {
      Share& share = shares_[(self + i) % shareCount_];
      if (i == 1)
        firstTheft = std::chrono::steady_clock::now() + kPatience;
      uint64_t begin = share.next.load(std::memory_order_relaxed);
      while (i > 0 && begin < share.end && std::chrono::steady_clock::now() < firstTheft) {
        relax();
        begin = share.next.load(std::memory_order_relaxed);
      }
      while (begin < share.end) {
        uint64_t left = share.end - begin;
        uint64_t end = begin + std::min(left, std::max(leastChunk_, left / kChunksInRemainder));
        if (share.next.compare_exchange_weak(begin, end, std::memory_order_relaxed)) {
          task_.call(task_.context, begin, end);
          begin = end;
        }
      }
    }
  } catch (...) {
    if (!failed_.exchange(true))
      failure_ = std::current_exception();
  }
}

} // namespace reamp::runtime
