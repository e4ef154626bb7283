// Host code that means nothing on a GPU, in a file with a kernel.
#include <amp.h>

#include <cstdarg>
#include <cstdio>
#include <omp.h>
#include <stdexcept>

#ifdef __x86_64__
#include <immintrin.h>

__attribute__((target("sse4.1"))) int lane() {
  __float128 wide = 1;
  return _mm_extract_epi32(_mm_set1_epi32(2), 1) + static_cast<int>(wide);
}
#else
int lane() {
  return 3;
}
#endif

#if defined(__CUDA__) || defined(__CUDA_ARCH__) || defined(__NVPTX__) || !defined(_OPENMP) ||                \
    !defined(__REAMP__)
#error "each pass must have the macros of a plain compile"
#endif

#pragma pack(push, 1)
struct Packed {
  char tag;
  long double value;
};
#pragma pack(pop)
static_assert(sizeof(Packed) == 17, "each pass must have the host's layout");

thread_local int calls = 0;

extern "C" int firstExtra(int count, ...) {
  va_list extras;
  va_start(extras, count);
  int first = va_arg(extras, int);
  va_end(extras);
  asm volatile("" : "+r"(first));
  return first + ++calls;
}
extern "C" int aliasOfFirstExtra(int, ...) __attribute__((alias("firstExtra")));

int triangle(int n) restrict(cpu, amp) {
  int sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 1; i <= n; ++i)
    sum += i;
  return sum;
}

int threadsOfGcc();

int main() {
  int total = 0;
#pragma omp parallel for num_threads(2) reduction(+ : total)
  for (int n = 1; n <= 4; ++n) {
    concurrency::array_view<int> view(1);
    concurrency::parallel_for_each(
        view.extent, [=](concurrency::index<1> i) restrict(amp) { view[i] = triangle(n); });
    total += view[0];
  }
  try {
    throw std::runtime_error("caught");
  } catch (const std::exception& error) {
    std::printf("%d %d %d %d %s\n", total, lane(), aliasOfFirstExtra(1, 6), threadsOfGcc(), error.what());
  }
}
