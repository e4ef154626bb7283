// Draws the Mandelbrot set as text. One restrict(cpu, amp) function serves both the kernel and the check.
#include <amp.h>

#include <cstdio>
#include <vector>

using namespace concurrency;

const int kWidth = 936;
const int kHeight = 744;
const int kLimit = 256;

int stepsToEscape(int row, int column) restrict(cpu, amp) {
  const float real = -2.2f + 3.0f * column / kWidth;
  const float imaginary = -1.2f + 2.4f * row / kHeight;
  float x = 0;
  float y = 0;
  int steps = 0;
  while (steps < kLimit && x * x + y * y <= 4.0f) {
    const float nextX = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = nextX;
    ++steps;
  }
  return steps;
}

int main() try {
  const array_view<int, 2> steps(kHeight, kWidth);
  parallel_for_each(steps.extent, [=](index<2> i) restrict(amp) { steps[i] = stepsToEscape(i[0], i[1]); });

  for (int row = 12; row < kHeight; row += 24) {
    for (int column = 0; column < kWidth; column += 12) {
      const int count = steps(row, column);
      std::putchar(count == kLimit ? '@' : " .:-=+*#"[count < 24 ? count / 3 : 7]);
    }
    std::putchar('\n');
  }

  // A device may fuse a multiplication and an addition, which changes a few points at the set's edge.
  int different = 0;
  for (int row = 0; row < kHeight; ++row)
    for (int column = 0; column < kWidth; ++column)
      different += steps(row, column) != stepsToEscape(row, column);
  const bool correct = different < kWidth * kHeight / 100;
  std::printf("%d x %d points, %d differ from the host by rounding: %s\n", kWidth, kHeight, different,
              correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
} catch (const runtime_exception& error) {
  std::fprintf(stderr, "mandelbrot: %s\n", error.what());
  return 1;
}
