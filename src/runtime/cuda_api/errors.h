// How the functions of CUDA's runtime API end. The header's declarations give them their symbols.
#pragma once

#include "runtime/api/boundary.h"

#include <reamp/cuda/cuda_runtime_api.h>

namespace reamp::runtime::cuda_api {

template <class... Parts>
[[noreturn]] void refuse(cudaError_t code, const Parts&... reason) {
  throw Error(REAMP_INVALID_ARGUMENT, concat(reason...), code);
}

/// Whether a failure's reason also goes to stderr, once. A code alone says little, and many programs ignore a
/// launch's.
enum class Telling { Quiet, Aloud };

/// Makes the exception being handled this thread's last error.
cudaError_t recordCudaFailure(Telling telling) noexcept;

cudaError_t respond(const auto& body, Telling telling = Telling::Quiet) noexcept {
  const InsideRuntime inside{};
  try {
    body();
    return cudaSuccess;
  } catch (...) {
    return recordCudaFailure(telling);
  }
}

/// Whether a device does no more work after it, until it is reset.
bool isSticky(const Error& error);

} // namespace reamp::runtime::cuda_api
