#include "runtime/devices/opencl/resources.h"

#include "runtime/device/polling.h"

namespace reamp::runtime::opencl {
namespace {

constexpr uint64_t kLeastPlacedAtOnce = uint64_t{1} << 20;

cl_mem createBuffer(Context& context, cl_mem_flags flags, uint64_t size) {
  if (uint64_t largest = context.description().largestAllocation; size > largest)
    fail(REAMP_OUT_OF_MEMORY, context.path(), " could not allocate ", size, " bytes: one buffer has at most ",
         largest);
  cl_int result = CL_SUCCESS;
  cl_mem memory = context.api().clCreateBuffer(context.handle(), flags, size, nullptr, &result);
  context.check(result == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE : result, "allocate ", size,
                " bytes");
  return memory;
}

} // namespace

DeviceBuffer::DeviceBuffer(Context& context, uint64_t size) : memory_(context), size_(size) {
  cl_mem memory = createBuffer(context, CL_MEM_READ_WRITE, size);
  memory_.reset(memory);
  if (size < kLeastPlacedAtOnce || context.description().info.isEmulated)
    return;
  // Drivers take the memory at its first use, which is too late for the core to make room and try again.
  cl_command_queue queue = context.serviceQueue();
  cl_int result = context.api().clEnqueueMigrateMemObjects(
      queue, 1, &memory, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, nullptr, nullptr);
  if (result == CL_SUCCESS)
    result = context.api().clFinish(queue);
  if (result == CL_MEM_OBJECT_ALLOCATION_FAILURE || result == CL_OUT_OF_HOST_MEMORY)
    context.check(result, "allocate ", size, " bytes");
}

MappedBuffer::MappedBuffer(Context& context, uint64_t size)
    : context_(context), queue_(context.serviceQueue()), memory_(context) {
  memory_.reset(createBuffer(context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size));
  cl_int result = CL_SUCCESS;
  host = static_cast<char*>(context.api().clEnqueueMapBuffer(
      queue_, memory_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, nullptr, nullptr, &result));
  context.check(result, "pin ", size, " bytes of host memory");
}

MappedBuffer::~MappedBuffer() {
  if (!context_.isAlive())
    return;
  context_.api().clEnqueueUnmapMemObject(queue_, memory_.get(), host, 0, nullptr, nullptr);
  context_.api().clFinish(queue_);
}

Marker::Marker(Context& context, cl_command_queue queue) : context_(context), event_(context) {
  cl_event event = nullptr;
  context.check(context.api().clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event), "mark a queue");
  event_.reset(event);
  context.checkWork(context.api().clFlush(queue));
}

bool Marker::wait(uint64_t nanoseconds) {
  const Api& api = context_.api();
  cl_event event = handle();
  auto isReached = [&] {
    cl_int state = CL_QUEUED;
    context_.checkWork(
        api.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr));
    context_.checkWork(std::min(state, CL_SUCCESS));
    return state == CL_COMPLETE;
  };
  // The drivers of GPUs poll by themselves.
  return pollAndWait(nanoseconds, {}, isReached, [&] { context_.checkWork(api.clWaitForEvents(1, &event)); });
}

int64_t Marker::since(const Timestamp& earlier) const {
  auto timeOf = [&](const Marker& marker) {
    return queryValue<cl_ulong>(context_.api().clGetEventProfilingInfo, marker.handle(),
                                CL_PROFILING_COMMAND_END);
  };
  return static_cast<int64_t>(timeOf(*this) - timeOf(static_cast<const Marker&>(earlier)));
}

} // namespace reamp::runtime::opencl
