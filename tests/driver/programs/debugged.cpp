#include <amp.h>
#include <numeric>
using namespace concurrency;

int scaled(int value, int factor) restrict(amp) {
  const int product = value * factor; // helper
  return product;
}

int main() {
  std::vector<int> numbers(16);
  std::iota(numbers.begin(), numbers.end(), 0);
  const array_view<const int, 2> input(4, 4, numbers);
  const array_view<int, 2> output(4, 4);
  array<int> offsets(3, numbers.begin() + 7);
  int factor = 10, bias = 5;
  // clang-format off
  parallel_for_each(input.extent.tile<2, 2>(), [=, &offsets](tiled_index<2, 2> t) restrict(amp) { // launch
    tile_static int shared[2][2];
    int own = input[t]; // first
    shared[t.local[0]][t.local[1]] = own;
    t.barrier.wait(); // barrier
    const int mirrored = shared[t.local[1]][t.local[0]]; // after
    const auto row = input[t.global[0]];
    own = scaled(mirrored, factor); // call
    output[t] = own + bias + offsets[1] + row[0];
  });
  // clang-format on
  const int expected = 53; // end
  const bool isRight = output(0, 1) == expected;
  return isRight ? 0 : 1; // return
}
