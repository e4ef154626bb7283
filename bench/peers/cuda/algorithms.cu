// CUB, with its temporary memory made beforehand.
#include <cub/cub.cuh> // It uses names that the workloads define as macros.

#include "cuda_run.h"

namespace bench {
namespace {

using Call = cudaError_t(void* temporary, size_t& bytes, const unsigned* in, unsigned* out, int size);

Prepare withCub(Call* call, bool returnsToHost = false) {
  return [=](const Problem& problem, const std::string& device) {
    size_t bytes = 0;
    check(call(nullptr, bytes, nullptr, nullptr, problem.size));
    const auto temporary = upload(Bytes(bytes));
    void* address = nullptr;
    check(cudaMallocHost(&address, sizeof(unsigned)));
    const std::shared_ptr<void> pinned(address, cudaFreeHost);
    return onGpu([=](const void* in, const void*, void* out, int size) mutable {
      check(
          call(temporary.get(), bytes, static_cast<const unsigned*>(in), static_cast<unsigned*>(out), size));
      if (returnsToHost)
        check(cudaMemcpy(pinned.get(), out, sizeof(unsigned), cudaMemcpyDeviceToHost));
    })(problem, device);
  };
}

cudaError_t reduce(void* temporary, size_t& bytes, const unsigned* in, unsigned* out, int size) {
  return cub::DeviceReduce::Sum(temporary, bytes, in, out, size);
}

cudaError_t scan(void* temporary, size_t& bytes, const unsigned* in, unsigned* out, int size) {
  return cub::DeviceScan::InclusiveSum(temporary, bytes, in, out, size);
}

cudaError_t sort(void* temporary, size_t& bytes, const unsigned* in, unsigned* out, int size) {
  return cub::DeviceRadixSort::SortKeys(temporary, bytes, in, out, size);
}

const Registration kAll[] = {{"reamp::reduce", withCub(reduce, true)},
                             {"reamp::inclusive_scan", withCub(scan)},
                             {"reamp::sort", withCub(sort)}};

} // namespace
} // namespace bench
