// Uses the runtime at the edges of a program's life. Each argument names one way, and prints a line.
#include <amp.h>

#include <cstdio>
#include <dlfcn.h>
#include <fstream>
#include <numeric>
#include <sys/wait.h>
#include <unistd.h>

using namespace concurrency;

namespace {

void doubleEach(const accelerator_view& queue, const array_view<int>& numbers) {
  parallel_for_each(queue, numbers.extent, [=](index<1> i) restrict(amp) { numbers[i] *= 2; });
}

struct Memory {
  std::vector<int> numbers = std::vector<int>(1000, 1);
  ~Memory() { std::printf("global %d\n", numbers.back()); }
} memory;

array_view<int> global(memory.numbers);
const bool hasLaunchedBeforeMain = (doubleEach(accelerator().default_view, global), true);

// The large buffers are copied and computed by the runtime's own threads.
long fromThreads() {
  constexpr int threads = 16, rounds = 20, row = 256;
  std::vector<int> table(row), rows(threads * row);
  std::iota(table.begin(), table.end(), 0);
  const array_view<const int> input(table);
  const array_view<int, 2> shared(threads, row, rows);
  std::vector<std::future<long>> results;
  for (int thread = 0; thread < threads; ++thread) {
    results.push_back(std::async(std::launch::async, [=] {
      const accelerator_view queue = thread % 2 ? accelerator().create_view() : accelerator().default_view;
      const array_view<int> own = shared[thread];
      for (int round = 0; round < rounds; ++round)
        parallel_for_each(
            queue, own.extent.tile<64>(), [=](tiled_index<64> t) restrict(amp) {
              tile_static int turned[64];
              turned[63 - t.local[0]] = input[t];
              t.barrier.wait();
              own[t] += turned[t.local[0]];
            });
      std::vector<int> large(thread < 2 ? 1 << 20 : 100, 3);
      const array_view<int> view(large);
      doubleEach(queue, view);
      std::promise<long> told;
      view.synchronize_async().then([&] { told.set_value(std::accumulate(large.begin(), large.end(), 0L)); });
      return told.get_future().get();
    }));
  }
  long sum = 0;
  for (std::future<long>& result : results)
    sum += result.get();
  for (int thread = 0; thread < threads; ++thread)
    sum += shared[thread][0];
  return sum;
}

long fromChild() {
  std::vector<int> numbers(1 << 20, 1);
  const array_view<int> view(numbers);
  const accelerator_view cpu = accelerator(L"simd").default_view;
  doubleEach(cpu, view);
  std::fflush(stdout);
  if (fork() == 0) {
    doubleEach(cpu, view);
    _exit(view[7]);
  }
  int status = 0;
  wait(&status);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

long fromLibrary() {
  std::vector<int> numbers(100);
  const array_view<int> view(numbers);
  for (int round = 1; round <= 3; ++round) {
    void* library = dlopen("./library.so", RTLD_NOW);
    reinterpret_cast<void (*)(const array_view<int>&, int)>(dlsym(library, "addTo"))(view, round);
    dlclose(library);
  }
  return dlopen("./library.so", RTLD_NOW | RTLD_NOLOAD) ? -1 : view[99];
}

long residentKilobytes() {
  long all = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> all >> resident;
  return resident * sysconf(_SC_PAGESIZE) / 1024;
}

// Every hundredth has a new view, a new accelerator_view and a marker.
long growthOverLaunches(int launches) {
  std::vector<int> numbers(8), others(8);
  const array_view<int> view(numbers);
  const accelerator_view queue = accelerator().default_view;
  long before = 0;
  for (int launch = -launches / 10; launch < launches; ++launch) {
    if (launch == 0)
      before = residentKilobytes();
    doubleEach(queue, view);
    if (launch % 100 == 0) {
      doubleEach(accelerator().create_view(), array_view<int>(others));
      queue.create_marker().get();
    }
  }
  return residentKilobytes() - before;
}

} // namespace

int main(int argc, char** argv) {
  for (const std::string way : std::vector<const char*>(argv + 1, argv + argc)) {
    if (way == "exit") {
      for (int launch = 0; launch < 9; ++launch)
        doubleEach(accelerator().default_view, global);
      std::exit(0);
    }
    std::printf("%s %ld\n", way.c_str(),
                way == "threads"   ? fromThreads()
                : way == "fork"    ? fromChild()
                : way == "library" ? fromLibrary()
                                   : growthOverLaunches(std::stoi(way)));
  }
}
