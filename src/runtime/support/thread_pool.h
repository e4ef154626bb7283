#pragma once

#include "runtime/support/float_state.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace reamp::runtime {

/// The processes that have this one's CPUs, and those that have its quota.
struct Sharers {
  unsigned ofProcessors = 1;
  unsigned ofQuota = 1;
};

/// REAMP_THREADS, or else as many as this process can really keep busy.
unsigned usableThreads(const Sharers& sharers = {});

/// Spreads a range of work over the calling thread and a set of workers.
///
/// Each thread starts on a contiguous share of its own, so that streaming work stays in its cache and its
/// prefetcher's reach from one call to the next. It takes the share in shrinking chunks, and then takes
/// chunks from the others, which evens out uneven work. The caller never waits for a worker that has not
/// started.
class ThreadPool {
public:
  /// `threads` includes the caller. The workers start when they are first needed.
  explicit ThreadPool(unsigned threads);
  ~ThreadPool();

  /// The process's pool, of usableThreads(). A forked child gets a new one.
  static ThreadPool& shared();

  unsigned threads() const { return threads_.load(std::memory_order_relaxed); }
  /// It never has more than it was made with.
  void limitTo(unsigned threads) { threads_ = std::min<size_t>(threads, shares_.size()); }

  struct Work {
    uint64_t begin = 0;
    uint64_t end = 0;
    uint64_t leastChunk = 1;
    uint64_t mostThreads = UINT64_MAX;
  };

  /// Calls `body(begin, end)` for disjoint chunks that make up the work, and rethrows an exception from it.
  /// Any number of threads may call this at once. The workers take on the caller's floating-point modes.
  template <class Body>
  void run(const Work& work, const Body& body) {
    auto call = [](const void* context, uint64_t begin, uint64_t end) {
      (*static_cast<const Body*>(context))(begin, end);
    };
    runTask(work, {call, &body});
  }

private:
  struct Task {
    void (*call)(const void* context, uint64_t begin, uint64_t end);
    const void* context;
  };

  struct alignas(128) Share {
    std::atomic<uint64_t> next{0};
    uint64_t end = 0;
  };

  /// Lets threads wait for a change to `gate_`: spinning at first, and then asleep.
  class Signal {
  public:
    template <class Condition>
    void await(const Condition& condition);
    void notify();

  private:
    std::atomic<unsigned> sleepers_{0};
    std::mutex mutex_;
    std::condition_variable changed_;
  };

  void runTask(Work work, Task task);
  void runTogether(const Work& work, Task task, unsigned threads);
  void startWorkers(unsigned from, unsigned to) noexcept;
  void serve(unsigned self);
  void takeChunks(unsigned self) noexcept;

  std::vector<Share> shares_;
  std::vector<std::thread> workers_;
  std::atomic<unsigned> threads_;
  unsigned started_ = 1; ///< The threads that it has tried to have.
  std::atomic<bool> taken_{false};

  Task task_{};
  FloatState callersModes_;
  uint64_t leastChunk_ = 1;
  unsigned shareCount_ = 0;
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;

  /// The job's number, how many threads may join it (0 once it is closed), and how many are inside.
  alignas(128) std::atomic<uint64_t> gate_{0};
  std::atomic<bool> stopping_{false};
  alignas(128) Signal opened_;
  Signal emptied_;
};

} // namespace reamp::runtime
