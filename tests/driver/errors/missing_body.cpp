// clang-format off
#include <amp.h>

using namespace concurrency;

int elsewhere(int) restrict(amp);

int main() {
  array_view<int> view(1);
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) {
    view[i] = elsewhere(1); // error: 'elsewhere(int)', which has no restrict(amp) body in any linked file [C3560] // note: link the object
  });
}
