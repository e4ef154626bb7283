// clang-format off
#include <amp.h>

using namespace concurrency;

int total;
int helper(int);

int main() {
  extent<1> e(2048);
  parallel_for_each(e, [](index<1> i) restrict(amp) { helper(i[0]); }); // error: 'helper' is restrict(cpu), so it cannot be called from the lambda in 'main', which is restrict(amp) [C3930]
  parallel_for_each(e, [](index<1> i) restrict(amp) { total = i[0]; }); // error: [C3586]
  parallel_for_each(e, [](index<1>) {});                                // error: a kernel must be restrict(amp) [C3577]
  parallel_for_each(e, [](index<2>) restrict(amp) {});                  // error: no matching function
  parallel_for_each(e.tile<2048>(), [](tiled_index<2048>) restrict(amp) {}); // error: at most 1024 threads [C3574]
  parallel_for_each(extent<3>(65, 1, 1).tile<65, 1, 1>(), [](tiled_index<65, 1, 1>) restrict(amp) {}); // error: [C3574]
}
