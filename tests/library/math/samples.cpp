#include "samples.h"

#include <climits>
#include <cmath>
#include <limits>
#include <random>

namespace {

template <class T>
std::vector<T> specialValues() {
  using Limits = std::numeric_limits<T>;
  const T tiny = Limits::denorm_min(), odd = 2 / Limits::epsilon() - 1;
  std::vector<T> values;
  for (const T size : std::initializer_list<T>{0, tiny, 3 * tiny, Limits::min() - tiny, Limits::min(), 0.5, 1,
                                               1.5, 2, 3, odd, 0x1p64, Limits::max(), INFINITY, NAN})
    values.insert(values.end(), {size, -size});
  return values;
}

/// Where results overflow or underflow, and arguments that have defeated this library or others.
template <class T>
std::vector<double> hardValues() {
  using Limits = std::numeric_limits<T>;
  std::vector<double> values = {
      0x1p31, 0x1p32, 0x1p63, 0.5 / Limits::epsilon(), 1 / Limits::epsilon(), Limits::epsilon(), 0.25, 2.5,
      // Very close to multiples of pi/2.
      0x1.f37c8ap95, 0x1.6ac5b262ca1ffp849,
      // The gamma function overflows; its logarithm does; its logarithm is least.
      35.04010, 171.62437695630272, 4.0850034e36, 2.5599833278516383e305, 1.4616321449683623,
      // erfc becomes denormal, and then 0.
      9.194549, 10.054195, 26.543258454250978, 27.226017111108364,
      // tanpi, tgamma and phi once missed their bounds.
      0.66119909, 171.68403621546219, 37.515976547814667};
  for (const long double edge : {Limits::denorm_min(), Limits::min(), Limits::max()})
    for (const long double value :
         {std::log(edge), std::log(2 * edge), std::log2(edge), std::log10(edge), std::sqrt(edge)})
      values.push_back(static_cast<double>(value));
  return values;
}

template <class T>
class Sampler {
public:
  explicit Sampler(Range range) : range_(range) {}

  double between(double low, double high) {
    return low + (high - low) * 0x1p-53 * static_cast<double>(random_() >> 11);
  }
  int whole(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }

  Arguments<T> next() {
    const T x = first(), y = second(x);
    const T z = whole(0, 2) == 0 ? first() : -x * y * (whole(0, 1) == 0 ? 1 : ofMagnitude(-60, 60));
    return {x, y, z, whole(0, 3) == 0 ? whole(-30, 30) : whole(-2 * kHighest - 60, 2 * kHighest + 60)};
  }

private:
  static constexpr int kDigits = std::numeric_limits<T>::digits;
  static constexpr int kHighest = std::numeric_limits<T>::max_exponent - 1;
  static constexpr int kLowest = std::numeric_limits<T>::min_exponent - kDigits;

  double signedAtRandom(double size) { return whole(0, 1) == 0 ? size : -size; }

  T ofMagnitude(int low, int high) {
    const double fraction = signedAtRandom(between(1, 2));
    return static_cast<T>(std::ldexp(fraction, whole(low, high)));
  }

  T closeTo(double point) { return static_cast<T>(point * (1.0 + ofMagnitude(-kDigits, -4))); }

  T closeToMultiple(double step) {
    const double inRange = between(range_.low, range_.high);
    return closeTo(std::round(inRange / step) * step);
  }

  T first() {
    // clang-format off
    switch (whole(0, 15)) {
    case 0:
    case 1:  return ofMagnitude(kLowest, kHighest);
    case 2:  return ofMagnitude(kLowest, kLowest + 2 * kDigits);
    case 3:  return ofMagnitude(-kDigits, kDigits + 4);
    case 4:
    case 5:  return ofMagnitude(-6, 10);
    case 6:  return closeToMultiple(M_PI / 4);
    case 7:  return closeToMultiple(M_LN2 / 2);
    case 8:  return closeToMultiple(std::ldexp(1, -whole(0, 4)));
    case 9:  return closeTo(signedAtRandom(1));
    case 10: return closeTo(signedAtRandom(hard_[random_() % hard_.size()]));
    default: return static_cast<T>(between(range_.low, range_.high));
    }
    // clang-format on
  }

  T second(T x) {
    // clang-format off
    switch (whole(0, 7)) {
    case 0:  return x * ofMagnitude(-4, 4);
    case 1:  return 2 * x / static_cast<T>(whole(-40, 40)); // remainders near 0 and near a tie
    case 2:  return static_cast<T>(whole(-40, 40));
    case 3:  return static_cast<T>(whole(2 * kLowest, 2 * kHighest));
    case 4:
    case 5:  return static_cast<T>(between(kLowest, kHighest + 1) / std::log2(std::fabs(x))); // finite powers
    default: return first();
    }
    // clang-format on
  }

  Range range_;
  std::vector<double> hard_ = hardValues<T>();
  std::mt19937_64 random_; // NOLINT(bugprone-random-generator-seed): the same sample on every run
};

} // namespace

template <class T>
std::vector<Arguments<T>> searchingSamples(int operands, Range x, int count) {
  const std::vector<T> specials = specialValues<T>();
  const int exponents[] = {0, 1, -1, INT_MAX, INT_MIN};
  Sampler<T> sampler(x);
  std::vector<Arguments<T>> samples;
  for (const T first : specials)
    for (size_t second = 0; second < (operands > 1 ? specials.size() : 1); ++second)
      for (size_t third = 0; third < (operands > 2 ? specials.size() : 1); ++third)
        samples.push_back(
            {first, specials[second], specials[third], exponents[second % std::size(exponents)]});

  std::vector<double> points = hardValues<T>();
  points.insert(points.end(), {0.5, 1, 2});
  for (const double point : points) {
    for (const T middle : {static_cast<T>(point), static_cast<T>(-point)}) {
      for (const T first : {std::nextafter(middle, T(0)), middle, std::nextafter(middle, 2 * middle)}) {
        samples.push_back(sampler.next());
        samples.back().x = first;
      }
    }
  }

  for (int i = 0; i < count; ++i)
    samples.push_back(sampler.next());
  return samples;
}

template std::vector<Arguments<float>> searchingSamples(int, Range, int);
template std::vector<Arguments<double>> searchingSamples(int, Range, int);

std::vector<Arguments<float>> evenSamples(Range x, Range y, int count) {
  Sampler<float> sampler(x);
  std::vector<Arguments<float>> samples(count);
  for (Arguments<float>& sample : samples)
    sample = {static_cast<float>(sampler.between(x.low, x.high)),
              static_cast<float>(sampler.between(y.low, y.high)), 0, 0};
  return samples;
}
