#include "workloads.h"

#define FORMULAS_ON_HOST // For Windows, reamp++ builds the harness too.
#include "formulas.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace bench {
namespace {

/// No workload gives this value, so a result that starts with it shows the elements that were left out.
constexpr float kUnwritten = -1e6F;

template <class T, class Generate>
Bytes generated(size_t count, Generate generate) {
  Bytes bytes(count * sizeof(T));
  std::generate_n(dataOf<T>(bytes), count, generate);
  return bytes;
}

std::minstd_rand generator;

/// Small whole numbers keep every sum exact, in any order, so most checks need no tolerance.
template <class T = float>
Bytes wholeNumbers(size_t count, unsigned range) {
  return generated<T>(count, [=] { return static_cast<T>(generator() % range); });
}

float between(float least, float most) {
  return std::uniform_real_distribution(least, most)(generator);
}

Bytes filled(size_t count, float value = kUnwritten) {
  return generated<float>(count, [=] { return value; });
}

template <class T>
std::span<const T> elementsOf(const Bytes& bytes) {
  return {dataOf<T>(bytes), bytes.size() / sizeof(T)};
}

template <class T = float, class Expected>
size_t countDifferences(const Bytes& result, size_t count, const Expected& expected, double tolerance = 0) {
  size_t differences = 0;
  for (size_t i = 0; i < count; ++i)
    differences += !(std::abs(static_cast<double>(dataOf<T>(result)[i]) - expected(i)) <= tolerance);
  return differences;
}

template <class T = float, class Expected>
size_t countDifferencesInSquare(const Bytes& result, int size, const Expected& expected,
                                double tolerance = 0) {
  return countDifferences<T>(
      result, size_t{1} * size * size, [&](int i) { return expected(i / size, i % size); }, tolerance);
}

Problem makeLines(int size) {
  return {size, wholeNumbers(size, 256), wholeNumbers(size, 256), filled(size)};
}

template <float FactorOfA, float FactorOfB>
bool isCombination(const Problem& problem, const Bytes& result, uint64_t) {
  return countDifferences(result, problem.size, [&](size_t i) {
           return FactorOfA * dataOf<float>(problem.a)[i] + FactorOfB * dataOf<float>(problem.b)[i];
         }) == 0;
}

Problem makeDot(int size) {
  return {size, wholeNumbers(size, 2), wholeNumbers(size, 2), filled(STRIDING_THREADS / LINE_TILE, 0)};
}

// Each contender leaves as many partial sums as suit it.
bool isDot(const Problem& problem, const Bytes& result, uint64_t) {
  const auto a = elementsOf<float>(problem.a), parts = elementsOf<float>(result);
  return std::accumulate(parts.begin(), parts.end(), 0.0) ==
         std::inner_product(a.begin(), a.end(), dataOf<float>(problem.b), 0.0);
}

Problem makeIntegers(int size) {
  return {size, {}, {}, wholeNumbers<unsigned>(size, 1U << 30)};
}

bool isDoubled(const Problem& problem, const Bytes& result, uint64_t launches) {
  return countDifferences<unsigned>(result, problem.size, [&](size_t i) {
           return launches < 32 ? dataOf<unsigned>(problem.output)[i] << launches : 0;
         }) == 0;
}

Problem makePicture(int size) {
  return {size, wholeNumbers(size * size, 256), {}, filled(size * size)};
}

bool isBlur(const Problem& problem, const Bytes& result, uint64_t) {
  const int size = problem.size;
  auto blurred = [&](int y, int x) {
    float sum = 0;
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx)
        sum += gaussianWeight(dy, dx) *
               dataOf<float>(problem.a)[clampIndex(y + dy, size) * size + clampIndex(x + dx, size)];
    return sum;
  };
  return countDifferencesInSquare(result, size, blurred) == 0;
}

bool isTransposed(const Problem& problem, const Bytes& result, uint64_t) {
  return countDifferencesInSquare(result, problem.size, [&](int y, int x) {
           return dataOf<float>(problem.a)[x * problem.size + y];
         }) == 0;
}

// The output has the picture after both passes, and then after the first.
Problem makeConvolution(int size) {
  return {size, wholeNumbers(size * size, 256), wholeNumbers(2 * RADIUS + 1, 16), filled(2 * size * size)};
}

bool isConvolution(const Problem& problem, const Bytes& result, uint64_t) {
  const int size = problem.size;
  auto convolved = [&](const float* line, int position, int stride) {
    float sum = 0;
    for (int i = std::max(position - RADIUS, 0); i <= std::min(position + RADIUS, size - 1); ++i)
      sum += dataOf<float>(problem.b)[i - position + RADIUS] * line[i * stride];
    return sum;
  };
  std::vector<float> rows(size_t{1} * size * size);
  for (int i = 0; i < size * size; ++i)
    rows[i] = convolved(dataOf<float>(problem.a) + (i - i % size), i % size, 1);
  return countDifferencesInSquare(result, size, [&](int y, int x) { return convolved(&rows[x], y, size); }) ==
         0;
}

Problem makeCube(int size) {
  return {size, wholeNumbers(size * size * size, 256), {}, filled(size * size * size)};
}

