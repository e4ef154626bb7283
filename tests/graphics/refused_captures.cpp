// As refused.cpp, for the rules that are checked only in a file without other errors.
#include <amp_graphics.h>

using namespace concurrency;
using namespace concurrency::graphics;

void launch(texture<int, 1>& line, texture_view<int, 1> view) {
  parallel_for_each(line.extent, [=](index<1> i) restrict(amp) { view.set(i, line[i]); }); // refused: C3597
  parallel_for_each(line.extent, [&](index<1> i) restrict(amp) { view.set(i, line[i]); }); // refused: C3590
}
