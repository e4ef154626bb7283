// Prints, for bench/report.py, how much memory a vector's trip through a kernel takes beyond the vector:
//
//   memory  DEVICE  DATA  ON_HOST  ON_DEVICE        in MiB
#include <amp.h>

#include <dlfcn.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>

namespace {

using namespace concurrency;

constexpr int kMebibyte = 1 << 20;
constexpr int kElements = 1 << 28;

long peakOnHost() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

/// 0 unless the runtime has opened NVIDIA's driver. The default device is then its first.
long usedOnGpu() {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
  if (driver == nullptr)
    return 0;
  auto call = [&](const char* name, auto... arguments) {
    if (reinterpret_cast<int (*)(decltype(arguments)...)>(dlsym(driver, name))(arguments...) != 0)
      throw std::runtime_error(std::string(name) + " failed");
  };
  void* context = nullptr;
  size_t unused = 0, total = 0;
  call("cuDevicePrimaryCtxRetain", &context, 0);
  call("cuCtxSetCurrent", context);
  call("cuMemGetInfo_v2", &unused, &total);
  return static_cast<long>((total - unused) / kMebibyte);
}

/// Gives the GPU's memory in use while the view lives.
long doubleFirst(std::vector<int>& numbers, int count) {
  const array_view<int> view(count, numbers);
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { view[i] *= 2; });
  view.synchronize();
  return usedOnGpu();
}

} // namespace

int main(int argc, char** argv) try {
  const std::string device = argc == 2 ? argv[1] : "simd";
  accelerator::set_default(std::wstring(device.begin(), device.end()));
  std::vector<int> numbers(kElements, 1);
  const long onGpuBefore = doubleFirst(numbers, 1);
  const long onHostBefore = peakOnHost();
  const long onGpu = doubleFirst(numbers, kElements);
  if (numbers[0] != 4 || std::count(numbers.begin(), numbers.end(), 2) != kElements - 1)
    throw std::runtime_error("the result is wrong");
  std::printf("memory\t%s\t%zu\t%ld\t%ld\n", device.c_str(), kElements / kMebibyte * sizeof(int),
              peakOnHost() - onHostBefore, onGpu - onGpuBefore);
} catch (const std::exception& error) {
  std::fprintf(stderr, "memory: %s\n", error.what());
  return 1;
}
