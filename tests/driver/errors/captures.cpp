// clang-format off
#include <amp.h>

#include <vector>

using namespace concurrency;

struct Functor {                       // error: 'Functor' cannot be a kernel: in the member 'data' of 'Functor', 'int *' is a pointer [C3576]
  int* data;
  void operator()(index<1>) const restrict(amp) {}
};
struct Linked {
  Linked* next;
};

struct Solver {
  int step;
  void run(array_view<int> view, array<int>& owned, int* raw, accelerator device, Linked list) {
    std::vector<int> weights;          // note: wrap its elements in an array_view
    int count = 0;
    char letter = 0;
    extent<1> e = view.extent;
    parallel_for_each(e, [=](index<1> i) restrict(amp) { view[i] = step; });     // error: cannot capture 'this' [C3590]
    parallel_for_each(e, [&](index<1> i) restrict(amp) { owned[i] = count; });   // error: 'count' is captured by reference
    parallel_for_each(e, [&](index<1> i) restrict(amp) { view[i] = 0; });        // error: 'view' is captured by reference
    parallel_for_each(e, [=](index<1> i) restrict(amp) { view[i] = owned[i]; }); // error: as in [=, &owned] [C3597]
    parallel_for_each(e, [=](index<1> i) restrict(amp) { raw[i[0]] = 0; });      // error: cannot capture 'raw': 'int *' is a pointer [C3596]
    parallel_for_each(e, [weights](index<1>) restrict(amp) {});                  // error: 'std::vector<int>' holds data that only the host can use [C3596]
    parallel_for_each(e, [device](index<1>) restrict(amp) {});                   // error: cannot capture 'device'
    parallel_for_each(e, [letter](index<1>) restrict(amp) {});                   // error: cannot capture 'letter'
    parallel_for_each(e, [list](index<1>) restrict(amp) {});                     // error: the member 'next' of 'Linked'
    parallel_for_each(e, Functor{raw});
    parallel_for_each(e.tile<2>(), [=](tiled_index<2>) restrict(amp) {
      tile_static array_view<int> inner;                                         // error: is a container [C3584]
    });
  }
};
