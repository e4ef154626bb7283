#include "runtime/api/boundary.h"
#include "runtime/support/thread_pool.h"

#include <algorithm>

using namespace reamp::runtime;

namespace {

template <class Item, class Out>
void handOver(const std::vector<Item>& items, Out* out, size_t capacity, size_t* count) {
  size_t& total = required(count, "count");
  if (capacity != 0)
    std::copy_n(items.begin(), std::min(items.size(), capacity), &required(out, "the list"));
  total = items.size();
}

} // namespace

reamp_status reamp_device_list(reamp_listing listing, reamp_device** devices, size_t capacity,
                               size_t* count) {
  return guarded([&] { handOver(registry().list(listing), devices, capacity, count); });
}

reamp_status reamp_driver_problems(reamp_driver_problem* problems, size_t capacity, size_t* count) {
  return guarded([&] { handOver(registry().problems(), problems, capacity, count); });
}

reamp_status reamp_device_find(const char* path, reamp_device** device) {
  return guarded([&] { required(device, "device") = &registry().find(&required(path, "path")); });
}

reamp_status reamp_device_set_default(const char* path, int* accepted) {
  return guarded([&] {
    int& result = required(accepted, "accepted");
    result = registry().setDefault(&required(path, "path"));
  });
}

const reamp_device_info* reamp_device_get_info(const reamp_device* device) {
  return ask<const Accelerator>(device, "device", [](auto& own) { return &own.publicInfo(); });
}

reamp_access reamp_device_default_cpu_access(const reamp_device* device) {
  return ask<const Accelerator>(device, "device", &Accelerator::defaultCpuAccess);
}

reamp_status reamp_device_set_default_cpu_access(reamp_device* device, reamp_access access, int* accepted) {
  return guarded([&] {
    int& result = required(accepted, "accepted");
    result = required<Accelerator>(device, "device").setDefaultCpuAccess(access);
  });
}

reamp_queue* reamp_device_default_queue(reamp_device* device) {
  return ask<Accelerator>(device, "device", [](auto& own) { return &own.defaultQueue(); });
}

reamp_status reamp_thread_count(uint32_t* count) {
  return guarded([&] { required(count, "count") = ThreadPool::shared().threads(); });
}

reamp_status reamp_share_processors(uint32_t sharers, uint32_t onMachine) {
  return guarded([&] {
    if (sharers == 0 || onMachine == 0)
      fail(REAMP_INVALID_ARGUMENT,
           "the processes that share the CPUs include this one, so there cannot be 0");
    ThreadPool::shared().limitTo(usableThreads({sharers, onMachine}));
  });
}
