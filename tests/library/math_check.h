// Runs a math function in a kernel over many inputs, for comparison with the host's libm.
#pragma once

#include <amp_math.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <iomanip>
#include <limits>
#include <random>
#include <vector>

struct Range {
  double low, high;
};

template <class T>
struct Sample {
  T x, y, result;
};

template <class T>
using Samples = std::vector<Sample<T>>;

template <class T>
Samples<T> samplesIn(Range x, Range y) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> xs(x.low, x.high), ys(y.low, y.high);
  Samples<T> samples(2000);
  for (Sample<T>& sample : samples)
    sample = {static_cast<T>(xs(random)), static_cast<T>(ys(random)), 0};
  return samples;
}

/// Adds all pairs of special values, and numbers of every magnitude.
template <class T>
Samples<T> withExtremes(Samples<T> samples) {
  using Limits = std::numeric_limits<T>;
  const T specials[] = {0,
                        0.5,
                        1,
                        1.5,
                        2,
                        2.5,
                        3,
                        100,
                        Limits::denorm_min(),
                        Limits::min(),
                        Limits::max(),
                        Limits::infinity(),
                        Limits::quiet_NaN()};
  for (T x : specials)
    for (T y : specials)
      samples.insert(samples.end(), {{x, y, 0}, {x, -y, 0}, {-x, y, 0}, {-x, -y, 0}});

  std::mt19937_64 random(2);
  std::uniform_real_distribution<T> fraction(-1, 1);
  std::uniform_int_distribution<int> exponent(Limits::min_exponent - Limits::digits, Limits::max_exponent);
  for (int i = 0; i < 1000; ++i)
    samples.push_back(
        {std::ldexp(fraction(random), exponent(random)), std::ldexp(fraction(random), exponent(random)), 0});
  return samples;
}

template <class T, class Function>
Samples<T> evaluate(Samples<T> samples, Function function) {
  const concurrency::array_view<Sample<T>> view(samples);
  concurrency::parallel_for_each(
      view.extent, [=](concurrency::index<1> i) restrict(amp) {
        view[i].result = static_cast<T>(function(view[i].x, view[i].y));
      });
  view.synchronize();
  return samples;
}

/// How many steps from one T to the next lead from `a` to `b`.
template <class T>
long double ulpsApart(T a, T b) {
  if (std::isnan(a) || std::isnan(b))
    return std::isnan(a) == std::isnan(b) ? 0 : HUGE_VALL;
  const auto place = [](T value) {
    std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t> bits;
    const T size = std::fabs(value);
    std::memcpy(&bits, &size, sizeof bits);
    return std::copysign(static_cast<long double>(bits), value);
  };
  return std::fabs(place(a) - place(b));
}

/// Reports the worst sample. `error` takes the result and the rounded reference.
template <class T, class Error>
void expectWithin(long double bound, const Samples<T>& samples, long double (*reference)(T, T), Error error) {
  Sample<T> worst = samples.front();
  long double worstError = 0;
  for (const Sample<T>& sample : samples) {
    const long double measured = error(sample.result, static_cast<T>(reference(sample.x, sample.y)));
    if (measured > worstError) {
      worst = sample;
      worstError = measured;
    }
  }
  EXPECT_LE(worstError, bound) << std::setprecision(17) << sizeof(T) * 8 << " bits: x = " << worst.x
                               << ", y = " << worst.y << " gives " << worst.result << " for "
                               << static_cast<T>(reference(worst.x, worst.y));
}
