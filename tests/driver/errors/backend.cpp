// clang-format off
#include <amp.h>

using namespace concurrency;

int elsewhere(int) restrict(amp);

void launch(array_view<int> view) {
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) {
    view[i] = elsewhere(1); // error: elsewhere
  });
}
