// clang-format off
#include <amp.h>

using namespace concurrency;

int countDown(int n) restrict(amp) {
  return n > 0 ? countDown(n - 1) + 1 : 0; // error: is recursive, which a kernel's functions cannot be [C3559]
}

void recurse(array_view<int> view) {
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) {
    view[i] = countDown(i[0]); // note: reached through this call of 'countDown(int)'
  });
}

void useTooMuchMemory(array_view<int> view) {
  parallel_for_each(view.extent.tile<4>(), [=](tiled_index<4> t) restrict(amp) { // error: take 32772 bytes, and the limit is 32768 [C3565]
    tile_static int shared[8193];
    view[t.global] = shared[view[t.global]];
  });
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { // error: take 800000 bytes a thread, and the limit is 524288 [C3583]
    int local[200000];
    view[i] = local[view[i]];
  });
}

void writeToConstants(array_view<int> view, array_view<const int> readOnly, int captured) {
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) {
    const_cast<int&>(captured) = i[0]; // error: this writes to a captured value
  });
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) {
    const_cast<int&>(readOnly[i]) = 1; // error: or a read-only view
  });
}

template <int N> void twice(int& x) restrict(amp) { twice<N - 1>(x); twice<N - 1>(x); }
template <> void twice<0>(int& x) restrict(amp) { x = x * x + 1; }
const int kHuge[5 << 20] = {1};

void beTooLarge(array_view<int> view) {
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { // error: would have more than 4000000 instructions [C3566]
    twice<24>(view[i]);
  });
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) {
    view[i] = kHuge[view[i]]; // error: 'kHuge' has 20971520 bytes, too many for a kernel [C3583]
  });
}

void useWhatNoDeviceHas(array_view<int> view) {
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { // note: in the kernel defined here
    view[i] = static_cast<int>(__builtin_readsteadycounter()); // error: a kernel cannot use
  });
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) {
    *static_cast<int*>(__builtin_alloca(view[i])) = 1; // error: an array whose length is not a constant [C3581]
  });
}
