// Runs kernels.cl on the first OpenCL platform, which bench/run makes PoCL.
#include "ranges.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>
#include <stdexcept>

namespace bench {
namespace {

void check(cl_int status) {
  if (status != CL_SUCCESS)
    throw std::runtime_error("OpenCL: error " + std::to_string(status));
}

template <class Create, class... Arguments>
auto created(Create create, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto handle = create(arguments..., &status);
  check(status);
  return handle;
}

struct Device {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_program program = nullptr;

  Device() {
    check(clGetPlatformIDs(1, &platform, nullptr));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &id, nullptr));
    context = created(clCreateContext, nullptr, 1, &id, nullptr, nullptr);
    queue = created(clCreateCommandQueue, context, id, 0);
    const char* source = "#include \"kernels.cl\"";
    program = created(clCreateProgramWithSource, context, 1, &source, nullptr);
    check(clBuildProgram(program, 1, &id, "-cl-mad-enable -I" POCL_SOURCES " -I" POCL_SOURCES "/../..",
                         nullptr, nullptr));
  }
};

const Device& theDevice() {
  static const Device kDevice;
  return kDevice;
}

auto upload(const Bytes& bytes) {
  Bytes copy = bytes.empty() ? Bytes(1) : bytes;
  return std::shared_ptr<_cl_mem>(
      created(clCreateBuffer, theDevice().context, CL_MEM_COPY_HOST_PTR, copy.size(), copy.data()),
      clReleaseMemObject);
}

Prepare launching(const std::vector<const char*>& names, Range range) {
  return [=](const Problem& problem, const std::string&) {
    const std::vector buffers{upload(problem.a), upload(problem.b), upload(problem.output)};
    std::vector<std::shared_ptr<_cl_kernel>> kernels;
    for (const char* name : names) {
      cl_kernel kernel =
          kernels.emplace_back(created(clCreateKernel, theDevice().program, name), clReleaseKernel).get();
      for (cl_uint i = 0; i < buffers.size(); ++i) {
        cl_mem buffer = buffers[i].get();
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), static_cast<void*>(&buffer)));
      }
      check(clSetKernelArg(kernel, buffers.size(), sizeof problem.size, &problem.size));
    }
    const std::vector<size_t> whole(range.rank, range.threads != 0 ? range.threads : problem.size);
    const std::vector<size_t> tile(range.rank, range.tile);
    cl_command_queue queue = theDevice().queue;
    return Run{[=] {
                 for (const auto& kernel : kernels)
                   check(clEnqueueNDRangeKernel(queue, kernel.get(), range.rank, nullptr, whole.data(),
                                                range.tile != 0 ? tile.data() : nullptr, 0, nullptr,
                                                nullptr));
               },
               [=] { check(clFinish(queue)); },
               [=, &problem] {
                 Bytes bytes(problem.output.size());
                 check(clEnqueueReadBuffer(queue, buffers.back().get(), CL_TRUE, 0, bytes.size(),
                                           bytes.data(), 0, nullptr, nullptr));
                 return bytes;
               }};
  };
}

const bool kIsRegistered = registerKernels(launching);

} // namespace
} // namespace bench

void benchDescribe(const std::string&, std::string& description) {
  char version[1024] = {};
  bench::check(clGetPlatformInfo(bench::theDevice().platform, CL_PLATFORM_VERSION, sizeof version - 1,
                                 version, nullptr));
  description = version;
  description = description.substr(0, description.find(','));
}
