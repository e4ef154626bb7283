// Kernels read and write texels: in every format, at every rank and level, and through every kind of view.
#include "graphics_test.h"
#include "support/doubles.h"

namespace {

// Odd sides, so that rows begin inside words. Four components have every 16-bit code.
const extent<2> kPlane(127, 131);

double halfValue(unsigned code) {
  const int exponent = code >> 10 & 31;
  const int fraction = code & 1023;
  const double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return code >> 15 ? -size : size;
}

double nearestHalf(double value) {
  if (!std::isfinite(value) || value == 0)
    return value;
  const double step = std::ldexp(1, std::max(std::ilogb(value), -14) - 10);
  const double rounded = std::nearbyint(value / step) * step;
  return std::abs(rounded) > 65504 ? std::copysign(INFINITY, value) : rounded;
}

template <class To, class From>
To bitCast(From from) {
  return __builtin_bit_cast(To, from);
}

bool isSame(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

/// Direct3D's rules for the scalar type S, in plain arithmetic.
template <class S>
struct Format {
  static constexpr bool kIsSigned = std::is_same_v<S, int> || std::is_same_v<S, norm>;
  unsigned bits;

  double highest() const { return (uint64_t{1} << (bits - kIsSigned)) - 1; }

  double valueOf(uint64_t code) const {
    if constexpr (std::is_same_v<S, double>)
      return bitCast<double>(code);
    if constexpr (std::is_same_v<S, float>)
      return bits == 16 ? halfValue(code) : bitCast<float>(static_cast<uint32_t>(code));
    const double number = code > highest() ? code - 2 * (highest() + 1) : code;
    return std::is_integral_v<S> ? number : static_cast<float>(std::max(number / highest(), -1.0));
  }

  bool isRightCode(uint64_t code, double value) const {
    if constexpr (std::is_floating_point_v<S>)
      return isSame(valueOf(code), bits == 16 ? nearestHalf(value) : value);
    if constexpr (std::is_integral_v<S>)
      return valueOf(code) == std::clamp(value, kIsSigned ? -highest() - 1 : 0, highest());
    // The scaling rounds to a float before the result is rounded to a code.
    const double steps = code > highest() ? code - 2 * (highest() + 1) : code;
    return std::abs(steps - value * highest()) <= 0.5 + highest() / (1 << 23) && steps >= -highest();
  }

  /// In turn: a value that the format holds, one at or beside the middle between two such, and any.
  S valueToWrite(unsigned turn, uint64_t random) const {
    const uint64_t code = bits == 64 ? random : turn / 3 * 40503u & ((uint64_t{1} << bits) - 1);
    if (turn % 3 == 0)
      return S(valueOf(code));
    if constexpr (std::is_integral_v<S>) {
      return static_cast<S>(random) >> (random >> 32) % 32;
    } else if constexpr (std::is_same_v<S, double>) {
      return valueOf(code);
    } else {
      if (turn % 3 == 2)
        return S(bitCast<float>(static_cast<uint32_t>(random)));
      // The limit between the highest half and infinity counts as such a middle.
      const float middle = random % 64 == 0 ? 65520 : (valueOf(code) + valueOf(code ^ 1 ^ (random & 2))) / 2;
      return S(bitCast<float>(static_cast<uint32_t>(bitCast<uint32_t>(middle) + (random >> 8) % 3 - 1)));
    }
  }
};

/// Reads `codes` as texels, and writes `values` as texels.
template <class S, int Count>
struct FormatCheck {
  using T = typename short_vector<S, Count>::type;

  Format<S> format;
  texture_view<const T, 2> codes;
  array_view<T, 2> read{kPlane};
  array_view<T, 2> values{kPlane};
  texture_view<T, 2> written;

  explicit FormatCheck(unsigned bits)
      : format{Count == 3 ? 32 : bits}, codes(makeCodes(format.bits)), written(makeTarget(format.bits)) {
    std::mt19937_64 random(Count);
    S* scalars = reinterpret_cast<S*>(&values(0, 0));
    for (unsigned i = 0; i < kPlane.size() * Count; ++i)
      scalars[i] = format.valueToWrite(i, random());
  }

  static uint64_t codeAt(unsigned i, unsigned bits) {
    return (bits <= 16 ? i * 251 : i * 0x9E3779B97F4A7C15) & ~uint64_t{0} >> (64 - bits);
  }

  static texture<T, 2> makeCodes(unsigned bits) {
    std::vector<char> bytes(kPlane.size() * Count * bits / 8);
    for (unsigned i = 0; i < kPlane.size() * Count; ++i) {
      const uint64_t code = codeAt(i, bits);
      std::memcpy(&bytes[i * bits / 8], &code, bits / 8);
    }
    return texture<T, 2>(kPlane, bytes.data(), bytesIn(bytes), bits);
  }

  /// Full of other bits, which a write must replace.
  static texture_view<T, 2> makeTarget(unsigned bits) {
    const std::vector<char> bytes(kPlane.size() * Count * bits / 8, 0x5A);
    texture<T, 2> target(kPlane, bytes.data(), bytesIn(bytes), bits);
    return target;
  }

  void apply(index<2> point) const restrict(amp) {
    read[point] = codes[point];
    written.set(point, values[point]);
  }

  void verify() const {
    std::vector<char> bytes(written.data_length);
    copy(written, bytes.data(), bytesIn(bytes));
    const S* seen = reinterpret_cast<S*>(&read(0, 0));
    const S* given = reinterpret_cast<S*>(&values(0, 0));
    for (unsigned i = 0; i < kPlane.size() * Count; ++i) {
      uint64_t code = 0;
      std::memcpy(&code, &bytes[i * format.bits / 8], format.bits / 8);
      if (!isSame(seen[i], format.valueOf(codeAt(i, format.bits))))
        FAIL() << Count << " x " << format.bits << ": " << codeAt(i, format.bits) << " was read as "
               << seen[i];
      if (!format.isRightCode(code, given[i]))
        FAIL() << Count << " x " << format.bits << ": " << given[i] << " was written as " << code;
    }
  }
};

template <class S, int... Counts>
struct FormatChecks : FormatCheck<S, Counts>... {
  explicit FormatChecks(unsigned bits) : FormatCheck<S, Counts>(bits)... {}
  void operator()(index<2> point) const restrict(amp) { (FormatCheck<S, Counts>::apply(point), ...); }

  static void run(std::initializer_list<unsigned> widths) {
    for (unsigned bits : widths) {
      const FormatChecks checks(bits);
      parallel_for_each(kPlane, checks);
      (checks.FormatCheck<S, Counts>::verify(), ...);
    }
  }
};

TEST(Formats, OfIntSignExtendAndClamp) {
  FormatChecks<int, 1, 2, 3, 4>::run({8, 16, 32});
}

TEST(Formats, OfUintClamp) {
  FormatChecks<uint, 1, 2, 4>::run({8, 16, 32});
}

TEST(Formats, OfFloatRoundToTheNearestHalf) {
  FormatChecks<float, 1, 2, 3, 4>::run({16, 32});
}

TEST(Formats, OfNormScaleAndRound) {
  FormatChecks<norm, 1, 2, 4>::run({8, 16});
}

TEST(Formats, OfUnormScaleAndRound) {
  FormatChecks<unorm, 1, 2, 4>::run({8, 16});
}

TEST(Formats, OfDoubleKeepEveryBit) {
  SKIP_WITHOUT_DOUBLES();
  FormatChecks<double, 1, 2>::run({64});
}

struct Sources {
  const texture<int, 1>& line;
  const texture<int, 1>& bytes;
  texture<int_2, 2>& plane;
  texture_view<const int, 3> levels;
};

TEST(Texels, AreFoundAtEveryRankAndLevel) {
  const Ints numbers = countFrom(1, 5 * 7 * 9);
  const texture<int, 1> line(9, numbers.begin(), numbers.begin() + 9);
  texture<int_2, 2> plane(7, 9, numbers.data(), bytesIn(numbers), 32u);
  texture<int, 3> box(extent<3>(5, 14, 19), 16, 0);
  for (unsigned level = 1; level < box.mipmap_levels; ++level) {
    std::vector<short> codes(box.get_mipmap_extent(level).size());
    std::iota(codes.begin(), codes.end(), 1000 * level);
    copy(codes.data(), bytesIn(codes), texture_view<int, 3>(box, level));
  }
  const texture<int, 1> bytes(2, "\x05\xFF", 2, 8);
  const Sources from{line, bytes, plane,
                     texture_view<const int, 3>(texture_view<const int, 3>(box, 1, 4), 0, 3)};

  // The domain reaches one step beyond each side, where reads give 0.
  constexpr int kReads = 12;
  const extent<3> domain(4, 9, 11);
  const array_view<int, 2> seen(domain.size(), kReads);
  parallel_for_each(
      domain, [=](index<3> thread) restrict(amp) {
        const index<3> point = thread - 1;
        const int z = point[0], y = point[1], x = point[2];
        const texture_view<const int_2, 2> madeHere(from.plane);
        texture_view<const int, 3> assigned = from.levels;
        assigned = from.levels;
        const int reads[kReads] = {
            from.line[x] + from.line(x) + from.line.get(index<1>(x)),
            (y & 1 ? from.bytes : from.line)[x & 1],
            from.plane(y, x).x,
            madeHere(index<2>(y, x)).y,
            from.levels(z, y, x),
            assigned.get(point, 1),
            from.levels.get(point, 2),
            from.levels.get(point, 3),
            from.levels.get(index<3>(), x & 3),
            from.plane.extent[0] * 100 + from.line.extent[0],
            static_cast<int>(from.levels.mipmap_levels * 100 + from.line.mipmap_levels),
            static_cast<int>(from.levels.get_mipmap_extent(y & 1).size())};
        for (int i = 0; i < kReads; ++i)
          seen((thread[0] * 9 + thread[1]) * 11 + thread[2], i) = reads[i];
      });

  int row = 0;
  for (int z = -1; z < 3; ++z) {
    for (int y = -1; y < 8; ++y) {
      for (int x = -1; x < 10; ++x, ++row) {
        const auto at = [&](int first, int depth, int height, int width) {
          const bool inside = z >= 0 && z < depth && y >= 0 && y < height && x >= 0 && x < width;
          return inside ? first + (z * height + y) * width + x : 0;
        };
        const bool inLine = x >= 0 && x < 9;
        const bool inPlane = inLine && y >= 0 && y < 7;
        ASSERT_EQ(Ints(&seen(row, 0), &seen(row, 0) + kReads),
                  (Ints{inLine * 3 * (x + 1), y & 1 ? 5 - 6 * (x & 1) : 1 + (x & 1),
                        inPlane * (2 * (y * 9 + x) + 1), inPlane * (2 * (y * 9 + x) + 2), at(1000, 2, 7, 9),
                        at(2000, 1, 3, 4), at(3000, 1, 1, 2), 0, ((x & 3) + 1) % 4 * 1000, 709, 301,
                        y & 1 ? 12 : 126}))
            << z << ", " << y << ", " << x;
      }
    }
  }
}

/// The domain is wider than each texture, and those writes must not spill into the next row or level.
void writeEveryWay(const accelerator_view& target, texture<int, 2>& direct, texture<uint, 2>& viaLocalView,
                   const texture_view<int, 2>& updated, const writeonly_texture_view<int, 2>& writeOnly,
                   const texture_view<const int, 2>& finer) {
  parallel_for_each(
      target, extent<2>(4, 5), [ =, &direct, &viaLocalView ](index<2> i) restrict(amp) {
        const int number = 10 * i[0] + i[1];
        direct.set(i, number);
        writeonly_texture_view<uint, 2>(viaLocalView).set(i, number + 1);
        updated.set(i, updated[i] + number);
        writeOnly.set(i, finer[i * 2]);
      });
}

class Writes : public testing::Test {
protected:
  const extent<2> size{2, 3};
  const Ints numbers = countFrom(100, 24);
  const accelerator_view home = accelerator().create_view();
  texture<int, 2> direct{size, home};
  texture<uint, 2> narrow{size, 8, home};
  texture<int, 2> chain{extent<2>(4, 6), 32, 0, home};
  texture<int, 2> target{size, home};

  void SetUp() override {
    for (unsigned level = 0; level < 3; ++level)
      copy(numbers.data(), bytesIn(numbers), texture_view<int, 2>(chain, level));
  }

  void launchOn(const accelerator_view& view) {
    writeEveryWay(view, direct, narrow, {chain, 1}, target, {chain, 0, 1});
  }
};

TEST_F(Writes, StayInsideTheirLevel) {
  launchOn(accelerator::get_auto_selection_view());
  EXPECT_EQ(contentsOf(direct), (Ints{0, 1, 2, 10, 11, 12}));
  std::vector<char> bytes(6);
  copy(narrow, bytes.data(), 6);
  EXPECT_EQ(bytes, (std::vector<char>{1, 2, 3, 11, 12, 13}));
  EXPECT_EQ(contentsOf(texture_view<int, 2>(chain, 0)), numbers);
  EXPECT_EQ(contentsOf(texture_view<int, 2>(chain, 1)), (Ints{100, 102, 104, 113, 115, 117}));
  EXPECT_EQ(contentsOf(texture_view<int, 2>(chain, 2)), Ints{100});
  EXPECT_EQ(contentsOf(target), (Ints{100, 102, 104, 112, 114, 116}));
}

TEST_F(Writes, Need32BitsForSetAndForReadingToo) {
  texture<int, 2> shorts(size, 16, home);
  EXPECT_REFUSED(unsupported_feature, "captures 'direct', but texture::set",
                 writeEveryWay(home, shorts, narrow, direct, target, chain));
  EXPECT_REFUSED(unsupported_feature, "captures 'updated'",
                 writeEveryWay(home, direct, narrow, shorts, target, chain));

  // Two views of one narrow texture are fine, which is how a program fills its levels.
  const std::vector<short> codes(numbers.begin(), numbers.end());
  texture<int, 2> both(extent<2>(4, 6), 16, 2, home);
  copy(codes.data(), bytesIn(codes), texture_view<int, 2>(both, 1));
  copy(numbers.data(), bytesIn(numbers), target);
  writeEveryWay(home, direct, narrow, target, both, {both, 1, 1});
  std::vector<short> row(2);
  copy(both, index<2>(), extent<2>(1, 2), row.data(), bytesIn(row));
  EXPECT_EQ(row, (std::vector<short>{100, 102}));
}

TEST_F(Writes, AreNotTakenForReadsBesideAChosenView) {
  texture<int, 1> shorts(4, 16u, home);
  const texture_view<int, 1> written(shorts);
  const Ints low = countFrom(0, 4), high = countFrom(10, 4);
  const array_view<const int> even(low), odd(high);
  parallel_for_each(
      home, shorts.extent, [=](index<1> i) restrict(amp) { written.set(i, (i[0] % 2 ? odd : even)[i]); });
  std::vector<short> texels(4);
  copy(shorts, texels.data(), bytesIn(texels));
  EXPECT_EQ(texels, (std::vector<short>{0, 11, 2, 13}));
}

TEST_F(Writes, HappenOnlyWhereTheTextureLives) {
  EXPECT_REFUSED(runtime_exception, "the texture 'direct', which lives on another",
                 launchOn(accelerator().default_view));
  target = texture<int, 2>(size);
  EXPECT_REFUSED(runtime_exception, "the texture 'writeOnly', which lives on another", launchOn(home));
  target = texture<int, 2>(size, home);
  direct = texture<int, 2>(size, cpuView(), home);
  EXPECT_REFUSED(runtime_exception, "the texture 'direct', which lives on another", launchOn(home));
}

} // namespace
