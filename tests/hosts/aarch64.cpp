// What differs on AArch64, in a file with kernels, whose two passes must both take the host's view of it.
#include <amp.h>

#include <arm_neon.h>
#include <cstdarg>
#include <cstdio>
#include <limits>
#include <vector>

static_assert(!std::numeric_limits<char>::is_signed && !std::numeric_limits<wchar_t>::is_signed, "");
static_assert(sizeof(long double) == 16 && std::numeric_limits<long double>::digits == 113, "");

constexpr int kHighChar = '\xff';
constexpr int kHasWideMantissa = 1.0L + 0x1p-100L > 1.0L;

int sumOfLanes(int count, ...) {
  va_list extras;
  va_start(extras, count);
  int32x4_t lanes = vdupq_n_s32(va_arg(extras, int));
  va_end(extras);
  asm("add %0.4s, %0.4s, %0.4s" : "+w"(lanes));
  return vaddvq_s32(lanes) + vgetq_lane_s32(lanes, 1);
}

int main() {
  std::vector<float> numbers(1000);
  for (size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = static_cast<float>(i);
  const concurrency::array_view<const float> input(numbers);
  const concurrency::array_view<int> quarters(1000), constants(2);
  concurrency::parallel_for_each(
      quarters.extent, [=](concurrency::index<1> i) restrict(amp) {
        quarters[i] = static_cast<int>(input[i] * input[i] / 4);
        if (i[0] < 2)
          constants[i] = i[0] == 0 ? kHighChar : kHasWideMantissa;
      });
  std::printf("%d %d %d %d\n", quarters[999], constants[0], constants[1], sumOfLanes(1, 3));
}
