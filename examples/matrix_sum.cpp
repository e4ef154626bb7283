// Adds two matrices of doubles, and shows when data moves.
#include <amp.h>

#include <cstdio>
#include <vector>

using namespace concurrency;

int main() try {
  const int rows = 700;
  const int columns = 900;

  if (!accelerator().supports_limited_double_precision) {
    std::fprintf(stderr, "matrix_sum: the device has no double precision\n");
    return 1;
  }

  std::vector<double> left(rows * columns), right(rows * columns), sum(rows * columns);
  for (int i = 0; i < rows * columns; ++i) {
    left[i] = i;
    right[i] = 1.0 / (i + 1);
  }

  // Const views are never copied back, and discard_data() saves copying the old sum to the device.
  const array_view<const double, 2> a(rows, columns, left);
  const array_view<const double, 2> b(rows, columns, right);
  const array_view<double, 2> c(rows, columns, sum);
  c.discard_data();

  parallel_for_each(c.extent, [=](index<2> i) restrict(amp) { c[i] = a[i] + b[i]; });

  // The vector is read directly below, so the view must first bring it up to date.
  c.synchronize();

  int wrong = 0;
  for (int i = 0; i < rows * columns; ++i)
    wrong += sum[i] != left[i] + right[i];
  std::printf("%d x %d sum, last element %.9f: %s\n", rows, columns, sum.back(), wrong ? "WRONG" : "correct");
  return wrong ? 1 : 0;
} catch (const runtime_exception& error) {
  std::fprintf(stderr, "matrix_sum: %s\n", error.what());
  return 1;
}
