#include "workloads.h"

#include "formulas.h"

#include <algorithm>
#include <random>

namespace bench {
namespace {

using Floats = std::vector<float>;

/// Small whole numbers keep every sum exact, in any order, so the checks need no tolerance.
Problem randomProblem(int size, int inputs, unsigned range) {
  std::mt19937 random;
  Problem problem{size, {}};
  problem.inputs.assign(inputs, Floats(problem.elements()));
  for (Floats& input : problem.inputs)
    for (float& value : input)
      value = static_cast<float>(random() % range);
  return problem;
}

template <class Expected>
size_t countDifferences(const Problem& problem, const Floats& result, const Expected& expected) {
  size_t differences = 0;
  for (int y = 0; y < problem.size; ++y)
    for (int x = 0; x < problem.size; ++x)
      differences += result[y * problem.size + x] != static_cast<float>(expected(y, x));
  return differences;
}

// Fusing a multiplication and an addition changes a few points at the set's edge.
bool isMandelbrot(const Problem& problem, const Floats& result) {
  const auto expected = [&](int y, int x) { return mandelbrotSteps(y, x, problem.size); };
  return std::ranges::min(result) >= 0 && countDifferences(problem, result, expected) < result.size() / 200;
}

bool isBlur(const Problem& problem, const Floats& result) {
  const auto expected = [&](int y, int x) {
    return blurredPixel(problem.inputs[0].data(), y, x, problem.size);
  };
  return countDifferences(problem, result, expected) == 0;
}

bool isTriad(const Problem& problem, const Floats& result) {
  const auto expected = [&](int y, int x) {
    return problem.inputs[0][y * problem.size + x] + kTriadFactor * problem.inputs[1][y * problem.size + x];
  };
  return countDifferences(problem, result, expected) == 0;
}

std::vector<double> times(const Floats& matrix, const std::vector<double>& vector) {
  std::vector<double> product(vector.size());
  for (size_t i = 0; i < matrix.size(); ++i)
    product[i / vector.size()] += matrix[i] * vector[i % vector.size()];
  return product;
}

// Freivalds' check: C is AB if Cv is A(Bv) for a random v. It covers every element in quadratic time.
bool isProduct(const Problem& problem, const Floats& result) {
  std::mt19937 random;
  std::vector<double> probe(problem.size);
  for (double& value : probe)
    value = static_cast<double>(1 + random() % 65536);
  return times(result, probe) == times(problem.inputs[0], times(problem.inputs[1], probe));
}

const Workload kMandelbrot = {[] { return randomProblem(2048, 0, 1); }, isMandelbrot};
const Workload kBlur = {[] { return randomProblem(4096, 1, 256); }, isBlur};
const Workload kProduct = {[] { return randomProblem(4096, 2, 8); }, isProduct};
const Workload kTriad = {[] { return randomProblem(8192, 2, 256); }, isTriad};

Comparison onCpu(const char* title, Workload workload, const char* ours, const char* theirs,
                 std::optional<double> target) {
  return {title, workload, {"reamp", "simd", ours}, {"openmp", "cpu", theirs}, target};
}

Comparison onGpu(const char* title, Workload workload, const char* kernel, std::optional<double> target) {
  return {title, workload, {"reamp", "cuda:0", kernel}, {"cuda", "gpu", kernel}, target};
}

Comparison againstOwnCuda(const char* title, Workload workload, const char* kernel, const char* device) {
  return {title, workload, {"reamp", device, kernel}, {"reamp", "cuda:0", kernel}, 0.85};
}

} // namespace

std::vector<Comparison> comparisons() {
  std::vector<Comparison> rows = {
      onCpu("Mandelbrot 2048²", kMandelbrot, "mandelbrot", "mandelbrot", 3.0),
      onCpu("plain blur 4096²", kBlur, "blur", "blur", 0.7),
      onCpu("tiled blur 4096²", kBlur, "tiled blur", "blur", 0.4),
      onCpu("plain blur 4096²", kBlur, "blur", "peeled blur", {}),
      onGpu("plain blur 4096²", kBlur, "blur", 0.85),
      onGpu("tiled blur 4096²", kBlur, "tiled blur", 0.85),
      onGpu("tiled product 4096²", kProduct, "tiled product", 0.85),
  };
  for (const char* device : {"opencl:0", "vulkan:0"}) {
    rows.push_back(againstOwnCuda("plain blur 4096²", kBlur, "blur", device));
    rows.push_back(againstOwnCuda("tiled blur 4096²", kBlur, "tiled blur", device));
    rows.push_back(againstOwnCuda("tiled product 4096²", kProduct, "tiled product", device));
    rows.push_back(againstOwnCuda("triad 8192²", kTriad, "triad", device));
  }
  return rows;
}

} // namespace bench
