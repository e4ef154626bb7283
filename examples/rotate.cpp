// Turns and enlarges a tiny 8-bit picture by sampling it as a texture, and draws the result as text.
#include <amp_graphics.h>

#include <cmath>
#include <cstdio>

using namespace concurrency;
using namespace concurrency::graphics;

const int kSide = 2;
const unsigned char kPicture[kSide][kSide] = {{255, 0}, {0, 255}};
const int kWidth = 72;
const int kHeight = 24;

// Where a character lies in the picture, whose corners are (0, 0) and (1, 1).
float_2 sourceOf(int row, int column) restrict(cpu, amp) {
  const float_2 point = float_2(column, 2 * row) / 32;
  return 0.8f * point + float_2(0.6f, -0.6f) * point.yx;
}

// How much of the second texel a linear filter takes on one axis, when the picture repeats.
float shareOfSecond(float coordinate) {
  const float texels = coordinate * kSide - 0.5f;
  return std::fabs(texels - 2 * std::round(texels / 2));
}

int main() try {
  const texture<unorm, 2> picture(kSide, kSide, kPicture, sizeof kPicture, 8U);
  const texture_view<const unorm, 2> view(picture);
  const sampler repeating(filter_linear, address_wrap);
  const array_view<float, 2> result(kHeight, kWidth);
  parallel_for_each(
      result.extent, [=](index<2> i) restrict(amp) {
        result[i] = view.sample(repeating, sourceOf(i[0], i[1]));
      });

  int wrong = 0;
  for (int row = 0; row < kHeight; ++row) {
    for (int column = 0; column < kWidth; ++column) {
      const float x = shareOfSecond(sourceOf(row, column).x);
      const float y = shareOfSecond(sourceOf(row, column).y);
      wrong += !(std::fabs(result(row, column) - (x * y + (1 - x) * (1 - y))) < 1e-4f);
      std::putchar(" .:-=+*#%@"[std::lround(9 * result(row, column))]);
    }
    std::putchar('\n');
  }
  std::printf("%d x %d samples, %d differ from the host: %s\n", kWidth, kHeight, wrong,
              wrong == 0 ? "correct" : "WRONG");
  return wrong == 0 ? 0 : 1;
} catch (const runtime_exception& error) {
  std::fprintf(stderr, "rotate: %s\n", error.what());
  return 1;
}