bool isStencil(const Problem& problem, const Bytes& result, uint64_t) {
  const int size = problem.size;
  const float* heat = dataOf<float>(problem.a);
  return countDifferences(result, size * size * size, [&](int i) {
           float around = 0;
           for (int stride : {1, size, size * size}) {
             if (const int place = i / stride % size; place == 0 || place == size - 1)
               return heat[i];
             around += heat[i - stride] + heat[i + stride];
           }
           return 0.25F * heat[i] + 0.125F * around;
         }) == 0;
}

Problem makeMatrices(int size) {
  return {size, wholeNumbers(size * size, 8), wholeNumbers(size * size, 8), filled(size * size)};
}

std::vector<double> times(const Bytes& matrix, const std::vector<double>& vector) {
  std::vector<double> product(vector.size());
  for (size_t i = 0; i < vector.size() * vector.size(); ++i)
    product[i / vector.size()] += dataOf<float>(matrix)[i] * vector[i % vector.size()];
  return product;
}

// Freivalds' check: C is AB if Cv is A(Bv) for a random v. It covers every element in quadratic time.
bool isProduct(const Problem& problem, const Bytes& result, uint64_t) {
  std::vector<double> probe(problem.size);
  for (double& value : probe)
    value = static_cast<double>(1 + generator() % 65536);
  return times(result, probe) == times(problem.a, times(problem.b, probe));
}

Problem makeReduction(int size) {
  return {size, wholeNumbers(size, 256), {}, filled(size / LINE_TILE)};
}

bool isReduction(const Problem& problem, const Bytes& result, uint64_t) {
  return countDifferences(result, problem.size / LINE_TILE, [&](size_t tile) {
           const float* first = dataOf<float>(problem.a) + tile * LINE_TILE;
           return std::accumulate(first, first + LINE_TILE, 0.0);
         }) == 0;
}

Problem makeHistogram(int size) {
  return {size, wholeNumbers<unsigned>(size, BINS), {}, filled(BINS, 0)};
}

// Each launch adds to the counts.
bool isHistogram(const Problem& problem, const Bytes& result, uint64_t launches) {
  std::vector<unsigned> counts(BINS);
  for (unsigned value : elementsOf<unsigned>(problem.a))
    counts[value] += launches;
  return std::ranges::equal(counts, elementsOf<unsigned>(result));
}

Problem makeBodies(int size) {
  auto body = [=] { return Body{between(-1, 1), between(-1, 1), between(-1, 1), between(0, 2) / size}; };
  return {size, generated<Body>(size, body), {}, filled(3 * size)};
}

// All pairs would take minutes here, so this computes some bodies' accelerations, and bounds the others.
bool isAcceleration(const Problem& problem, const Bytes& result, uint64_t) {
  const auto bodies = elementsOf<Body>(problem.a);
  bool isRight =
      std::ranges::all_of(elementsOf<float>(result), [](float each) { return std::abs(each) < 10; });
  for (size_t i = 0; i < bodies.size(); i += bodies.size() / 256 + 1) {
    const Vector found = dataOf<Vector>(result)[i];
    double x = found.x, y = found.y, z = found.z;
    for (const Body& other : bodies) {
      const float dx = other.x - bodies[i].x, dy = other.y - bodies[i].y, dz = other.z - bodies[i].z;
      const double strength = pull(dx, dy, dz, other.mass);
      x -= strength * dx;
      y -= strength * dy;
      z -= strength * dz;
    }
    isRight &= std::hypot(x, y, z) < 1e-3;
  }
  return isRight;
}

Problem makeOptions(int size) {
  auto option = [] { return Option{between(5, 30), between(1, 100), between(0.25F, 10)}; };
  return {size, generated<Option>(size, option), {}, filled(size)};
}

bool isPriced(const Problem& problem, const Bytes& result, uint64_t) {
  auto expected = [&](size_t i) {
    const Option option = dataOf<Option>(problem.a)[i];
    return callPrice(option.price, option.strike, option.years);
  };
  return countDifferences(result, problem.size, expected, 2e-4) == 0;
}

Problem makeCanvas(int size) {
  return {size, {}, {}, filled(size * size)};
}

// Fusing a multiplication and an addition changes a few points at the set's edge.
bool isMandelbrot(const Problem& problem, const Bytes& result, uint64_t) {
  auto expected = [&](int y, int x) { return mandelbrotSteps(y, x, problem.size); };
  return std::ranges::min(elementsOf<int>(result)) >= 0 &&
         countDifferencesInSquare<int>(result, problem.size, expected) < result.size() / sizeof(int) / 200;
}

Problem makeScene(int size) {
  auto sphere = [] {
    return Sphere{between(-4, 4), between(-4, 4), between(8, 12), between(0.3F, 0.8F), between(0.2F, 1)};
  };
  return {size, generated<Sphere>(SPHERES, sphere), {}, filled(size * size)};
}

