// The source of program.o, which is never built again:
//   reamp++ -O1 -c program.cpp --reamp-targets=sse2,avx2,checked,ptx,opencl,spirv,dxbc && strip -g program.o
#include <amp.h>

#include <cstdio>

using namespace concurrency;

int main() try {
  int numbers[64];
  for (int i = 0; i < 64; ++i)
    numbers[i] = i;
  const array_view<const int, 2> in(4, 16, numbers);
  array<int, 2> out(in.extent);
  parallel_for_each(
      in.extent.tile<2, 16>(), [ =, &out ](tiled_index<2, 16> t) restrict(amp) {
        tile_static int rows[2][16];
        rows[t.local[0]][t.local[1]] = in[t];
        t.barrier.wait();
        out[t] = 100 * rows[1 - t.local[0]][15 - t.local[1]] + in[t];
      });
  const array_view<const int, 2> result = out;
  std::printf("%d %d\n", result[0][0], result(3, 15));
} catch (const runtime_exception& error) {
  std::puts(error.what());
  return 1;
}
