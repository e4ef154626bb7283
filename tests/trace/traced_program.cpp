// Plays the scene that its argument names, for the tests of the trace and of `reamp profile`.
#include <amp.h>

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>
#include <map>
#include <thread>

using namespace concurrency;

namespace {

constexpr int kCount = 1 << 16;

void increment(const array_view<int>& cells, const accelerator_view& queue = accelerator().default_view);
void copyDoubled(const array_view<const int>& input, const array_view<int>& output);
void oddlyNamed(const array_view<int>& cells);

void reasons() {
  std::vector<int> numbers(kCount), doubled(kCount);
  const array_view<int> view(kCount, numbers), result(kCount, doubled);
  increment(view);
  std::cout << view[0];
  increment(view);
  view.section(0, 10)[3] = 5;
  copyDoubled(view, result);
  result.synchronize();
  const array<int> kept(kCount, numbers.begin());
  accelerator().default_view.wait();
}

void frugal() {
  std::vector<int> numbers(kCount), doubled(kCount);
  const array_view<int> view(kCount, numbers), result(kCount, doubled);
  for (int round = 0; round < 5; ++round) {
    increment(view);
    std::cout << array_view<const int>(view)[0];
  }
  result.discard_data();
  copyDoubled(view, result);
}

void wasteful() {
  std::vector<int> numbers(kCount), doubled(kCount);
  const array_view<int> result(kCount, doubled);
  for (int round = 0; round < 5; ++round)
    copyDoubled(array_view<const int>(kCount, numbers), result);
  for (int round = 0; round < 5; ++round) {
    std::cout << result[0];
    increment(result);
  }
}

void threads() {
  std::vector<std::thread> all;
  for (int i = 0; i < 4; ++i)
    all.emplace_back([] {
      const accelerator_view queue = accelerator().create_view();
      std::vector<int> numbers(kCount);
      const array_view<int> view(kCount, numbers);
      for (int round = 0; round < 25; ++round)
        increment(view, queue);
    });
  for (std::thread& thread : all)
    thread.join();
}

void launchOnce() {
  std::vector<int> numbers(kCount);
  increment(array_view<int>(kCount, numbers));
}

/// Prints the heap's least growth in a quarter of the run. A queue that gets further ahead also makes it
/// grow.
void longRun() {
  std::vector<int> numbers(8);
  const array_view<int> view(8, numbers);
  auto heapAfterMore = [&] {
    for (int round = 0; round < 3000; ++round)
      increment(view);
    accelerator().default_view.wait();
    return static_cast<long>(mallinfo2().uordblks + mallinfo2().hblkhd);
  };
  const long first = heapAfterMore(), second = heapAfterMore(), third = heapAfterMore();
  std::cout << std::min({second - first, third - second, heapAfterMore() - third});
}

void queuedAtExit() {
  static const auto& view = *new array_view<int>(array<int>(kCount, std::vector<int>(kCount).begin()));
  for (int round = 0; round < 10; ++round)
    increment(view);
}

void crash() {
  for (int round = 0; round < 1000; ++round)
    launchOnce();
  _exit(7);
}

void children() {
  launchOnce();
  if (fork() == 0)
    execl("/proc/self/exe", "child", "once", nullptr);
  wait(nullptr);
  launchOnce();
}

void names() {
  std::vector<int> numbers(kCount);
  oddlyNamed(array_view<int>(kCount, numbers));
}

} // namespace

int main(int, char** argv) {
  const std::map<std::string, void (*)()> scenes{
      {"reasons", reasons},   {"frugal", frugal}, {"wasteful", wasteful}, {"threads", threads},
      {"once", launchOnce},   {"long", longRun},  {"exit", queuedAtExit}, {"crash", crash},
      {"children", children}, {"names", names}};
  try {
    scenes.at(argv[1])();
  } catch (const runtime_exception& error) {
    std::cerr << error.what();
    return 1;
  }
}

namespace {

void increment(const array_view<int>& cells, const accelerator_view& queue) {
#line 10 "src/solver.cpp"
  parallel_for_each(queue, cells.extent, [=](index<1> i) restrict(amp) { ++cells[i]; });
}

void copyDoubled(const array_view<const int>& input, const array_view<int>& output) {
  const tiled_extent<64> tiles(input.extent);
#line 20
  parallel_for_each(tiles, [=](tiled_index<64> i) restrict(amp) { output[i] = 2 * input[i]; });
}

void oddlyNamed(const array_view<int>& größe) {
#line 30 "<img src=x onerror=alert(1)><!--<script>\"\\\033[31m\t&amp;{{profile}}.cpp"
  parallel_for_each(größe.extent, [=](index<1> i) restrict(amp) { ++größe[i]; });
}

} // namespace
