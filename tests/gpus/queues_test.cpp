// What strains a GPU's queue, and not its kernels: batches, barriers, descriptors, staging and the exit.
#include "kernels/kernel_checks.h"

#include <thread>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

using namespace concurrency;

namespace {

void step(const accelerator_view& queue, const array_view<const unsigned>& in,
          const array_view<unsigned>& out, unsigned value, unsigned rounds = 1) {
  parallel_for_each(
      queue, out.extent, [=](index<1> i) restrict(amp) {
        unsigned state = in[i];
        for (unsigned round = 0; round < rounds; ++round)
          state = mix(state, value);
        out[i] = state;
      });
}

Words stepped(Words words, unsigned value, unsigned rounds = 1) {
  for (unsigned& word : words)
    for (unsigned round = 0; round < rounds; ++round)
      word = mix(word, value);
  return words;
}

accelerator_view defaultQueue() {
  return accelerator().default_view;
}

array<unsigned> arrayOf(const Words& words, const accelerator_view& queue = defaultQueue()) {
  return array<unsigned>(static_cast<int>(words.size()), words.begin(), queue);
}

// The lavapipe of Mesa 22 silently ends a shader's loops after 65,535 iterations.
TEST(Queues, LongLoopsRunToTheirEnd) {
  const Words start = randomWords(16);
  array<unsigned> data = arrayOf(start);
  step(defaultQueue(), data, data, 7, 200000);
  expectEqual<unsigned>(data, stepped(start, 7, 200000));
}

TEST(Queues, KeepTheOrderOfManyLaunchesAndCopies) {
  Words expected = randomWords(3000);
  array<unsigned> a = arrayOf(expected), b(a.extent), c(a.extent);
  for (unsigned round = 0; round < 300; ++round) {
    step(defaultQueue(), a, b, round);
    copy_async(b, c);
    step(defaultQueue(), c, a, ~round);
    expected = stepped(stepped(expected, round), ~round);
  }
  expectEqual<unsigned>(a, expected);
}

// More than fit a descriptor pool, the staging blocks, or the 4,096 allocations that Vulkan promises.
TEST(Queues, HoldThousandsOfSmallArrays) {
  const int count = 4200;
  std::vector<array<unsigned>> arrays;
  arrays.reserve(count);
  array<unsigned> results(count);
  for (int i = 0; i < count; ++i) {
    arrays.push_back(arrayOf(Words(1 + i % 200, i)));
    step(defaultQueue(), arrays.back(), results.section(i, 1), 5);
  }
  expectEach<unsigned>(results, [](unsigned i) { return mix(i, 5); });
}

TEST(Queues, MoveMoreThanAllStagingBlocksHold) {
  const Words start = randomWords((10 << 20) + 3);
  array<unsigned> data = arrayOf(start);
  step(defaultQueue(), data, data, 1);
  expectEqual<unsigned>(data, stepped(start, 1));
}

TEST(Queues, DownloadTheDataAsItWasWhenAsked) {
  Words expected = randomWords(300000);
  array<unsigned> data = arrayOf(expected);
  std::vector<Words> snapshots(6, Words(expected.size()));
  std::vector<array_view<unsigned>> views(snapshots.begin(), snapshots.end());
  for (const array_view<unsigned>& view : views) {
    step(defaultQueue(), data, view, 1);
    view.synchronize_async();
    step(defaultQueue(), data, data, 2);
  }
  defaultQueue().wait();
  for (const Words& snapshot : snapshots) {
    expectEqual(snapshot, stepped(expected, 1));
    expected = stepped(expected, 2);
  }
}

TEST(Queues, CopyStridedSectionsOfEveryAlignment) {
  const extent<3> whole(7, 11, 13), part(3, 4, 5);
  const Words start = randomWords(whole.size());
  // Through view_as, rows and slices also start in the middle of the source's.
  for (const int skipped : {0, 10, 130}) {
    Words expected = start;
    expected.insert(expected.begin(), skipped, 0);
    array<unsigned> data = arrayOf(expected);
    const array_view<unsigned, 3> view = data.section(skipped, whole.size()).view_as(whole);
    auto at = [&](int z, int y, int x) -> unsigned& { return expected[skipped + (z * 11 + y) * 13 + x]; };

    const Words fresh = randomWords(part.size(), 2);
    copy(fresh.begin(), fresh.end(), view.section(index<3>(1, 6, 1), part));
    copy(view.section(index<3>(1, 6, 1), part), view.section(index<3>(2, 7, 8), part));
    for (int i = 0; i < 60; ++i)
      at(1 + i / 20, 6 + i / 5 % 4, 1 + i % 5) = at(2 + i / 20, 7 + i / 5 % 4, 8 + i % 5) = fresh[i];

    expectEach(contents(view.section(index<3>(2, 5, 2), part)),
               [&](int i) { return at(2 + i / 20, 5 + i / 5 % 4, 2 + i % 5); });
    expectEqual<unsigned>(data, expected);
  }
}

TEST(Queues, PassDataThroughStagingArrays) {
  const Words start = randomWords(5000);
  const accelerator_view host = accelerator(accelerator::cpu_accelerator).default_view;
  array<unsigned> in(5000, start.begin(), host, defaultQueue()), out(5000, host, defaultQueue()), data(5000);
  copy_async(in, data);
  step(defaultQueue(), data, data, 3);
  copy_async(data, out).get();
  expectEqual(Words(out.data(), out.data() + 5000), stepped(start, 3));
}

TEST(Queues, OfSeveralThreadsHandDataToEachOther) {
  std::vector<std::thread> threads;
  for (unsigned seed = 1; seed <= 4; ++seed) {
    threads.emplace_back([seed] {
      const accelerator_view queues[] = {accelerator().create_view(queuing_mode_immediate), defaultQueue(),
                                         accelerator().create_view()};
      Words words = randomWords(1000, seed);
      const Words expected = stepped(words, seed, 60);
      const array_view<unsigned> view(words);
      for (int round = 0; round < 60; ++round) {
        step(queues[round % 3], view, view, seed);
        if (round % 7 == 0)
          view.synchronize_async();
      }
      expectEqual(contents(view), expected);
    });
  }
  for (std::thread& thread : threads)
    thread.join();
}

TEST(Queues, ReachAMarkerWithoutAFlush) {
  array<unsigned> data = arrayOf(Words(64));
  for (int round = 0; round < 6; ++round)
    step(defaultQueue(), data, data, 1);
  const completion_future marker = defaultQueue().create_marker();
  while (marker.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    std::this_thread::yield();
  expectEqual<unsigned>(data, stepped(Words(64), 1, 6));
}

#ifndef _WIN32
TEST(Queues, ThrowInTheChildOfAFork) {
  array<unsigned> data = arrayOf(Words(64));
  step(defaultQueue(), data, data, 1);
  const pid_t child = fork();
  if (child == 0) {
    try {
      step(defaultQueue(), data, data, 1);
    } catch (const accelerator_view_removed&) {
      _exit(0);
    }
    _exit(1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  expectEqual<unsigned>(data, stepped(Words(64), 1));
}
#endif

void exitWithWorkInFlight() {
  static unsigned value = 5;
  static const struct Report {
    ~Report() { std::fprintf(stderr, value == stepped({5}, 9, 1000)[0] ? "right" : "wrong"); }
  } report;
  static const array_view<unsigned> olderThanTheDevice(1, &value);
  step(defaultQueue(), olderThanTheDevice, olderThanTheDevice, 9, 1000);
  auto* abandoned = new array<unsigned>(1 << 20);
  step(defaultQueue(), *abandoned, *abandoned, 1, 100);
  std::exit(0);
}

TEST(QueuesDeathTest, FinishWhenTheProgramEnds) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(exitWithWorkInFlight(), testing::ExitedWithCode(0), "^right$");
}

} // namespace
