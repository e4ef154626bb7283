// Multiplies two matrices of any size. Each tile stages blocks of both in tile_static memory, so that an
// element fetched once serves sixteen threads.
#include <amp.h>

#include <cstdio>
#include <vector>

using namespace concurrency;

const int kTile = 16;

float elementOrZero(const array_view<const float, 2>& matrix, int row, int column) restrict(amp) {
  return matrix.extent.contains(index<2>(row, column)) ? matrix(row, column) : 0.0f;
}

void multiply(array_view<const float, 2> a, array_view<const float, 2> b, array_view<float, 2> product) {
  const int inner = a.extent[1];

  product.discard_data();
  parallel_for_each(
      product.extent.tile<kTile, kTile>().pad(), [=](tiled_index<kTile, kTile> t) restrict(amp) {
        tile_static float blockOfA[kTile][kTile];
        tile_static float blockOfB[kTile][kTile];
        const int row = t.local[0];
        const int column = t.local[1];

        float sum = 0;
        for (int start = 0; start < inner; start += kTile) {
          blockOfA[row][column] = elementOrZero(a, t.global[0], start + column);
          blockOfB[row][column] = elementOrZero(b, start + row, t.global[1]);
          t.barrier.wait();
          for (int k = 0; k < kTile; ++k)
            sum += blockOfA[row][k] * blockOfB[k][column];
          t.barrier.wait();
        }
        if (product.extent.contains(t.global))
          product[t.global] = sum;
      });
  product.synchronize();
}

int main() try {
  const int rows = 300;
  const int inner = 200;
  const int columns = 250;

  // Small whole numbers keep every sum exact.
  std::vector<float> a(rows * inner), b(inner * columns), product(rows * columns);
  for (int i = 0; i < rows * inner; ++i)
    a[i] = static_cast<float>(i % 7 - 2);
  for (int i = 0; i < inner * columns; ++i)
    b[i] = static_cast<float>(i % 11 - 4);

  multiply(array_view<const float, 2>(rows, inner, a), array_view<const float, 2>(inner, columns, b),
           array_view<float, 2>(rows, columns, product));

  int wrong = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      float sum = 0;
      for (int k = 0; k < inner; ++k)
        sum += a[row * inner + k] * b[k * columns + column];
      wrong += product[row * columns + column] != sum;
    }
  }
  std::printf("%d x %d by %d x %d product, last element %g: %s\n", rows, inner, inner, columns,
              product.back(), wrong ? "WRONG" : "correct");
  return wrong ? 1 : 0;
} catch (const runtime_exception& error) {
  std::fprintf(stderr, "matrix_product: %s\n", error.what());
  return 1;
}