// Rounding decides a few pixels on the spheres' outlines.
bool isRendered(const Problem& problem, const Bytes& result, uint64_t) {
  auto expected = [&](int y, int x) {
    const Vector ray = rayThrough(y, x, problem.size);
    float nearest = NO_HIT;
    float shown = 0;
    for (const Sphere& sphere : elementsOf<Sphere>(problem.a)) {
      if (float distance = distanceToSphere(ray, sphere.x, sphere.y, sphere.z, sphere.radius);
          distance < nearest) {
        nearest = distance;
        shown = brightness(ray, distance, sphere);
      }
    }
    return shown;
  };
  return std::ranges::min(elementsOf<float>(result)) > -1 &&
         countDifferencesInSquare(result, problem.size, expected, 5e-3) <
             result.size() / sizeof(float) / 1000;
}

Problem makeWords(int size) {
  return {size, generated<unsigned>(size, std::mt19937()), {}, filled(size)};
}

Problem makeWordsAndSum(int size) {
  return {size, generated<unsigned>(size, std::mt19937()), {}, filled(1)};
}

bool isSum(const Problem& problem, const Bytes& result, uint64_t) {
  const auto words = elementsOf<unsigned>(problem.a);
  return *dataOf<unsigned>(result) == std::accumulate(words.begin(), words.end(), 0U);
}

bool isScan(const Problem& problem, const Bytes& result, uint64_t) {
  unsigned sum = 0;
  return countDifferences<unsigned>(result, problem.size,
                                    [&](size_t i) { return sum += dataOf<unsigned>(problem.a)[i]; }) == 0;
}

// Sorting again would take several seconds. A sum of hashes tells whether the elements are the same.
bool isSorted(const Problem& problem, const Bytes& result, uint64_t) {
  auto digestOf = [](const Bytes& bytes) {
    uint64_t digest = 0;
    for (const uint64_t word : elementsOf<unsigned>(bytes)) {
      const uint64_t mixed = word * 0x9e3779b97f4a7c15;
      digest += (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9 ^ word;
    }
    return digest;
  };
  return std::ranges::is_sorted(elementsOf<unsigned>(result)) && digestOf(result) == digestOf(problem.a);
}

constexpr int kCpuLine = 1 << 25;
constexpr int kGpuLine = 1 << 26;

constexpr Workload kKernels[] = {
    {"copy", kCpuLine, kGpuLine, 1, makeLines, isCombination<1.0F, 0.0F>},
    {"scale", kCpuLine, kGpuLine, 1, makeLines, isCombination<STREAM_FACTOR, 0.0F>},
    {"add", kCpuLine, kGpuLine, 1, makeLines, isCombination<1.0F, 1.0F>},
    {"triad", kCpuLine, kGpuLine, 1, makeLines, isCombination<1.0F, STREAM_FACTOR>},
    {"dot", kCpuLine, kGpuLine, 1, makeDot, isDot},
    {"doubling", 10'000, 10'000, 1, makeIntegers, isDoubled, true},
    {"doubling", 100'000, 100'000, 1, makeIntegers, isDoubled, true},
    {"doubling", 1'000'000, 1'000'000, 1, makeIntegers, isDoubled, true},
    {"doubling", 10'000'000, 10'000'000, 1, makeIntegers, isDoubled, true},
    {"plain blur", 4096, 4096, 2, makePicture, isBlur},
    {"tiled blur", 4096, 4096, 2, makePicture, isBlur},
    {"convolution", 4096, 4096, 2, makeConvolution, isConvolution},
    {"stencil", 256, 384, 3, makeCube, isStencil},
    {"plain product", 512, 2048, 2, makeMatrices, isProduct},
    {"tiled product", 512, 2048, 2, makeMatrices, isProduct},
    {"transpose", 4096, 4096, 2, makePicture, isTransposed},
    {"reduction", kCpuLine, kGpuLine, 1, makeReduction, isReduction},
    {"histogram", kCpuLine, kGpuLine, 1, makeHistogram, isHistogram, true},
    {"n-body", 8192, 131'072, 1, makeBodies, isAcceleration},
    {"Black-Scholes", 1 << 22, 1 << 24, 1, makeOptions, isPriced},
    {"Mandelbrot", 1024, 2048, 2, makeCanvas, isMandelbrot},
    {"ray tracer", 1024, 2048, 2, makeScene, isRendered},
};

constexpr Workload kRuntime[] = {
    {"device copy", 0, kGpuLine, 1, makeLines, isCombination<1.0F, 0.0F>},
    {"queued launch", 0, 256, 1, makeIntegers, isDoubled, true},
    {"awaited launch", 0, 256, 1, makeIntegers, isDoubled, true},
    {"round trip", 10'000, kGpuLine, 1, makeIntegers, isDoubled, true},
    {"reamp::reduce", kGpuLine, kGpuLine, 1, makeWordsAndSum, isSum},
    {"reamp::inclusive_scan", kGpuLine, kGpuLine, 1, makeWords, isScan},
    {"reamp::sort", kGpuLine, kGpuLine, 1, makeWords, isSorted},
};

} // namespace

std::span<const Workload> kernelWorkloads() {
  return kKernels;
}

std::span<const Workload> runtimeWorkloads() {
  return kRuntime;
}

} // namespace bench
