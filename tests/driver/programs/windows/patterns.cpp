// The Parallel Patterns Library.
#include "check.h"

#include <list>
#include <ppl.h>
#include <ppltasks.h>

#ifndef __MINGW32__
#include <concurrent_queue.h>
#include <concurrent_unordered_map.h>
#include <concurrent_vector.h>
#endif

using namespace concurrency;

void checkLoops() {
  std::vector<int> numbers(10000);
  parallel_for(1, 10000, 3, [&](int i) { numbers[i] += i; });
  parallel_for_each(numbers.begin(), numbers.end(), [](int& number) { ++number; });
  for (int i = 0; i < 10000; ++i)
    CHECK(numbers[i] == (i % 3 == 1 ? i + 1 : 1));
  CHECK(parallel_reduce(numbers.begin(), numbers.end(), 0) ==
        std::accumulate(numbers.begin(), numbers.end(), 0));

  const std::list<std::string> words{"a", "b", "c"};
  std::vector<std::string> doubled(3);
  parallel_transform(words.begin(), words.end(), doubled.begin(),
                     [](std::string word) { return word + word; });
  CHECK(parallel_reduce(doubled.begin(), doubled.end(), std::string()) == "aabbcc");

  int first = 0, second = 0;
  parallel_invoke([&] { first = 1; }, [&] { second = 2; });
  CHECK(first == 1 && second == 2);
  CHECK_THROWS(std::range_error,
               parallel_for(0, 100, [](int i) { i == 50 ? throw std::range_error("") : 0; }));
  CHECK_THROWS(std::invalid_argument, parallel_for(0, 1, 0, [](int) {}));
}

void checkSorts() {
  std::vector<unsigned> numbers(20000);
  std::generate(numbers.begin(), numbers.end(), rand);
  std::vector<unsigned> sorted = numbers, falling = numbers, byLowBits = numbers, expected = numbers;
  parallel_sort(sorted.begin(), sorted.end());
  parallel_buffered_sort(falling.begin(), falling.end(), std::greater<unsigned>());
  parallel_radixsort(byLowBits.begin(), byLowBits.end(), [](unsigned number) { return number % 16; });
  std::stable_sort(expected.begin(), expected.end(), [](unsigned a, unsigned b) { return a % 16 < b % 16; });
  std::sort(numbers.begin(), numbers.end());
  CHECK(sorted == numbers && std::equal(falling.rbegin(), falling.rend(), numbers.begin()) &&
        byLowBits == expected);
}

void checkContainers() {
#ifndef __MINGW32__
  concurrent_vector<int> all;
  concurrent_queue<int> queue;
  concurrent_unordered_map<int, int> squares;
  parallel_for(0, 1000, [&](int i) {
    all.push_back(i);
    queue.push(i);
    squares[i] = i * i;
  });
  CHECK(std::accumulate(all.begin(), all.end(), 0) == 499500 && queue.unsafe_size() == 1000 &&
        squares[30] == 900);
#endif
}

void checkSharing() {
  combinable<int> sums;
  critical_section section;
  int count = 0;
  parallel_for(0, 1000, [&](int i) {
    parallel_for(0, i, [&](int) { ++sums.local(); });
    critical_section::scoped_lock lock(section);
    ++count;
  });
  CHECK(sums.combine(std::plus<int>()) == 499500 && count == 1000);

  // Each job waits for the next, so they cannot run one after another.
  event steps[9];
  task_group group;
  for (int i = 0; i < 8; ++i)
    group.run([&, i] { steps[i + 1].wait(), steps[i].set(); });
  steps[8].set();
  CHECK(group.wait() == completed && steps[0].wait(0) == 0);
  CHECK(group.run_and_wait([&] { group.cancel(); }) == canceled);

  CurrentScheduler::Create(SchedulerPolicy(1, MaxConcurrency, 1));
  CHECK(CurrentScheduler::GetNumberOfVirtualProcessors() == 1);
  CurrentScheduler::Detach();
}

void checkTasks() {
  const task<int> six =
      create_task([] { return 2; }).then([](int two) { return create_task([=] { return two * 3; }); });
  CHECK(six.get() == 6 && (six && task_from_result(7)).get() == std::vector<int>({6, 7}));
  task_completion_event<int> late;
  CHECK((create_task(late) || six).get() == 6 && late.set(1) && !late.set(2) && create_task(late).get() == 1);

  bool ran = false;
  const task<void> failed = create_task([] { throw std::range_error(""); }).then([&] { ran = true; });
  CHECK_THROWS(std::range_error, failed.get());
  cancellation_token_source source;
  source.cancel();
  const task<void> canceledTask = create_task([&] { ran = true; }, source.get_token());
  CHECK(canceledTask.wait() == canceled && !ran);
  CHECK_THROWS(task_canceled, canceledTask.get());
  CHECK(failed.then([](task<void>) { return 5; }).get() == 5);
  CHECK_THROWS(invalid_operation, task<int>().get());
}

int main() {
  checkLoops();
  checkSorts();
  checkContainers();
  checkSharing();
  checkTasks();
  printf("done");
}
