#include "runtime/devices/opencl/context.h"

namespace reamp::runtime::opencl {

cl_context Context::handle() {
  life_.check();
  std::lock_guard lock(mutex_);
  if (!handle_) {
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(description_.platform), 0};
    cl_int result = CL_SUCCESS;
    handle_ = api_.clCreateContext(properties, 1, &description_.device, nullptr, nullptr, &result);
    check(result, "start");
    life_.endAtExit([this] { finishAll(); });
  }
  return handle_;
}

cl_command_queue Context::serviceQueue() {
  cl_context context = handle();
  std::lock_guard lock(mutex_);
  if (!serviceQueue_) {
    cl_int result = CL_SUCCESS;
    serviceQueue_ = api_.clCreateCommandQueue(context, description_.device, 0, &result);
    check(result, "create a queue");
    queues_.insert(serviceQueue_);
  }
  return serviceQueue_;
}

cl_command_queue Context::createQueue() {
  cl_int result = CL_SUCCESS;
  cl_command_queue queue =
      api_.clCreateCommandQueue(handle(), description_.device, CL_QUEUE_PROFILING_ENABLE, &result);
  check(result, "create a queue");
  std::lock_guard lock(mutex_);
  queues_.insert(queue);
  return queue;
}

void Context::finishAndRelease(cl_command_queue queue) noexcept {
  if (!isAlive())
    return;
  api_.clFinish(queue);
  std::lock_guard lock(mutex_);
  queues_.erase(queue);
  api_.clReleaseCommandQueue(queue);
}

void Context::finishAll() {
  std::lock_guard lock(mutex_);
  for (cl_command_queue queue : queues_)
    api_.clFinish(queue);
}

void Context::checkWork(cl_int result) const {
  if (result != CL_SUCCESS) [[unlikely]]
    fail(statusOf(result) == REAMP_OUT_OF_MEMORY ? REAMP_OUT_OF_MEMORY : life_.note(REAMP_DEVICE_REMOVED),
         path(), " could not finish its work (", describe(result), ")");
}

reamp_status Context::statusOf(cl_int result) {
  switch (result) {
  case CL_MEM_OBJECT_ALLOCATION_FAILURE:
  case CL_OUT_OF_HOST_MEMORY:
  case CL_INVALID_BUFFER_SIZE:
  case CL_MAP_FAILURE:
    return REAMP_OUT_OF_MEMORY;
  case CL_DEVICE_NOT_AVAILABLE:
  case CL_INVALID_COMMAND_QUEUE:
    return REAMP_DEVICE_REMOVED;
  case CL_INVALID_WORK_GROUP_SIZE:
    return REAMP_UNSUPPORTED;
  default:
    return REAMP_FAILED;
  }
}

} // namespace reamp::runtime::opencl
