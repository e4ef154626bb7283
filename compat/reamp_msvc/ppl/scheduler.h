// The Parallel Patterns Library's way to threads. oneTBB's headers stay out of sight, since <amp.h> includes
// this.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace Concurrency {
namespace reamp_detail {

// Shares out [0, count) in ranges. With a `grain`, they have about that size. Throws what `body` throws.
void share_out(std::size_t count, std::size_t grain,
               const std::function<void(std::size_t, std::size_t)>& body);

class job_group {
public:
  job_group();
  job_group(const job_group&) = delete;
  ~job_group();

  void run(std::function<void()> job);
  // Runs `last` on this thread first, if there is one. Returns whether the group was not canceled.
  bool wait(const std::function<void()>& last);
  void cancel();
  bool is_canceling() const;

  static bool current_is_canceling();

private:
  struct state;
  std::unique_ptr<state> state_;
};

// The limit holds for the whole process while the result lives.
std::shared_ptr<void> limit_threads(unsigned count);
unsigned thread_limit();

} // namespace reamp_detail
} // namespace Concurrency
