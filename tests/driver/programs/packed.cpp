// A program that leaves its packing and a macro in force while it includes the library.
#pragma pack(1)
#define N 1000

#include <amp.h>
#ifdef __REAMP_MSVC__
#include <random>
#include <regex>
#endif

struct FileHeader {
  char kind;
  int size;
};
static_assert(sizeof(FileHeader) == 5, "the program's own structs stay packed");

#ifdef __REAMP_MSVC__
static_assert(alignof(std::regex) == 8 && alignof(std::mt19937_64) == 8 && alignof(SYSTEM_INFO) == 8, "");
#endif

int main() {
  std::vector<int> numbers(N);
  concurrency::array_view<int> view(N, numbers);
  concurrency::parallel_for_each(view.extent, [=](concurrency::index<1> i) restrict(amp) { view[i] = i[0]; });
  return view[N - 1] == N - 1 && concurrency::accelerator().supports_cpu_shared_memory ? 0 : 1;
}
