#include "runtime/devices/vulkan/timeline.h"

#include "runtime/device/polling.h"

namespace reamp::runtime::vulkan {
namespace {

// After a wait the device is idle, so the first command starts alone. Batches then double up to this size.
constexpr uint32_t kLargestBatch = 128;
constexpr size_t kMostRunningBatches = 64;
constexpr size_t kMostSpareBatches = 32;
constexpr size_t kLargestUpdate = 65536;

constexpr VkPipelineStageFlags kStages =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkAccessFlags kWrites = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
constexpr VkAccessFlags kReads =
    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;

} // namespace

Batch::Batch(const Context& context, Timeline& timeline)
    : context_(context), timeline_(timeline), pool_(context), fence_(context) {
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                     .queueFamilyIndex = context.description().queueFamily};
  context.check(pool_.create(&DeviceApi::vkCreateCommandPool, &pool), "create a command pool");
  const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  context.check(fence_.create(&DeviceApi::vkCreateFence, &fence), "create a fence");
  const VkCommandBufferAllocateInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = pool_.get(),
                                             .commandBufferCount = 1};
  context.check(context.api().vkAllocateCommandBuffers(context.device(), &commands, &commands_),
                "create a command buffer");
}

bool Batch::wait(uint64_t nanoseconds) {
  const DeviceApi& api = context_.api();
  if (submission_ == VK_NOT_READY) {
    if (nanoseconds == 0)
      return false;
    timeline_.flush();
  }
  context_.check(submission_, "start its work");
  auto isReached = [&] {
    VkResult result = api.vkGetFenceStatus(context_.device(), fence_.get());
    if (result != VK_NOT_READY)
      context_.check(result, "finish its work");
    return result == VK_SUCCESS;
  };
  auto waitForever = [&] {
    VkResult result = VK_TIMEOUT;
    while (result == VK_TIMEOUT)
      result = api.vkWaitForFences(context_.device(), 1, &fence_.get(), VK_TRUE, UINT64_MAX);
    context_.check(result, "finish its work");
  };
  // A software driver needs the core that polling would take.
  return pollAndWait(nanoseconds,
                     context_.description().info.isEmulated ? kGpuPollingTime.zero() : kGpuPollingTime,
                     isReached, waitForever);
}

Timeline::Timeline(const Context& context) : context_(context) {
  context.api().vkGetDeviceQueue(context.device(), context.description().queueFamily, 0, &queue_);
}

void Timeline::lock() {
  context_.life().check();
  mutex_.lock();
}

void Timeline::flush() {
  std::lock_guard lock(*this);
  submit();
}

void Timeline::finish() {
  std::lock_guard lock(*this);
  submit();
  for (const std::shared_ptr<Batch>& batch : running_)
    batch->wait(REAMP_WAIT_FOREVER);
}

VkCommandBuffer Timeline::beginCommand(std::span<VulkanBuffer* const> buffers) {
  VkCommandBuffer commands = open().commands_;
  if (std::ranges::count(buffers, epoch_, &VulkanBuffer::lastEpoch) != 0) {
    barrier(kStages, kReads | kWrites);
    ++epoch_;
  }
  for (VulkanBuffer* buffer : buffers)
    buffer->lastEpoch = epoch_;
  return commands;
}

std::shared_ptr<Batch> Timeline::endCommand(bool isUrgent) {
  std::shared_ptr<Batch> batch = open_;
  if ((++commands_ >= batchSize_ && timedCommands_ == 0) || isUrgent) {
    batchSize_ = std::min(2 * batchSize_, kLargestBatch);
    submit();
  }
  return batch;
}

std::shared_ptr<Batch> Timeline::writeTimestamp(VkQueryPool pool, uint32_t query, Edge edge) {
  VkCommandBuffer commands = open().commands_;
  context_.api().vkCmdResetQueryPool(commands, pool, query, 1);
  context_.api().vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, query);
  barrier(kStages, kReads | kWrites);
  if (edge == Edge::Begin) {
    ++timedCommands_;
    return open_;
  }
  if (edge == Edge::End)
    --timedCommands_;
  return endCommand(std::exchange(hasSplitTimedCommand_, false));
}

void Timeline::keep(std::shared_ptr<void> resource) {
  open().kept_.push_back(std::move(resource));
}

void Timeline::fill(VulkanBuffer& buffer, std::span<const char> bytes) {
  VkCommandBuffer commands = beginCommand({{&buffer}});
  for (size_t done = 0; done < bytes.size(); done += kLargestUpdate)
    context_.api().vkCmdUpdateBuffer(commands, buffer.handle(), done,
                                     std::min(bytes.size() - done, kLargestUpdate), &bytes[done]);
}

void Timeline::hurry(const Batch& batch) {
  batchSize_ = 1;
  if (&batch == open_.get())
    submit();
}

Batch& Timeline::open() {
  if (!open_) {
    std::shared_ptr<Batch> batch = reuseOrCreate();
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    context_.check(context_.api().vkBeginCommandBuffer(batch->commands_, &begin), "record commands");
    open_ = std::move(batch);
  }
  return *open_;
}

// A batch that somebody holds as a fence must stay reached.
std::shared_ptr<Batch> Timeline::reuseOrCreate() {
  retireFinished();
  auto spare = std::ranges::find(finished_, 1, [](const auto& batch) { return batch.use_count(); });
  if (spare == finished_.end())
    return std::make_shared<Batch>(context_, *this);
  std::atomic_thread_fence(std::memory_order_acquire);
  std::shared_ptr<Batch> batch = std::move(*spare);
  finished_.erase(spare);
  context_.check(context_.api().vkResetFences(context_.device(), 1, &batch->fence_.get()), "reset a fence");
  context_.check(context_.api().vkResetCommandPool(context_.device(), batch->pool_.get(), 0),
                 "reset commands");
  batch->submission_ = VK_NOT_READY;
  return batch;
}

void Timeline::retireFinished() {
  while (!running_.empty() &&
         running_.front()->wait(running_.size() >= kMostRunningBatches ? REAMP_WAIT_FOREVER : 0)) {
    running_.front()->kept_.clear();
    finished_.push_back(std::move(running_.front()));
    running_.pop_front();
    if (finished_.size() > kMostSpareBatches)
      finished_.pop_front();
  }
}

void Timeline::barrier(VkPipelineStageFlags laterStages, VkAccessFlags laterAccesses) {
  const VkMemoryBarrier memory{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = kWrites, .dstAccessMask = laterAccesses};
  context_.api().vkCmdPipelineBarrier(open_->commands_, kStages, laterStages, 0, 1, &memory, 0, nullptr, 0,
                                      nullptr);
}

// After a batch that could not be submitted, none may run on the data that it should have made.
void Timeline::submit() {
  if (!open_)
    return;
  if (std::exchange(hasHostWrites_, false))
    barrier(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  Batch& batch = *running_.emplace_back(std::move(open_));
  commands_ = 0;
  hasSplitTimedCommand_ = timedCommands_ != 0;
  const VkSubmitInfo request{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &batch.commands_};
  if (failure_ == VK_SUCCESS)
    failure_ = context_.api().vkEndCommandBuffer(batch.commands_);
  if (failure_ == VK_SUCCESS)
    failure_ = context_.api().vkQueueSubmit(queue_, 1, &request, batch.fence_.get());
  if (failure_ != VK_SUCCESS)
    context_.life().note(REAMP_DEVICE_REMOVED);
  batch.submission_ = failure_;
  context_.check(failure_, "start its work");
}

} // namespace reamp::runtime::vulkan
