#include "cuda_run.h"

void benchDescribe(const std::string&, std::string& description) {
  cudaDeviceProp properties;
  bench::check(cudaGetDeviceProperties(&properties, 0));
  description = "`nvcc -O3 -arch=native -ftz=true` " + std::to_string(__CUDACC_VER_MAJOR__) + "." +
                std::to_string(__CUDACC_VER_MINOR__) + ", " + properties.name;
}
