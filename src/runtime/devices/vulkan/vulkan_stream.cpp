#include "runtime/devices/vulkan/vulkan_stream.h"

#include "runtime/device/dispatch_plan.h"
#include "runtime/device/staged_stream.h"
#include "runtime/devices/vulkan/program.h"
#include "runtime/support/inline_array.h"

namespace reamp::runtime::vulkan {
namespace {

constexpr size_t kUsualBuffers = 32;
constexpr size_t kRowsPerCopy = 256;
// So much work makes the cost of a submission small, and a watchdog times each submission.
constexpr uint64_t kThreadsWorthABatch = uint64_t{1} << 27;

/// A point in a stream that has asynchronous downloads before it.
class FenceAfterDownloads final : public Fence {
public:
  FenceAfterDownloads(std::shared_ptr<Batch> batch, std::shared_future<void> downloads)
      : batch_(std::move(batch)), downloads_(std::move(downloads)) {}

  bool wait(uint64_t nanoseconds) override {
    const auto start = std::chrono::steady_clock::now();
    if (!batch_->wait(nanoseconds))
      return false;
    const std::shared_future<void> own = downloads_;
    if (nanoseconds != REAMP_WAIT_FOREVER &&
        own.wait_until(start + std::chrono::nanoseconds(nanoseconds)) != std::future_status::ready)
      return false;
    own.get();
    return true;
  }

private:
  std::shared_ptr<Batch> batch_;
  const std::shared_future<void> downloads_;
};

class VulkanStream final : public StagedStream {
public:
  VulkanStream(Shared& shared, StagingPools& pools)
      : StagedStream(pools), shared_(shared), context_(shared.context), timeline_(shared.timeline) {}

  void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) override {
    std::lock_guard lock(timeline_);
    recordCopy(from, to, transfers);
  }

  void launch(const Launch& launch) override {
    const ShaderLimits& limits = context_.description().limits;
    checkBufferRanges(context_.path(), limits, launch);
    const auto& program = static_cast<const KernelProgram&>(launch.program);
    const DispatchPlan plan(limits, launch, program.code());

    InlineArray<VulkanBuffer*, kUsualBuffers> buffers(launch.buffers.size() + Bindings::kOtherBuffers);
    InlineArray<uint32_t, kUsualBuffers> specialization(KernelProgram::kFirstSlotPlace +
                                                        launch.buffers.size());
    uint32_t count = 0;
    size_t constants = KernelProgram::kFirstSlotPlace;
    for (size_t i = 0; i < launch.buffers.size(); ++i) {
      if (!image::isUsed(launch.image.slots[i]))
        continue;
      buffers[count] = &VulkanBuffer::of(*launch.buffers[i]);
      uint32_t place = std::ranges::find(buffers.items(), buffers[count]) - buffers.items().begin();
      specialization[constants++] = place;
      count += place == count;
    }
    std::ranges::copy(plan.group(), &specialization[0]);
    const uint32_t tileBytes =
        program.code().takesTileMemory ? image::launchTileBytes(launch.image, launch.arguments) : 0;
    specialization[KernelProgram::kTileWordsPlace] = std::max<uint32_t>(tileBytes / sizeof(uint32_t), 1);
    specialization[KernelProgram::kBufferCountPlace] = count;
    const Pipeline& pipeline = program.pipeline(specialization.items().first(constants));

    std::lock_guard lock(timeline_);
    const image::BlockPlace blockPlace = program.code().blockPlace;
    const Bindings bindings{.slots = buffers.items().first(count),
                            .block = blockPlace == image::BlockPlace::None ? nullptr : &filledBlock(launch),
                            .isBlockUniform = blockPlace == image::BlockPlace::Uniform,
                            .scratch = program.code().isFolded ? &grown(shared_.scratch, plan.scratchSize())
                                                               : nullptr,
                            .tables = program.tables()};
    for (VulkanBuffer* other : {bindings.block, bindings.scratch, bindings.tables})
      if (other)
        buffers[count++] = other;
    VkDescriptorSet set = count == 0 ? nullptr : shared_.descriptors.find(pipeline.setLayout.get(), bindings);
    recordDispatches(plan, pipeline, set, buffers.items().first(count));
  }

