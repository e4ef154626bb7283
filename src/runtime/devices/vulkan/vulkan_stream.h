#pragma once

#include "runtime/device/staging_pool.h"
#include "runtime/devices/vulkan/descriptors.h"
#include "runtime/devices/vulkan/timestamps.h"
#include "runtime/devices/vulkan/unpacker.h"

namespace reamp::runtime::vulkan {

/// What the streams of one device share.
struct Shared {
  Shared(const InstanceApi& instance, const Description& description, const DriverLife& life)
      : context(instance, description, life) {}

  Context context;
  Heap deviceMemory{context, Heap::Kind::Device};
  Heap stagingMemory{context, Heap::Kind::Staging};
  Timeline timeline{context};
  Unpacker unpacker;

  // These need the timeline's lock. One block and one scratch buffer serve all launches.
  DescriptorCache descriptors{context, timeline};
  Timestamps timestamps{context, timeline};
  std::shared_ptr<VulkanBuffer> block;
  std::string blockContents;
  std::shared_ptr<VulkanBuffer> scratch;
};

std::unique_ptr<Stream> createStream(Shared& shared, StagingPools& pools);

} // namespace reamp::runtime::vulkan
