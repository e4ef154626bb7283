#pragma once

#include "runtime/devices/vulkan/timeline.h"

namespace reamp::runtime::vulkan {

/// Hands out the queries of one pool after another. A pool goes with the last of its stamps.
class Timestamps {
public:
  using Pool = Owned<VkQueryPool, &DeviceApi::vkDestroyQueryPool>;

  Timestamps(const Context& context, Timeline& timeline) : context_(context), timeline_(timeline) {}

  /// Needs the timeline's lock.
  std::unique_ptr<Timestamp> record(Edge edge);

private:
  const Context& context_;
  Timeline& timeline_;
  std::shared_ptr<Pool> pool_;
  uint32_t used_ = 0;
};

} // namespace reamp::runtime::vulkan
