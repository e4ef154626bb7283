#include "runtime/devices/opencl/api.h"

#include "runtime/support/shared_library.h"

namespace reamp::runtime::opencl {

Api::Api(const char* loader) {
  SharedLibrary library(loader, "the OpenCL loader", "the loader must support OpenCL 1.2 or later");
#define REAMP_OPENCL_FIND(name) library.find(name, #name);
  REAMP_OPENCL_FUNCTIONS(REAMP_OPENCL_FIND)
#undef REAMP_OPENCL_FIND
}

std::string describe(cl_int result) {
#define REAMP_NAMED(result)                                                                                  \
  {                                                                                                          \
    result, #result                                                                                          \
  }
  static constexpr std::pair<cl_int, const char*> kNames[] = {
      REAMP_NAMED(CL_DEVICE_NOT_AVAILABLE),
      REAMP_NAMED(CL_COMPILER_NOT_AVAILABLE),
      REAMP_NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
      REAMP_NAMED(CL_OUT_OF_RESOURCES),
      REAMP_NAMED(CL_OUT_OF_HOST_MEMORY),
      REAMP_NAMED(CL_BUILD_PROGRAM_FAILURE),
      REAMP_NAMED(CL_MAP_FAILURE),
      REAMP_NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
      REAMP_NAMED(CL_INVALID_VALUE),
      REAMP_NAMED(CL_INVALID_COMMAND_QUEUE),
      REAMP_NAMED(CL_INVALID_KERNEL_NAME),
      REAMP_NAMED(CL_INVALID_ARG_SIZE),
      REAMP_NAMED(CL_INVALID_KERNEL_ARGS),
      REAMP_NAMED(CL_INVALID_WORK_GROUP_SIZE),
      REAMP_NAMED(CL_INVALID_BUFFER_SIZE)};
#undef REAMP_NAMED
  for (auto [known, name] : kNames)
    if (known == result)
      return name;
  return concat("OpenCL error ", result);
}

} // namespace reamp::runtime::opencl
