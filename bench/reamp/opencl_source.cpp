// Runs PoCL's kernels.cl through Reamp's C API.
#include "opencl_module.h"
#include "peers/pocl/ranges.h"

#include <reamp/compute.h>

#include <memory>
#include <stdexcept>

namespace bench {
namespace {

void check(reamp_status status) {
  if (status != REAMP_OK)
    throw std::runtime_error(reamp_last_error());
}

reamp_device* deviceAt(const std::string& path) {
  reamp_device* device = nullptr;
  check(reamp_device_find(path.c_str(), &device));
  return device;
}

std::shared_ptr<reamp_buffer> upload(reamp_queue* queue, const Bytes& bytes) {
  reamp_buffer* buffer = nullptr;
  check(reamp_buffer_create(queue, std::max<size_t>(bytes.size(), 1), bytes.empty() ? nullptr : bytes.data(),
                            &buffer));
  return {buffer, reamp_buffer_release};
}

Prepare launching(const std::vector<const char*>& names, Range range) {
  return [=](const Problem& problem, const std::string& device) {
    reamp_queue* queue = reamp_device_default_queue(deviceAt(device));
    const auto a = upload(queue, problem.a), b = upload(queue, problem.b),
               output = upload(queue, problem.output);
    reamp_module* module = nullptr;
    check(reamp_module_load(opencl_module, sizeof opencl_module, &module));
    std::vector<std::shared_ptr<reamp_function>> kernels;
    for (const char* name : names) {
      reamp_function* kernel = nullptr;
      check(reamp_function_create(module, name, &kernel));
      kernels.emplace_back(kernel, reamp_function_release);
      check(reamp_bind_buffer(kernel, "a", a.get()));
      check(reamp_bind_buffer(kernel, "b", b.get()));
      check(reamp_bind_buffer(kernel, "output", output.get()));
      check(reamp_bind_value(kernel, "size", &problem.size, sizeof problem.size));
    }
    const std::vector<size_t> whole(range.rank, range.threads != 0 ? range.threads : problem.size),
        tile(range.rank, range.tile);
    return Run{[=] {
                 for (const auto& kernel : kernels)
                   check(reamp_dispatch_range(queue, kernel.get(), range.rank, nullptr, whole.data(),
                                              range.tile != 0 ? tile.data() : nullptr));
               },
               [=] { check(reamp_queue_wait(queue)); },
               [=] {
                 Bytes bytes(reamp_buffer_size(output.get()));
                 check(reamp_buffer_read(output.get(), 0, bytes.data(), bytes.size()));
                 return bytes;
               }};
  };
}

const bool kIsRegistered = registerKernels(launching);

} // namespace
} // namespace bench

void benchDescribe(const std::string& device, std::string& description) {
  description = std::string("PoCL's kernels through `reamp compile`, ") +
                reamp_device_get_info(bench::deviceAt(device))->description;
}