  std::shared_ptr<Fence> mark() override {
    std::lock_guard lock(timeline_);
    if (!last_)
      return nullptr;
    timeline_.hurry(*last_);
    if (!downloads_.valid())
      return last_;
    auto fence = std::make_shared<FenceAfterDownloads>(last_, downloads_);
    if (downloads_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
      downloads_ = {};
    return fence;
  }

  std::unique_ptr<Timestamp> stamp(Edge edge) override {
    std::lock_guard lock(timeline_);
    return shared_.timestamps.record(edge);
  }

  // The timeline orders the commands of all streams, and the unpacker their downloads. Only `finish` needs
  // telling.
  void waitFor(Fence&) override {
    std::lock_guard lock(timeline_);
    timeline_.beginCommand({});
    last_ = timeline_.endCommand();
  }

  void flush() override { timeline_.flush(); }

  void finish() override {
    if (std::shared_ptr<Fence> fence = mark())
      fence->wait(REAMP_WAIT_FOREVER);
  }

private:
  void queueUpload(Buffer& staging, Buffer& to, const Transfer& transfer) override {
    copy(staging, to, {&transfer, 1});
  }

  void queueDownload(Buffer& from, Buffer& staging, const Transfer& transfer) override {
    copy(from, staging, {&transfer, 1});
  }

  // Later commands may overwrite the buffer before the host gets to it, so all of it is staged at once.
  void downloadLater(Buffer& from, char* to, std::span<const Transfer> transfers) override {
    Unpacker::Download download{.to = to};
    std::vector<Transfer> packings;
    uint64_t size = 0;
    for (const Transfer& transfer : transfers) {
      packings.emplace_back(transfer.packing()).to.offset = size;
      download.transfers.emplace_back(transfer.unpacking()).from.offset = size;
      size += transfer.bytes();
    }
    try {
      download.staging = std::make_unique<VulkanBuffer>(shared_.stagingMemory, size);
    } catch (const Error& error) {
      if (error.status() != REAMP_OUT_OF_MEMORY)
        throw;
      shared_.unpacker.finish();
      return downloadNow(from, to, transfers);
    }
    std::lock_guard lock(timeline_);
    recordCopy(from, *download.staging, packings);
    timeline_.hurry(*last_);
    download.batch = last_;
    downloads_ = shared_.unpacker.add(std::move(download));
  }

  std::shared_ptr<Fence> markLazily() override {
    std::lock_guard lock(timeline_);
    return last_;
  }

  // The rest needs the timeline's lock.

  void recordCopy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) {
    VulkanBuffer* const buffers[] = {&VulkanBuffer::of(from), &VulkanBuffer::of(to)};
    VkCommandBuffer commands = timeline_.beginCommand(buffers);
    VkBufferCopy rows[kRowsPerCopy];
    uint32_t count = 0;
    auto recordRows = [&] {
      if (count != 0)
        context_.api().vkCmdCopyBuffer(commands, buffers[0]->handle(), buffers[1]->handle(),
                                       std::exchange(count, 0), rows);
    };
    for (const Transfer& transfer : transfers) {
      splitTransfer(transfer, transfer.width, [&](const Transfer& row) {
        rows[count++] = {row.from.offset, row.to.offset, row.width};
        if (count == kRowsPerCopy)
          recordRows();
      });
    }
    recordRows();
    if (to.host)
      timeline_.publishToHost();
    last_ = timeline_.endCommand();
  }

  void recordDispatches(const DispatchPlan& plan, const Pipeline& pipeline, VkDescriptorSet set,
                        std::span<VulkanBuffer* const> buffers) {
    const DeviceApi& api = context_.api();
    plan.forEach([&](const Size3& groups, std::span<const uint32_t> words) {
      VkCommandBuffer commands = timeline_.beginCommand(buffers);
      api.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle.get());
      if (set)
        api.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout.get(), 0, 1,
                                    &set, 0, nullptr);
      api.vkCmdPushConstants(commands, pipeline.layout.get(), VK_SHADER_STAGE_COMPUTE_BIT, 0,
                             words.size_bytes(), words.data());
      api.vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
      last_ = timeline_.endCommand(volumeOf(groups) * volumeOf(plan.group()) >= kThreadsWorthABatch);
    });
  }

  VulkanBuffer& grown(std::shared_ptr<VulkanBuffer>& buffer, uint64_t size) {
    if (!buffer || buffer->size() < size) {
      timeline_.keep(buffer);
      buffer = std::make_shared<VulkanBuffer>(shared_.deviceMemory, size);
    }
    return *buffer;
  }

  VulkanBuffer& filledBlock(const Launch& launch) {
    const std::string_view bytes(launch.arguments, paddedBlockSize(launch.image));
    if (bytes != shared_.blockContents) {
      shared_.blockContents.clear();
      timeline_.fill(grown(shared_.block, std::max<uint64_t>(bytes.size(), image::kMaxUniformBlock)), bytes);
      shared_.blockContents = bytes;
    }
    return *shared_.block;
  }

  Shared& shared_;
  const Context& context_;
  Timeline& timeline_;
  std::shared_ptr<Batch> last_;
  std::shared_future<void> downloads_;
};

} // namespace

std::unique_ptr<Stream> createStream(Shared& shared, StagingPools& pools) {
  return std::make_unique<VulkanStream>(shared, pools);
}

} // namespace reamp::runtime::vulkan
