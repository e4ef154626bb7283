#include <reamp_msvc/ppl/scheduler.h>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_group.h>

// NOLINTBEGIN(readability-identifier-naming)
namespace Concurrency::reamp_detail {

void share_out(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body) {
  auto run = [&](const tbb::blocked_range<size_t>& range) { body(range.begin(), range.end()); };
  if (grain == 0)
    tbb::parallel_for(tbb::blocked_range<size_t>(0, count), run);
  else
    tbb::parallel_for(tbb::blocked_range<size_t>(0, count, grain), run, tbb::simple_partitioner());
}

struct job_group::state {
  tbb::task_group_context context;
  tbb::task_group jobs{context};
};

job_group::job_group() : state_(std::make_unique<state>()) {}

job_group::~job_group() {
  cancel();
  try {
    state_->jobs.wait();
  } catch (...) { // NOLINT(bugprone-empty-catch): its owner gave the group up without waiting.
  }
}

void job_group::run(std::function<void()> job) {
  state_->jobs.run(std::move(job));
}

bool job_group::wait(const std::function<void()>& last) {
  return (last ? state_->jobs.run_and_wait(last) : state_->jobs.wait()) != tbb::canceled;
}

void job_group::cancel() {
  state_->jobs.cancel();
}

bool job_group::is_canceling() const {
  return state_->context.is_group_execution_cancelled();
}

bool job_group::current_is_canceling() {
  return tbb::is_current_task_group_canceling();
}

std::shared_ptr<void> limit_threads(unsigned count) {
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                               std::max(count, 1U));
}

unsigned thread_limit() {
  return std::min<size_t>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                          tbb::this_task_arena::max_concurrency());
}

} // namespace Concurrency::reamp_detail
// NOLINTEND(readability-identifier-naming)
