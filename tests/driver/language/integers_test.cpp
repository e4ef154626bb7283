// --reamp-all-integers: 8-, 16- and 64-bit integers in kernels and containers.
#include "kernels/kernel_checks.h"

#include <cstdint>

using namespace concurrency;

namespace {

struct Rgb {
  uint8_t r, g, b;
  bool operator==(const Rgb& other) const { return r == other.r && g == other.g && b == other.b; }
};

template <class T>
std::vector<T> randomValues(int count, unsigned seed) {
  const Words words = randomWords(count * static_cast<int>(sizeof(T)), seed);
  std::vector<T> values(count);
  std::memcpy(static_cast<void*>(values.data()), words.data(), count * sizeof(T));
  return values;
}

Rgb shade(Rgb pixel, signed char offset, short gain) restrict(cpu, amp) {
  return {static_cast<uint8_t>(pixel.b + offset), static_cast<uint8_t>(pixel.r * gain >> 8), pixel.g};
}

long long combine(uint8_t byte, short half, long long wide) restrict(cpu, amp) {
  const bool signs[] = {half < 0, wide < 0, static_cast<signed char>(byte) < 0};
  return (wide >> (byte & 63)) / 0x100000001LL + half * static_cast<signed char>(byte) + signs[byte % 3];
}

} // namespace

// Neighbouring threads write to one word, and the section begins and ends inside words.
TEST(AllIntegers, ThreeBytePixelsInASection) {
  const int height = 11, width = 19;
  const std::vector<Rgb> before = randomValues<Rgb>(height * width, 1);
  std::vector<Rgb> pixels = before;
  const array_view<Rgb, 2> inner =
      array_view<Rgb, 2>(height, width, pixels).section(1, 2, height - 2, width - 5);
  const signed char offset = -77;
  const short gain = 300;
  parallel_for_each(
      inner.extent, [=](index<2> i) restrict(amp) { inner[i] = shade(inner[i], offset, gain); });
  inner.synchronize();
  expectEach(pixels, [&](int i) {
    const int row = i / width, column = i % width;
    const bool isInside = row >= 1 && row < height - 1 && column >= 2 && column < width - 3;
    return isInside ? shade(before[i], offset, gain) : before[i];
  });
}

TEST(AllIntegers, EachWidthInContainersAndTileMemory) {
  const int count = 7 * 9;
  const auto bytes = randomValues<uint8_t>(count, 2);
  const auto halves = randomValues<short>(count, 3);
  const auto wides = randomValues<long long>(count, 4);
  const array_view<const uint8_t> byteView(bytes);
  array<short> halfArray(count, halves.begin());
  array<long long> wideArray(count, wides.begin());
  parallel_for_each(
      byteView.extent.tile<7>(), [ =, &halfArray, &wideArray ](tiled_index<7> t) restrict(amp) {
        tile_static uint8_t shared[7];
        shared[6 - t.local[0]] = byteView[t.global];
        t.barrier.wait();
        wideArray[t.global] = combine(shared[t.local[0]], halfArray[t.global], wideArray[t.global]);
        halfArray[t.global] ^= shared[t.local[0]] << 8;
      });
  const auto mirrored = [&](int i) { return bytes[i / 7 * 7 + 6 - i % 7]; };
  expectEach(contents(wideArray), [&](int i) { return combine(mirrored(i), halves[i], wides[i]); });
  expectEach(contents(halfArray), [&](int i) { return static_cast<short>(halves[i] ^ mirrored(i) << 8); });
}
