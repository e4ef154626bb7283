// A few kernels that switch on the function cost the compiler and the drivers far less than one for each.
#include "denormals.h"
#include "functions.h"

#include <amp_math.h>

#include <cstdlib>

using namespace concurrency;

#define CALL_unary(function) out.first = function(in.x)
#define CALL_binary(function) out.first = function(in.x, in.y)
#define CALL_ternary(function) out.first = function(in.x, in.y, in.z)
#define CALL_int_result(function) out.whole = function(in.x)
#define CALL_classifier(function) out.whole = function(in.x)
#define CALL_int_input(function) out.first = function(in.x, in.n)
#define CALL_int_output(function) out.first = function(in.x, &out.whole)
#define CALL_one_output(function) out.first = function(in.x, &out.second)
#define CALL_two_outputs(function) function(in.x, &out.first, &out.second)
#define CALL_quotient(function) out.first = function(in.x, in.y, &out.whole)
#define CALL_tag(function) out.first = quietNan(in.x, in.n)

#define CASE(name, shape, ...)                                                                               \
  case Function::name:                                                                                       \
    CALL_##shape(math::name);                                                                                \
    break;

#define KERNEL(Name, space, cases)                                                                           \
  struct Name {                                                                                              \
    template <class T>                                                                                       \
    static void call(Function function, Arguments<T> in, Results<T>& out) restrict(amp) {                    \
      namespace math = space;                                                                                \
      switch (function) {                                                                                    \
      default:                                                                                               \
        break;                                                                                               \
        cases                                                                                                \
      }                                                                                                      \
    }                                                                                                        \
  };

namespace {

float quietNan(float, int tag) restrict(amp) {
  return precise_math::nanf(tag);
}

double quietNan(double, int tag) restrict(amp) {
  return precise_math::nan(tag);
}

KERNEL(Exact, precise_math, EXACT_FUNCTIONS(CASE, CASE))
KERNEL(Trigonometric, precise_math, TRIGONOMETRIC_FUNCTIONS(CASE, CASE))
KERNEL(Exponential, precise_math, EXPONENTIAL_FUNCTIONS(CASE, CASE))
KERNEL(ErrorFunctions, precise_math, ERROR_FUNCTIONS(CASE, CASE))
KERNEL(Wide, precise_math, WIDE_FUNCTIONS(CASE, CASE))
KERNEL(Fast, fast_math, ALL_FUNCTIONS(OMIT, CASE))

template <class Kernel, class T>
std::vector<Results<T>> launch(Function function, const std::vector<Arguments<T>>& calls) {
  std::vector<Results<T>> results(calls.size());
  const array_view<const Arguments<T>> in(calls);
  const array_view<Results<T>> out(results);
  parallel_for_each(
      in.extent, [=](index<1> i) restrict(amp) {
        Results<T> result{0, 0, 0};
        Kernel::call(function, in[i], result);
        out[i] = result;
      });
  out.synchronize();
  for (size_t i = 0; i < calls.size(); ++i)
    results[i].whole = portableWhole(function, calls[i].x, results[i].whole);
  return results;
}

} // namespace

#define TWIN_classifier(function)
#define TWIN_tag(function)
#define TWIN_unary CALL_unary
#define TWIN_binary CALL_binary
#define TWIN_ternary CALL_ternary
#define TWIN_int_result CALL_int_result
#define TWIN_int_input CALL_int_input
#define TWIN_int_output CALL_int_output
#define TWIN_one_output CALL_one_output
#define TWIN_two_outputs CALL_two_outputs
#define TWIN_quotient CALL_quotient
#define PRECISE_TWIN(name, shape, ...) TWIN_##shape(precise_math::name##f);
#define FAST_TWIN(name, shape, ...) TWIN_##shape(fast_math::name##f);

// The twins, such as sinf, forward to the code that is measured, so they need only compile.
void callEachTwin(Arguments<float> in, Results<float>& out) restrict(amp){
    ALL_FUNCTIONS(PRECISE_TWIN, PRECISE_TWIN) ALL_FUNCTIONS(OMIT, FAST_TWIN)}

#define LABEL(name, ...) case Function::name:

template <class T>
std::vector<Results<T>> callPrecise(Function function, const std::vector<Arguments<T>>& calls) {
  switch (function) {
    EXACT_FUNCTIONS(LABEL, LABEL) return launch<Exact>(function, calls);
    TRIGONOMETRIC_FUNCTIONS(LABEL, LABEL) return launch<Trigonometric>(function, calls);
    EXPONENTIAL_FUNCTIONS(LABEL, LABEL) return launch<Exponential>(function, calls);
    ERROR_FUNCTIONS(LABEL, LABEL) return launch<ErrorFunctions>(function, calls);
    WIDE_FUNCTIONS(LABEL, LABEL) return launch<Wide>(function, calls);
  }
  return {};
}

template std::vector<Results<float>> callPrecise(Function, const std::vector<Arguments<float>>&);
template std::vector<Results<double>> callPrecise(Function, const std::vector<Arguments<double>>&);

std::vector<Results<float>> callFast(Function function, const std::vector<Arguments<float>>& calls) {
  return launch<Fast>(function, calls);
}

bool kernelsFlushWithThisThread() {
  const std::wstring path = accelerator().device_path;
  return path == accelerator::direct3d_ref || path == accelerator::direct3d_warp;
}

bool deviceFlushesFloats() {
  return probeForFlushing();
}

bool deviceHasShaderDriver() {
  const std::wstring path = accelerator().device_path;
  return path.starts_with(L"opencl:") || path.starts_with(L"vulkan:") || path.starts_with(L"d3d11:");
}

bool deviceHasDoubles() {
  return accelerator().supports_double_precision;
}
