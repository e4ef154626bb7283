// clang-format off
// options: -Wno-error=amp-divergent-barrier -Werror -Wno-amp-const-cast
#include <amp.h>

void launch(const int n) {
  concurrency::parallel_for_each(concurrency::extent<1>(16).tile<16>(), [=](concurrency::tiled_index<16> t) restrict(amp) {
    if (t.local[0] < const_cast<int&>(n))
      t.barrier.wait(); // warning: [C3561] [-Wamp-divergent-barrier]
  });
}
