#pragma once

#include "runtime/devices/vulkan/memory.h"

#include <deque>

namespace reamp::runtime::vulkan {

class Timeline;

/// Commands that are submitted together. Reaching it implies that all earlier batches have finished.
class Batch final : public Fence {
public:
  Batch(const Context& context, Timeline& timeline);

  /// Unless `nanoseconds` is 0, it first submits a batch that is still open.
  bool wait(uint64_t nanoseconds) override;

private:
  friend Timeline;

  const Context& context_;
  Timeline& timeline_;
  Owned<VkCommandPool, &DeviceApi::vkDestroyCommandPool> pool_;
  Owned<VkFence, &DeviceApi::vkDestroyFence> fence_;
  VkCommandBuffer commands_ = nullptr;
  std::atomic<VkResult> submission_{VK_NOT_READY};
  std::vector<std::shared_ptr<void>> kept_;
};

/// The one queue of a device, in which the commands of all its streams stand in the order of their calls. A
/// barrier separates only those that share a buffer.
class Timeline {
public:
  explicit Timeline(const Context& context);

  /// Submits what is open, and waits for everything.
  void finish();
  void flush();

  /// Throws before locking if the driver is gone, since a fork may have left the mutex locked.
  void lock();
  void unlock() { mutex_.unlock(); }

  // These need the lock.

  /// Returns where to record a command, after a barrier if an earlier one could still be using the buffers.
  VkCommandBuffer beginCommand(std::span<VulkanBuffer* const> buffers);
  /// Returns the command's batch, which it submits if it is full or `isUrgent`.
  std::shared_ptr<Batch> endCommand(bool isUrgent = false);
  /// Returns its batch. No command overlaps it.
  std::shared_ptr<Batch> writeTimestamp(VkQueryPool pool, uint32_t query, Edge edge);
  /// Lets the host read what the open batch writes.
  void publishToHost() { hasHostWrites_ = true; }
  /// Keeps something alive until every command so far has finished.
  void keep(std::shared_ptr<void> resource);
  /// Fills the start of a buffer with whole words, which the command itself carries.
  void fill(VulkanBuffer& buffer, std::span<const char> bytes);
  /// Makes sure that the batch has been submitted. The caller is about to wait for it.
  void hurry(const Batch& batch);

private:
  Batch& open();
  std::shared_ptr<Batch> reuseOrCreate();
  void retireFinished();
  void barrier(VkPipelineStageFlags laterStages, VkAccessFlags laterAccesses);
  void submit();

  const Context& context_;
  VkQueue queue_ = nullptr;
  std::mutex mutex_;
  std::shared_ptr<Batch> open_;
  std::deque<std::shared_ptr<Batch>> running_; ///< Oldest first.
  std::deque<std::shared_ptr<Batch>> finished_;
  uint64_t epoch_ = 1;
  uint32_t commands_ = 0;
  uint32_t batchSize_ = 1;
  uint32_t timedCommands_ = 0; ///< Those between their timestamps, which keep a full batch open.
  bool hasSplitTimedCommand_ = false;
  bool hasHostWrites_ = false;
  VkResult failure_ = VK_SUCCESS;
};

} // namespace reamp::runtime::vulkan
