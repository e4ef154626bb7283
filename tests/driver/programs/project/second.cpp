#include "kernels.h"

// The other file has a function of the same name.
static int privateKernel() {
  concurrency::array_view<int> view(1);
  concurrency::parallel_for_each(view.extent, [=](concurrency::index<1> i) restrict(amp) { view[i] = 200; });
  return view[0];
}

int second(int value) restrict(cpu) {
  return privateKernel() + scaled<10>(value) + side();
}
