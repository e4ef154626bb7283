// norm, unorm and the short vectors, on the host and in kernels, against arithmetic on plain numbers.
#include "support/doubles.h"
#include <amp_short_vectors.h>
#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <limits>
#include <random>
#include <sstream>

using namespace concurrency;
using namespace concurrency::graphics;

namespace {

using Numbers = std::vector<double>;

template <class S>
constexpr bool kIsClamped = std::is_same_v<S, norm> || std::is_same_v<S, unorm>;
template <class S>
using Plain = std::conditional_t<kIsClamped<S>, float, S>;

/// Through the bytes, which also checks the layout.
template <class V>
Numbers numbersOf(const V& vector) {
  std::array<Plain<typename V::value_type>, V::size> parts;
  static_assert(sizeof parts == sizeof vector && alignof(V) == alignof(typename V::value_type));
  static_assert(std::is_trivially_copyable_v<V> && std::is_standard_layout_v<V>);
  std::memcpy(&parts, &vector, sizeof parts);
  return {parts.begin(), parts.end()};
}

TEST(Norms, ClampWhatTheyAreMadeFrom) {
  const float infinity = std::numeric_limits<float>::infinity();
  EXPECT_EQ(
      (Numbers{norm(), norm(0.25f), norm(-0.5), norm(7), norm(-7), norm(7u), norm(-1e300), norm(infinity)}),
      (Numbers{0, 0.25, -0.5, 1, -1, 1, -1, 1}));
  EXPECT_EQ((Numbers{unorm(), unorm(0.25), unorm(-0.5f), unorm(2L), unorm(-infinity), unorm(norm(-0.5f))}),
            (Numbers{0, 0.25, 0, 1, 0, 0}));
  EXPECT_EQ((Numbers{NORM_MIN, NORM_ZERO, NORM_MAX, UNORM_MIN, UNORM_ZERO, UNORM_MAX}),
            (Numbers{-1, 0, 1, 0, 0, 1}));
  static_assert(std::is_convertible_v<unorm, norm> && !std::is_convertible_v<norm, unorm>);
  static_assert(!std::is_convertible_v<float, norm> && !std::is_convertible_v<int, unorm>);
  static_assert(sizeof(norm) == 4 && std::is_trivially_copyable_v<norm>);
}

TEST(Norms, ClampOnlyAmongThemselves) {
  norm n(0.75f);
  const unorm u(0.5f);
  EXPECT_EQ((Numbers{n + n, n + u, u - unorm(1), n + 1, 4.0f * n, -n}), (Numbers{1, 1, 0, 1.75, 3, -0.75}));
  EXPECT_EQ((Numbers{n--, n, --n, ++n, n++, n}), (Numbers{0.75, -0.25, -1, 0, 0, 1}));
  EXPECT_EQ((Numbers{n *= u, n -= NORM_MAX, n /= norm(0.25f), n += u}), (Numbers{0.5, -0.5, -1, -0.5}));
  EXPECT_TRUE(n < u && n <= n && u > n && u >= u && n == n && n != u && u == 0.5f);
  static_assert(std::is_same_v<decltype(-n), norm> && std::is_same_v<decltype(u * u), unorm>);
}

TEST(Vectors, AreMadeFromNumbersAndFromEachOther) {
  const int three = 3;
  EXPECT_EQ(numbersOf(double_3()), (Numbers{0, 0, 0}));
  EXPECT_EQ(numbersOf(float_2{three, 0.5}), (Numbers{3, 0.5}));
  EXPECT_EQ(numbersOf<uint_4>(7), (Numbers{7, 7, 7, 7}));
  EXPECT_EQ(numbersOf(unorm_3(2.0f)), (Numbers{1, 1, 1}));
  EXPECT_EQ(numbersOf(norm_4(unorm(0.5f), NORM_MIN, -3.0f, 2)), (Numbers{0.5, -1, -1, 1}));

  const float_4 mixed(-2.5f, -0.5f, 0.25f, 3.75f);
  EXPECT_EQ(numbersOf(int_4(mixed)), (Numbers{-2, 0, 0, 3}));
  EXPECT_EQ(numbersOf(double_4(norm_4(mixed))), (Numbers{-1, -0.5, 0.25, 1}));
  EXPECT_EQ(numbersOf(norm_3(unorm_3(mixed.wzy))), (Numbers{1, 0.25, 0}));
  EXPECT_EQ(numbersOf(float_2(uint_2(int_2(-1, 2)))), (Numbers{4294967296.0, 2}));

  static_assert(!std::is_convertible_v<int_2, float_2> && !std::is_constructible_v<float_2, float_3>);
  static_assert(!std::is_convertible_v<float, norm_2> && std::is_convertible_v<norm, norm_2>);
  static_assert(std::is_same_v<short_vector<unorm, 3>::type, graphics::direct3d::unorm3>);
  static_assert(std::is_same_v<short_vector<uint, 1>::type, unsigned>);
  static_assert(std::is_same_v<short_vector_traits<double_4>::value_type, double>);
  EXPECT_EQ(short_vector_traits<norm>::size, 1);
  EXPECT_EQ(short_vector_traits<int_3>::size, int_3::size);
}

template <class V>
Numbers numbersOfAny(const V& value) {
  if constexpr (std::is_class_v<V>)
    return numbersOf(value);
  else
    return {static_cast<double>(value)};
}

/// Component i of the vector was 10 + i, and was then given i + 1 of the value (1, 2, 3, 4) through `name`.
void checkSwizzle(const std::string& name, const std::vector<Numbers>& read,
                  const std::vector<Numbers>& written) {
  Numbers selected;
  Numbers changed(written[0].size());
  std::iota(changed.begin(), changed.end(), 10);
  for (char letter : name) {
    const size_t place = std::string("xyzw").find(letter);
    selected.push_back(10 + place);
    changed[place] = selected.size();
  }
  EXPECT_EQ(read, std::vector<Numbers>(3, selected)) << name;
  EXPECT_EQ(written, std::vector<Numbers>(3, changed)) << name;
}

template <class V>
V countingFrom(int first) {
  V vector;
  const int parts[] = {first, first + 1, first + 2, first + 3};
  std::memcpy(static_cast<void*>(&vector), parts, sizeof vector);
  return vector;
}

#define CHECK(name, colours)                                                                                 \
  {                                                                                                          \
    const auto value = countingFrom<decltype(v.get_##name())>(1);                                            \
    auto a = v, b = v, c = v;                                                                                \
    a.name = value;                                                                                          \
    b.colours = value;                                                                                       \
    c.set_##name(value);                                                                                     \
    checkSwizzle(#name, {numbersOfAny(v.name), numbersOfAny(v.colours), numbersOfAny(v.get_##name())},       \
                 {numbersOf(a), numbersOf(b), numbersOf(c)});                                                \
  }

// clang-format off
#define WITH_Y CHECK(x, r) CHECK(y, g) CHECK(xy, rg) CHECK(yx, gr)
#define WITH_Z CHECK(z, b) CHECK(xz, rb) CHECK(zx, br) CHECK(yz, gb) CHECK(zy, bg) \
  CHECK(xyz, rgb) CHECK(xzy, rbg) CHECK(yxz, grb) CHECK(yzx, gbr) CHECK(zxy, brg) CHECK(zyx, bgr)

TEST(Vectors, HaveEverySwizzle) {
  { const auto v = countingFrom<int_2>(10); WITH_Y }
  { const auto v = countingFrom<int_3>(10); WITH_Y WITH_Z }
  const auto v = countingFrom<int_4>(10);
  WITH_Y WITH_Z
  CHECK(w, a) CHECK(xw, ra) CHECK(wx, ar) CHECK(yw, ga) CHECK(wy, ag) CHECK(zw, ba) CHECK(wz, ab)
  CHECK(xyw, rga) CHECK(xwy, rag) CHECK(yxw, gra) CHECK(ywx, gar) CHECK(wxy, arg) CHECK(wyx, agr)
  CHECK(xzw, rba) CHECK(xwz, rab) CHECK(zxw, bra) CHECK(zwx, bar) CHECK(wxz, arb) CHECK(wzx, abr)
  CHECK(yzw, gba) CHECK(ywz, gab) CHECK(zyw, bga) CHECK(zwy, bag) CHECK(wyz, agb) CHECK(wzy, abg)
  CHECK(xyzw, rgba) CHECK(xywz, rgab) CHECK(xzyw, rbga) CHECK(xzwy, rbag) CHECK(xwyz, ragb) CHECK(xwzy, rabg)
  CHECK(yxzw, grba) CHECK(yxwz, grab) CHECK(yzxw, gbra) CHECK(yzwx, gbar) CHECK(ywxz, garb) CHECK(ywzx, gabr)
  CHECK(zxyw, brga) CHECK(zxwy, brag) CHECK(zyxw, bgra) CHECK(zywx, bgar) CHECK(zwxy, barg) CHECK(zwyx, bagr)
  CHECK(wxyz, argb) CHECK(wxzy, arbg) CHECK(wyxz, agrb) CHECK(wyzx, agbr) CHECK(wzxy, abrg) CHECK(wzyx, abgr)
}
// clang-format on

/// In a template, since Clang treats the properties of a dependent type differently.
template <class V>
V juggle(V v) restrict(cpu, amp) {
  v.wzyx = v;
  v.xy += v.ba;
  v.zw++;
  v.x++;
  v.rb *= 2;
  v.yw = -v.wy + 3 * v.xz;
  auto copy = v.zyx;
  copy.z = 0;
  v.ref_a() += copy.yx.y;
  return v;
}

struct Position {
  operator float_2() const { return {1, 2}; }
};

int_2 operator*(const int_2& left, int right) {
  return {left.x * right, -1};
}

TEST(Vectors, WorkAsRealProgramsUseThem) {
  EXPECT_EQ(numbersOf(juggle(float_4(1, 2, 3, 4))), (Numbers{14, 40, 6, 20}));

  norm_4 clamped(-0.5f, 0.5f, -0.5f, 0.5f);
  clamped.xy++;
  --clamped.ab;
  EXPECT_EQ(numbersOf(clamped), (Numbers{0.5, 1, -1, -0.5}));

  float_2 v(1, 2);
  std::swap(v.x, v.g);
  v *= v.x;
  std::ostringstream text;
  text << v.x << ' ' << std::max(v.x, v.y) << ' ' << v.yx.x << ' ' << unorm_2(0.5f).r;
  EXPECT_EQ(text.str(), "4 4 2 0.5");
  EXPECT_EQ(numbersOf(v * norm(0.5f) + Position()), (Numbers{3, 3}));
  EXPECT_EQ(numbersOf(int_2(3, 4) * 2), (Numbers{6, -1}));
  EXPECT_TRUE(v.xy == v && v.yx != v && float_2(3) == 3 && 3 != float_2(3, 4));
  EXPECT_FALSE(float_2(NAN) == float_2(NAN));
  EXPECT_TRUE(std::signbit((-float_2()).y));
}

constexpr int kMostResults = 37;

/// Result number `wanted`, in the order of `expected`. One result a thread keeps the kernel quick to compile.
template <class V>
V applyOperator(int wanted, const V& a, const V& b) restrict(cpu, amp) {
  using S = typename V::value_type;
  V c = a;
#define RESULT(...)                                                                                          \
  if (wanted-- == 0)                                                                                         \
    return __VA_ARGS__;
#define APPLY(op, compound) RESULT(a op b) RESULT(c compound b) RESULT(a.y op b op b.x)
  APPLY(+, +=) APPLY(-, -=) APPLY(*, *=) APPLY(/, /=);
  RESULT(++c)
  RESULT(c--) RESULT((c++, --c)) RESULT(c *= b.y) RESULT(S((a == b) - (a != a) + (a == a.x) / 2.0f));
  if constexpr (std::is_signed_v<S> || std::is_same_v<S, norm>) {
    RESULT(-a);
  }
  if constexpr (std::is_integral_v<S>) {
    APPLY(%, %=) APPLY(^, ^=) APPLY(|, |=) APPLY(&, &=) APPLY(<<, <<=) APPLY(>>, >>=) RESULT(~a);
  }
#undef APPLY
#undef RESULT
  return V();
}

/// The results for component `i`.
template <class S>
Numbers expected(const Numbers& as, const Numbers& bs, size_t i) {
  using P = Plain<S>;
  const auto fit = [](P value) -> P {
    return kIsClamped<S> ? std::clamp<P>(value, std::is_same_v<S, norm> ? -1 : 0, 1) : value;
  };
  const P a = as[i], b = bs[i], ay = as[1], bx = bs[0], by = bs[1];
  Numbers out;
#define APPLY(op)                                                                                            \
  out.insert(out.end(), {1.0 * fit(a op b), 1.0 * fit(a op b), 1.0 * fit(fit(ay op b) op bx)});
  APPLY(+) APPLY(-) APPLY(*) APPLY(/);
  const bool isUniform = as == Numbers(as.size(), as[0]);
  for (P value : {fit(a + 1), a, fit(fit(a + 1) - 1), fit(a * by), fit((as == bs) + isUniform / 2.0f)})
    out.push_back(value);
  if (std::is_signed_v<S> || std::is_same_v<S, norm>)
    out.push_back(-a);
  if constexpr (std::is_integral_v<S>) {
    APPLY(%) APPLY(^) APPLY(|) APPLY(&) APPLY(<<) APPLY(>>);
    out.push_back(~a);
  }
#undef APPLY
  return out;
}

constexpr int kOperandPairs = 50;

template <class V>
struct OperatorCheck {
  using S = typename V::value_type;

  array_view<V, 2> operands{kOperandPairs, 2};
  array_view<V, 2> results{kOperandPairs, kMostResults};

  /// The second operand suits a division and a shift. Some pairs differ in one component, or in none.
  OperatorCheck() {
    std::mt19937 random(V::size);
    const double step = std::is_integral_v<S> ? 1 : 0.125;
    for (int pair = 0; pair < kOperandPairs; ++pair) {
      S a[V::size], b[V::size];
      for (int i = 0; i < V::size; ++i) {
        b[i] = S(step * (pair == 0 ? 3 : 1 + random() % 7));
        const int lowest = std::is_same_v<S, uint> ? 0 : -10;
        a[i] = pair < 6 && i + 1 != pair ? b[i] : S(step * (lowest + static_cast<int>(random() % 21)));
      }
      std::memcpy(static_cast<void*>(&operands(pair, 0)), a, sizeof a);
      std::memcpy(static_cast<void*>(&operands(pair, 1)), b, sizeof b);
    }
  }

  void apply(index<2> i) const restrict(cpu, amp) {
    const V a = operands(i[0], 0);
    const V b = operands(i[0], 1);
    results[i] = applyOperator(i[1], a, b);
  }

  void verify() const {
    for (int pair = 0; pair < kOperandPairs; ++pair) {
      for (int i = 0; i < V::size; ++i) {
        const Numbers wanted = expected<S>(numbersOf(operands(pair, 0)), numbersOf(operands(pair, 1)), i);
        for (size_t k = 0; k < wanted.size(); ++k)
          ASSERT_NEAR(
              numbersOf(results(pair, k))[i], wanted[k],
              std::is_integral_v<S> ? 0 : 8 * std::numeric_limits<Plain<S>>::epsilon() * std::abs(wanted[k]))
              << __PRETTY_FUNCTION__ << ": pair " << pair << ", result " << k << ", component " << i;
      }
    }
  }
};

template <class... Vectors>
struct OperatorChecks : OperatorCheck<Vectors>... {
  void operator()(index<2> i) const restrict(cpu, amp) { (OperatorCheck<Vectors>::apply(i), ...); }
  void verify() const { (OperatorCheck<Vectors>::verify(), ...); }
};

// Between them, this test and the next have each scalar type, and each length with integers and with floats.
TEST(Vectors, ComputeByComponentOnTheHost) {
  const OperatorChecks<int_4, uint_3, float_2, norm_3, unorm_4> checks;
  for (int pair = 0; pair < kOperandPairs; ++pair)
    for (int result = 0; result < kMostResults; ++result)
      checks(index<2>(pair, result));
  checks.verify();
}

TEST(Vectors, ComputeByComponentInKernels) {
  SKIP_WITHOUT_DOUBLES();
  const OperatorChecks<int_2, float_3, double_2, norm_2> checks;
  parallel_for_each(extent<2>(kOperandPairs, kMostResults), checks);
  checks.verify();
}

struct Particle {
  float_3 position;
  uint_4 sums;
  float_4 colour;
};

union Punned {
  Punned() restrict(cpu, amp) : vector() {}
  float_2 vector;
  float parts[2];
};

const float_2 kCorners[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};

TEST(Vectors, LiveInEveryKindOfMemory) {
  constexpr int kCount = 16;
  std::mt19937 random(1);
  std::vector<uint_3> words;
  for (int i = 0; i < kCount; ++i)
    words.emplace_back(random() & ~(0xFFu << i % 4 * 8), random(), random());
  const array_view<const uint_3> wordView(words);
  const array_view<Particle> particles(kCount);
  std::vector<int_2> total(1);
  const array_view<int_2> totalView(total);
  const float_3 shift(100, 200, 300);

  parallel_for_each(
      particles.extent.tile<kCount>(), [=](tiled_index<kCount> t) restrict(amp) {
        const int i = t.local[0];
        tile_static float_3 shared[kCount];
        Punned punned;
        punned.vector = kCorners[i % 4];
        shared[i].zx = float_2(i, punned.parts[i & 1]);
        shared[i].g = -i;
        t.barrier.wait();
        particles[i].position = shared[kCount - 1 - i] + shift;
        particles[i].sums = graphics::direct3d::msad4(wordView[i].x, wordView[i].yz, uint_4(1, 2, 3, i));
        particles[i].colour = juggle(float_4(1, 2, 3, 4)) * i;
        atomic_fetch_add(&totalView[0].ref_g(), i);
      });

  EXPECT_EQ(numbersOf(totalView[0]), (Numbers{0, 120}));
  for (int i = 0; i < kCount; ++i) {
    const int other = kCount - 1 - i;
    EXPECT_EQ(numbersOf(particles[i].position),
              (Numbers{100.0 + (other % 4 == 3), 200.0 - other, 300.0 + other}));
    EXPECT_EQ(numbersOf(particles[i].colour), (Numbers{14.0 * i, 40.0 * i, 6.0 * i, 20.0 * i}));
    unsigned char bytes[12];
    std::memcpy(bytes, &words[i], sizeof bytes);
    Numbers sums{1, 2, 3, 1.0 * i};
    for (int k = 0; k < 4; ++k)
      for (int b = 0; b < 4; ++b)
        sums[k] += bytes[b] == 0 ? 0 : std::abs(bytes[b] - bytes[4 + k + b]);
    EXPECT_EQ(numbersOf(particles[i].sums), sums);
  }
}

} // namespace
