#include "runtime/cuda_api/errors.h"

#include "runtime/cuda_api/gpu.h"
#include "runtime/support/console.h"

#include <algorithm>
#include <set>

namespace reamp::runtime::cuda_api {
namespace {

struct ErrorWords {
  int number;
  const char* name;
  const char* text;
};

#define REAMP_WORDS(name, number, text) {number, #name, text},
constexpr ErrorWords kErrorWords[] = {REAMP_CUDA_ERRORS(REAMP_WORDS)};
#undef REAMP_WORDS

constexpr size_t kMostReasonsTold = 32;

thread_local cudaError_t lastCudaError = cudaSuccess;

ErrorWords wordsFor(int number) {
  const auto* found = std::ranges::find(kErrorWords, number, &ErrorWords::number);
  return found == std::end(kErrorWords)
             ? ErrorWords{cudaErrorUnknown, "unrecognized error code", "unrecognized error code"}
             : *found;
}

cudaError_t codeOf(const Error& error) {
  if (error.cudaError() != 0)
    return static_cast<cudaError_t>(wordsFor(error.cudaError()).number);
  switch (error.status()) {
  case REAMP_INVALID_ARGUMENT:
    return cudaErrorInvalidValue;
  case REAMP_OUT_OF_MEMORY:
    return cudaErrorMemoryAllocation;
  case REAMP_INVALID_DOMAIN:
    return cudaErrorInvalidConfiguration;
  case REAMP_UNSUPPORTED:
    return cudaErrorNoKernelImageForDevice;
  case REAMP_DEVICE_REMOVED:
    return cudaErrorLaunchFailure;
  default:
    return cudaErrorUnknown;
  }
}

void tellOnce(const char* reason) {
  static auto* told = new std::set<std::string>;
  static ForkSafeMutex& mutex = ForkSafeMutex::create();
  std::lock_guard lock(mutex);
  if (told->size() < kMostReasonsTold && told->insert(reason).second)
    writeText(stderr, concat("reamp: ", reason, "\n"));
}

} // namespace

bool isSticky(const Error& error) {
  return error.status() == REAMP_DEVICE_REMOVED || error.cudaError() == cudaErrorAssert;
}

cudaError_t recordCudaFailure(Telling telling) noexcept {
  const reamp_status status = recordFailure();
  lastCudaError = status == REAMP_OUT_OF_MEMORY ? cudaErrorMemoryAllocation : cudaErrorUnknown;
  guarded([&] {
    try {
      throw;
    } catch (const Error& error) {
      lastCudaError = codeOf(error);
      if (isSticky(error))
        Gpu::current().fail(error);
      if (telling == Telling::Aloud || isSticky(error) || lastCudaError == cudaErrorNoDevice ||
          lastCudaError == cudaErrorUnknown)
        tellOnce(error.what());
    }
  });
  return lastCudaError;
}

} // namespace reamp::runtime::cuda_api

using namespace reamp::runtime::cuda_api;

cudaError_t cudaPeekAtLastError() {
  respond([] {
    if (Gpu* gpu = Gpu::currentIfOpen())
      gpu->checkHealth();
  });
  return lastCudaError;
}

cudaError_t cudaGetLastError() {
  cudaPeekAtLastError();
  return std::exchange(lastCudaError, cudaSuccess);
}

const char* cudaGetErrorName(cudaError_t error) {
  return wordsFor(error).name;
}

const char* cudaGetErrorString(cudaError_t error) {
  return wordsFor(error).text;
}
