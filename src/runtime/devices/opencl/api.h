// The functions of OpenCL 1.2 that the device uses, found in the loader at run time.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <string>

namespace reamp::runtime::opencl {

// clang-format off
#define REAMP_OPENCL_FUNCTIONS(X)                                                                            \
  X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clCreateContext)           \
  X(clCreateCommandQueue) X(clReleaseCommandQueue) X(clFlush) X(clFinish)                                    \
  X(clCreateBuffer) X(clReleaseMemObject) X(clEnqueueMigrateMemObjects)                                      \
  X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject)                                                           \
  X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clEnqueueCopyBuffer)                                      \
  X(clEnqueueReadBufferRect) X(clEnqueueWriteBufferRect) X(clEnqueueCopyBufferRect)                          \
  X(clEnqueueMarkerWithWaitList) X(clEnqueueBarrierWithWaitList)                                             \
  X(clGetEventInfo) X(clGetEventProfilingInfo) X(clWaitForEvents) X(clReleaseEvent)                          \
  X(clCreateProgramWithSource) X(clCreateProgramWithBinary) X(clBuildProgram) X(clGetProgramInfo)            \
  X(clGetProgramBuildInfo) X(clReleaseProgram)                                                               \
  X(clCreateKernel) X(clGetKernelWorkGroupInfo) X(clSetKernelArg) X(clEnqueueNDRangeKernel) X(clReleaseKernel)
// clang-format on

struct Api {
  explicit Api(const char* loader);

#define REAMP_OPENCL_DECLARE(name) decltype (&::name)(name) = nullptr;
  REAMP_OPENCL_FUNCTIONS(REAMP_OPENCL_DECLARE)
#undef REAMP_OPENCL_DECLARE
};

std::string describe(cl_int result);

/// The answer of a clGet...Info function, which is empty if it fails.
template <class Function, class... Subject>
std::string queryText(Function query, Subject... subject) {
  size_t size = 0;
  if (query(subject..., 0, nullptr, &size) != CL_SUCCESS)
    return "";
  std::string text(size, '\0');
  if (query(subject..., size, text.data(), nullptr) != CL_SUCCESS)
    return "";
  text.erase(text.find_last_not_of(std::string_view(" \n\0", 3)) + 1);
  return text;
}

/// The same for a value, which is zero if it fails.
template <class Value, class Function, class... Subject>
Value queryValue(Function query, Subject... subject) {
  Value value{};
  return query(subject..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : Value{};
}

} // namespace reamp::runtime::opencl
