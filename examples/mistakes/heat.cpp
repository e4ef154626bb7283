// A heat solver that is right but slow, as docs/profiling.md finds out.
#include <amp.h>
#include <iostream>
#include <vector>
using namespace concurrency;

void spread(const array_view<const float, 2>& before, const array_view<float, 2>& after) {
  parallel_for_each(after.extent, [=](index<2> i) restrict(amp) {
    const int y = i[0], x = i[1];
    const bool isEdge = y == 0 || x == 0 || y == after.extent[0] - 1 || x == after.extent[1] - 1;
    after[i] = isEdge ? before[i] : (before(y - 1, x) + before(y + 1, x) + before(y, x - 1) + before(y, x + 1)) / 4;
  });
}

int main() {
  const int size = 2048;
  std::vector<float> first(size * size), second(size * size);
  std::fill_n(first.begin(), size, 100.0f);
  const array_view<float, 2> plate(size, size, first), scratch(size, size, second);

  int steps = 0;
  for (; plate(5, size / 2) < 50; steps += 2) {
    spread(plate, scratch);
    spread(scratch, plate);
  }
  std::cout << "The probe is warm after " << steps << " steps\n";
}
