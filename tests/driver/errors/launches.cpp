// clang-format off
#include <amp.h>

using namespace concurrency;

int total;
int helper(int);

int inner(int i) restrict(amp) {
  tile_static int shared;  // warning: 'shared' is reached from a launch without tiles
  char letter;             // error: [C3581] // note: --reamp-all-integers allows this
  return helper(i);        // error: [C3930] // note: declare it restrict(cpu, amp)
}
int outer(int i) restrict(amp) {
  return inner(i);         // note: 'inner' is called here, by 'outer'
}

int main() {
  extent<1> e(2048);
  parallel_for_each(e, [](index<1> i) restrict(amp) { outer(i[0]); });  // note: 'outer' is called here, by the kernel
  parallel_for_each(e, [](index<1> i) restrict(amp) { helper(i[0]); }); // error: 'helper' is restrict(cpu), so it cannot be called from the lambda in 'main', which is restrict(amp) [C3930]
  parallel_for_each(e, [](index<1> i) restrict(amp) { total = i[0]; }); // error: [C3586]
  parallel_for_each(e, [](index<1>) {});                                // error: a kernel must be restrict(amp) [C3577]
  parallel_for_each(e, [](index<2>) restrict(amp) {});                  // error: this kernel cannot be called with 'Concurrency::index<1>' [C3577]
  parallel_for_each(e, [](index<1>, int) restrict(amp) {});             // error: [C3577]
  parallel_for_each(e.tile<2048>(), [](tiled_index<2048>) restrict(amp) {}); // error: at most 1024 threads [C3574]
  parallel_for_each(extent<3>(65, 1, 1).tile<65, 1, 1>(), [](tiled_index<65, 1, 1>) restrict(amp) {}); // error: [C3574]
}
