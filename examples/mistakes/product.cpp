// A tiled matrix product with a bug that docs/debugging.md hunts down.
#include <amp.h>
#include <iostream>
#include <vector>
using namespace concurrency;

int main() {
  const int size = 64, tile = 16;
  std::vector<int> left(size * size), right(size * size, 1), result(size * size);
  for (int i = 0; i < size * size; ++i)
    left[i] = i % size;
  const array_view<const int, 2> a(size, size, left), b(size, size, right);
  const array_view<int, 2> c(size, size, result);
  const tiled_extent<tile, tile> tiles(c.extent);
  parallel_for_each(tiles, [=](tiled_index<tile, tile> t) restrict(amp) {
    tile_static int partA[tile][tile], partB[tile][tile];
    const int row = t.local[0], column = t.local[1];
    int sum = 0;
    for (int start = 0; start < size; start += tile) {
      partA[row][column] = a(t.global[0], start + column);
      partB[row][column] = b(start + row, t.global[1]);
      t.barrier.wait();
      for (int k = 0; k < tile; ++k)
        sum += partA[row][k] * partB[k][column];
    }
    c[t] = sum;
  });
  std::cout << c(size - 1, size - 1) << " should be " << size * (size - 1) / 2 << '\n';
}
