// Passes batches through a device on three accelerator_views, so that the copies of one overlap the kernel of
// another. `reamp profile -- pipeline` shows it.
//
//   pipeline [ELEMENTS IN A BATCH]
#include <amp.h>

#include <chrono>
#include <cstdio>

using namespace concurrency;

const int kBatches = 12;
const int kRounds = 2000;

unsigned scramble(unsigned x) restrict(cpu, amp) {
  for (int round = 0; round < kRounds; ++round)
    x = (x ^ x >> 13) * 2654435761u + 1;
  return x;
}

// A GPU copies to and from a staging array while the host goes on.
struct Lane {
  Lane(const accelerator_view& view, int size)
      : input(size, accelerator(accelerator::cpu_accelerator).default_view, view), output(input),
        data(size, view) {
    std::vector<unsigned> numbers(size);
    for (int i = 0; i < size; ++i)
      numbers[i] = i;
    copy(numbers.begin(), input);
  }

  void queue(unsigned batch) {
    array<unsigned>& own = data;
    copy_async(input, own);
    parallel_for_each(
        own.extent, [&own, batch ](index<1> i) restrict(amp) { own[i] = scramble(own[i] + batch); });
    done = copy_async(own, output);
  }

  bool isRight(unsigned batch) {
    done.get();
    const int last = data.extent[0] - 1;
    const array<unsigned>& results = output;
    return results[0] == scramble(batch) && results[last] == scramble(last + batch);
  }

  array<unsigned> input, output, data;
  completion_future done;
};

bool run(int laneCount, int size) {
  std::vector<Lane> lanes;
  lanes.reserve(laneCount);
  for (int lane = 0; lane < laneCount; ++lane) {
    lanes.emplace_back(accelerator().create_view(), size);
    lanes.back().queue(0); // This loads the kernel.
    lanes.back().done.get();
  }
  bool isRight = true;
  const auto start = std::chrono::steady_clock::now();
  for (int batch = 0; batch < kBatches + laneCount; ++batch) {
    Lane& lane = lanes[batch % laneCount];
    if (batch >= laneCount)
      isRight &= lane.isRight(batch - laneCount);
    if (batch < kBatches)
      lane.queue(batch);
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::printf("%d batches through %d views, %.3g ms: %s\n", kBatches, laneCount, time.count(),
              isRight ? "correct" : "WRONG");
  return isRight;
}

int main(int argc, char** argv) try {
  const int size = argc > 1 ? std::atoi(argv[1]) : accelerator().is_emulated ? 1024 : 4000000;
  return run(1, size) && run(3, size) ? 0 : 1;
} catch (const runtime_exception& error) {
  std::fprintf(stderr, "pipeline: %s\n", error.what());
  return 1;
}
