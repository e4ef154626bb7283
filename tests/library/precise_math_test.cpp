// precise_math against the host's libm in long double, within the specification's bounds.
#include "math_check.h"

#include <set>

namespace {

namespace precise = concurrency::precise_math;
using Wide = long double;

// sin(pi * x + quarters * pi / 2), reduced exactly.
Wide sineOfTurns(Wide x, int quarters) {
  if (!std::isfinite(x))
    return NAN;
  const Wide turns = std::fmod(x, 2.0L), nearest = std::nearbyint(2 * turns);
  const Wide angle = (turns - nearest / 2) * 3.14159265358979323846264338327950288L;
  const int quadrant = (static_cast<int>(nearest) + quarters + 8) % 4;
  return (quadrant % 2 == 0 ? std::sin(angle) : std::cos(angle)) * (quadrant < 2 ? 1 : -1);
}

Wide tangentOfTurns(Wide x) {
  const Wide cosine = sineOfTurns(x, 1);
  return cosine == 0 ? sineOfTurns(x, 0) * HUGE_VALL : sineOfTurns(x, 0) / cosine;
}

// The x >= 0 with erf(x) = value and erfc(x) = complement, by halving a range of logarithms.
Wide inverseErrorFunction(Wide value, Wide complement) {
  if (!(complement > 0) || value == 0)
    return value == 0 ? 0 : complement == 0 ? HUGE_VALL : NAN;
  Wide low = 1e-400L, high = 30;
  for (int step = 0; step < 72; ++step) {
    const Wide middle = std::sqrt(low * high);
    (value < 0.5L ? std::erf(middle) < value : std::erfc(middle) > complement) ? low = middle : high = middle;
  }
  return low;
}

Wide erfinvOf(Wide x) {
  return std::copysign(inverseErrorFunction(std::fabs(x), 1 - std::fabs(x)), x);
}

Wide erfcinvOf(Wide x) {
  return x > 1 ? -inverseErrorFunction(x - 1, 2 - x) : inverseErrorFunction(1 - x, x);
}

// The second results and the integer arguments, each as a function of x and y.
template <class T>
int smallInteger(T y) restrict(cpu, amp) {
  return y > -2000 && y < 2000 ? static_cast<int>(y) : 0;
}

template <class T>
T frexpParts(T x) restrict(cpu, amp) {
  int exponent = 0;
  const T fraction = precise::frexp(x, &exponent);
  return fraction + 4 * static_cast<T>(exponent);
}

template <class T>
T modfParts(T x) restrict(cpu, amp) {
  T whole = 0;
  const T fraction = precise::modf(x, &whole);
  return fraction - whole;
}

template <class T>
T remquoPart(T x, T y, bool quotientWanted) restrict(cpu, amp) {
  int quotient = 0;
  const T rest = precise::remquo(x, y, &quotient);
  return quotientWanted && rest == rest ? static_cast<T>(quotient % 8) : rest;
}

template <class T>
T sincosPart(T x, bool sineWanted) restrict(amp) {
  T sine, cosine;
  precise::sincos(x, &sine, &cosine);
  return sineWanted ? sine : cosine;
}

template <class T>
T signedLgamma(T x) restrict(amp) {
  int sign = 0;
  const T size = precise::lgamma(x, &sign);
  return size * static_cast<T>(sign);
}

Wide signedLgammaOf(Wide x) {
  int sign = 0;
  const Wide size = lgammal_r(x, &sign);
  return size * sign;
}

// The specification states no bound near the zeros of lgamma on the negative side.
template <class T>
T awayFromLgammaZeros(T x) restrict(cpu, amp) {
  return x > -10.001 && x < -2.264 ? -x : x;
}

// As on Direct3D, these may take a float denormal for zero, or give zero for one.
bool mayFlushDenormals() {
  const std::set<std::string> names = {"erfc", "exp", "exp2", "fmod", "remainder", "remquo"};
  return names.count(testing::UnitTest::GetInstance()->current_test_info()->name()) != 0;
}

template <class T, class Function>
void expectUlps(int bound, Range x, Range y, Function function, Wide (*reference)(T, T)) {
  const bool mayFlush = sizeof(T) == 4 && mayFlushDenormals();
  const auto isFlushed = [=](T value) { return mayFlush && std::fpclassify(value) == FP_SUBNORMAL; };
  Samples<T> samples = withExtremes(samplesIn<T>(x, y));
  const auto hasFlushedInput = [&](const Sample<T>& sample) {
    return isFlushed(sample.x) || isFlushed(sample.y);
  };
  samples.erase(std::remove_if(samples.begin(), samples.end(), hasFlushedInput), samples.end());
  expectWithin<T>(bound, evaluate(samples, function), reference, [&](T got, T expected) {
    return got == 0 && isFlushed(expected) ? 0 : ulpsApart(got, expected);
  });
}

// `Argument` is the type in which the reference is computed.
#define CASE(name, floatUlps, doubleUlps, low, high, Argument, kernel, reference)                            \
  struct name##Case {                                                                                        \
    template <class T>                                                                                       \
    T operator()([[maybe_unused]] T x, [[maybe_unused]] T y) const restrict(amp) {                           \
      return static_cast<T>(kernel);                                                                         \
    }                                                                                                        \
    template <class T>                                                                                       \
    static Wide expected(T first, T second) {                                                                \
      [[maybe_unused]] const Argument x = first, y = second;                                                 \
      return reference;                                                                                      \
    }                                                                                                        \
  };                                                                                                         \
  TEST(PreciseMath, name) {                                                                                  \
    expectUlps<float>(floatUlps, {low, high}, {-20, 20}, name##Case(), name##Case::expected<float>);         \
    expectUlps<double>(doubleUlps, {low, high}, {-20, 20}, name##Case(), name##Case::expected<double>);      \
  }

// The same expression on both sides, which also shows that the host's functions are imported.
#define EXACT(name, ...) CASE(name, 0, 0, -100, 100, T, (__VA_ARGS__), (__VA_ARGS__))
#define CLOSE(name, floatUlps, doubleUlps, low, high, arguments)                                             \
  CASE(name, floatUlps, doubleUlps, low, high, Wide, precise::name arguments, std::name arguments)
#define OWN(name, floatUlps, doubleUlps, low, high, reference)                                               \
  CASE(name, floatUlps, doubleUlps, low, high, Wide, precise::name(x), reference)

// clang-format off
EXACT(ceil,      precise::ceil(x))
EXACT(copysign,  precise::copysign(x, y))
EXACT(fabs,      precise::fabs(x))
EXACT(fdim,      precise::fdim(x, y))
EXACT(floor,     precise::floor(x))
EXACT(fma,       precise::fma(x, y, -precise::floor(x * y)))
EXACT(fmax,      precise::fmax(x, y))
EXACT(fmin,      precise::fmin(x, y))
EXACT(fmod,      precise::fmod(x, y))
EXACT(frexp,     frexpParts(x))
EXACT(ilogb,     precise::ilogb(x))
EXACT(ldexp,     precise::ldexp(x, smallInteger(y * 100)))
EXACT(logb,      precise::logb(x))
EXACT(modf,      modfParts(x))
EXACT(nearbyint, precise::nearbyint(x))
EXACT(nextafter, precise::nextafter(x, y))
EXACT(remainder, precise::remainder(x, y))
EXACT(remquo,    remquoPart(x, y, x > 50))
EXACT(round,     precise::round(x))
EXACT(scalbn,    precise::scalbn(x, smallInteger(y)))
EXACT(sqrt,      precise::sqrt(x))
EXACT(trunc,     precise::trunc(x))

CLOSE(acos,   3,  2, -1,   1,   (x))
CLOSE(acosh,  4,  2, 1,    10,  (x))
CLOSE(asin,   4,  2, -1,   1,   (x))
CLOSE(asinh,  3,  2, -10,  10,  (x))
CLOSE(atan,   2,  2, -10,  10,  (x))
CLOSE(atan2,  3,  2, -20,  20,  (x, y))
CLOSE(atanh,  3,  2, -1,   1,   (x))
CLOSE(cbrt,   1,  1, -100, 100, (x))
CLOSE(cos,    2,  2, -100, 100, (x))
CLOSE(cosh,   2,  2, -90,  90,  (x))
CLOSE(erf,    3,  2, -5,   5,   (x))
CLOSE(erfc,   6,  5, -5,   28,  (x))
CLOSE(exp,    2,  1, -100, 100, (x))
CLOSE(exp2,   2,  1, -140, 140, (x))
CLOSE(expm1,  1,  1, -5,   5,   (x))
CLOSE(hypot,  3,  2, -20,  20,  (x, y))
CLOSE(log,    1,  1, 0,    4,   (x))
CLOSE(log10,  3,  1, 0,    4,   (x))
CLOSE(log1p,  2,  1, -1,   4,   (x))
CLOSE(log2,   3,  1, 0,    4,   (x))
CLOSE(pow,    8,  2, 0,    50,  (x, y))
CLOSE(sin,    2,  2, -100, 100, (x))
CLOSE(sinh,   3,  2, -90,  90,  (x))
CLOSE(tan,    4,  2, -100, 100, (x))
CLOSE(tanh,   2,  2, -5,   5,   (x))
CLOSE(tgamma, 11, 8, -190, 180, (x))

OWN(cospi,   2, 2, -10,  10,  sineOfTurns(x, 1))
OWN(erfcinv, 7, 8, 0,    2,   erfcinvOf(x))
OWN(erfinv,  3, 8, -1,   1,   erfinvOf(x))
OWN(exp10,   2, 1, -40,  40,  exp10l(x))
OWN(probit,  7, 8, 0,    1,   -std::sqrt(2.0L) * erfcinvOf(2 * x))
OWN(rcbrt,   2, 1, -100, 100, 1 / std::cbrt(x))
OWN(rsqrt,   2, 1, 0,    100, 1 / std::sqrt(x))
OWN(sinpi,   2, 2, -10,  10,  sineOfTurns(x, 0))
OWN(tanpi,   2, 2, -10,  10,  tangentOfTurns(x))

CASE(lgamma,  6, 4, -40,  40,  Wide, signedLgamma(awayFromLgammaZeros(x)),    signedLgammaOf(awayFromLgammaZeros(first)))
CASE(scalb,   0, 0, -100, 100, Wide, precise::scalb(x, precise::trunc(y)),    scalbl(x, std::trunc(y)))
CASE(sincos,  2, 2, -100, 100, Wide, sincosPart(x, y > 0),                    y > 0 ? std::sin(x) : std::cos(x))
CASE(phi,     1, 8, -2,   6,   Wide, precise::phi(x < -2 ? -x : x),           std::erfc((x < -2 ? x : -x) / std::sqrt(2.0L)) / 2)
CASE(nan,     0, 0, -1,   1,   T,    y > 0 ? precise::nan(0) : precise::nanf(1), NAN)
// clang-format on

// Inputs that a search over many more samples once showed to be beyond the bound.
TEST(PreciseMath, HardInputs) {
  expectWithin<float>(2, evaluate<float>({{0.66119909f, 0, 0}}, tanpiCase()), tanpiCase::expected<float>,
                      ulpsApart<float>);
  expectWithin<double>(8, evaluate<double>({{-171.68403621546219, 0, 0}}, tgammaCase()),
                       tgammaCase::expected<double>, ulpsApart<double>);
}

#define CLASSES(space, x)                                                                                    \
  (space::fpclassify(x) * 32 + space::isfinite(x) * 16 + space::isinf(x) * 8 + space::isnan(x) * 4 +         \
   space::isnormal(x) * 2 + space::signbit(x))
CASE(classifiers, 0, 0, -1, 1, T, CLASSES(precise, x), CLASSES(std, x))

} // namespace
