#include "runtime/api/boundary.h"
#include "runtime/compute/function.h"
#include "runtime/compute/module.h"
#include "runtime/compute/ranges.h"
#include "runtime/core/instant.h"

using namespace reamp::runtime;
using namespace reamp::runtime::compute;

struct reamp_timestamp {
  Instant instant;
};

namespace {

Queue& queueOrDefault(reamp_queue* queue) {
  return queue ? static_cast<Queue&>(*queue) : defaultQueue();
}

template <class Handle>
reamp_status give(Handle** result, const char* name, const auto& make) {
  return guarded([&] {
    Handle*& place = required(result, name);
    place = make();
  });
}

template <class Bytes>
Bytes* requiredBytes(Bytes* data, const char* name) {
  required(static_cast<const char*>(data), name);
  return data;
}

} // namespace

reamp_status reamp_buffer_create(reamp_queue* queue, uint64_t size, const void* data, reamp_buffer** buffer) {
  return give(buffer, "buffer", [&] { return new DataBuffer(queueOrDefault(queue), size, data); });
}

reamp_status reamp_image_create(reamp_queue* queue, const reamp_image_shape* shape, const void* data,
                                reamp_buffer** image) {
  return give(image, "image",
              [&] { return new DataBuffer(queueOrDefault(queue), required(shape, "shape"), data); });
}

void reamp_buffer_release(reamp_buffer* buffer) {
  if (buffer)
    static_cast<DataBuffer*>(buffer)->release();
}

uint64_t reamp_buffer_size(const reamp_buffer* buffer) {
  return ask<const DataBuffer>(buffer, "buffer", &DataBuffer::size);
}

reamp_status reamp_buffer_write(reamp_buffer* buffer, uint64_t offset, const void* data, uint64_t size) {
  return guarded(
      [&] { required<DataBuffer>(buffer, "buffer").write(offset, requiredBytes(data, "data"), size); });
}

reamp_status reamp_buffer_read(reamp_buffer* buffer, uint64_t offset, void* data, uint64_t size) {
  return waiting(
      [&] { required<DataBuffer>(buffer, "buffer").read(offset, requiredBytes(data, "data"), size); });
}

reamp_status reamp_buffer_fill(reamp_buffer* buffer, uint64_t offset, uint8_t byte, uint64_t size) {
  return guarded([&] { required<DataBuffer>(buffer, "buffer").fill(offset, static_cast<char>(byte), size); });
}

reamp_status reamp_buffer_copy(reamp_buffer* to, uint64_t toOffset, reamp_buffer* from, uint64_t fromOffset,
                               uint64_t size) {
  return guarded([&] {
    required<DataBuffer>(to, "to").copyFrom(required<DataBuffer>(from, "from"), fromOffset, toOffset, size);
  });
}

reamp_status reamp_module_load(const void* bytes, size_t size, reamp_module** module) {
  return give(module, "module", [&] {
    return &Module::load({static_cast<const char*>(requiredBytes(bytes, "bytes")), size}, "the module");
  });
}

reamp_status reamp_module_load_file(const char* path, reamp_module** module) {
  return give(module, "module", [&] { return &Module::loadFile(&required(path, "path")); });
}

const char* reamp_module_kernel_name(const reamp_module* module, uint32_t index) {
  return ask<const Module>(module, "module", [&](const Module& own) {
    return index < own.kernels().size() ? own.kernels()[index]->image().name.c_str() : nullptr;
  });
}

reamp_status reamp_function_create(reamp_module* module, const char* name, reamp_function** function) {
  return give(function, "function",
              [&] { return new Function(required<Module>(module, "module").kernel(name)); });
}

void reamp_function_release(reamp_function* function) {
  delete static_cast<Function*>(function);
}

const reamp_parameter_info* reamp_function_parameter(const reamp_function* function, uint32_t index) {
  return ask<const Function>(function, "function", [&](const Function& own) { return own.parameter(index); });
}

uint32_t reamp_function_group_size(const reamp_function* function, uint32_t axis) {
  return ask<const Function>(function, "function", [&](const Function& own) {
    return axis < 3 ? own.kernel().image().requiredTile[axis] : 0;
  });
}

reamp_status reamp_bind_value(reamp_function* function, const char* name, const void* data, size_t size) {
  return guarded([&] {
    required<Function>(function, "function")
        .bindValue(&required(name, "name"), requiredBytes(data, "data"), size);
  });
}

reamp_status reamp_bind_buffer(reamp_function* function, const char* name, reamp_buffer* buffer) {
  return reamp_bind_buffer_range(function, name, buffer, 0, reamp_buffer_size(buffer));
}

reamp_status reamp_bind_buffer_range(reamp_function* function, const char* name, reamp_buffer* buffer,
                                     uint64_t offset, uint64_t size) {
  return guarded([&] {
    required<Function>(function, "function")
        .bindBuffer(&required(name, "name"), required<DataBuffer>(buffer, "buffer"), offset, size);
  });
}

reamp_status reamp_bind_local(reamp_function* function, const char* name, size_t size) {
  return guarded([&] { required<Function>(function, "function").bindLocal(&required(name, "name"), size); });
}

reamp_status reamp_bind_sampler(reamp_function* function, const char* name, uint32_t sampler) {
  return guarded(
      [&] { required<Function>(function, "function").bindSampler(&required(name, "name"), sampler); });
}

reamp_status reamp_dispatch(reamp_queue* queue, reamp_function* function, uint32_t x, uint32_t y,
                            uint32_t z) {
  return guarded([&] {
    auto& own = required<Function>(function, "function");
    own.dispatch(queueOrDefault(queue), gridOfGroups(own.kernel(), {x, y, z}));
  });
}

reamp_status reamp_dispatch_range(reamp_queue* queue, reamp_function* function, uint32_t dimensions,
                                  const size_t* offset, const size_t* globalSize, const size_t* localSize) {
  return guarded([&] {
    auto& own = required<Function>(function, "function");
    own.dispatch(
        queueOrDefault(queue),
        gridOfRange(own.kernel(), {&required(globalSize, "global_size"), dimensions}, offset, localSize));
  });
}

reamp_status reamp_timestamp_create(reamp_queue* queue, reamp_timestamp** timestamp) {
  return give(timestamp, "timestamp", [&] { return new reamp_timestamp{{queueOrDefault(queue), true}}; });
}

reamp_status reamp_timestamp_elapsed(const reamp_timestamp* start, const reamp_timestamp* end,
                                     int64_t* nanoseconds) {
  return waiting([&] {
    int64_t& result = required(nanoseconds, "nanoseconds");
    const Instant& first = required(start, "start").instant;
    const Instant& second = required(end, "end").instant;
    if (&first.accelerator() != &second.accelerator())
      fail(REAMP_INVALID_ARGUMENT, "the timestamps belong to ", first.accelerator().info().path, " and ",
           second.accelerator().info().path, ", whose clocks differ");
    const trace::Call call(trace::Cause::Wait);
    first.wait(REAMP_WAIT_FOREVER);
    second.wait(REAMP_WAIT_FOREVER);
    result = second.since(first);
  });
}

void reamp_timestamp_release(reamp_timestamp* timestamp) {
  delete timestamp;
}
