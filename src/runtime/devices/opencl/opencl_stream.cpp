#include "runtime/devices/opencl/opencl_stream.h"

#include "runtime/device/dispatch_plan.h"
#include "runtime/device/staged_stream.h"
#include "runtime/devices/opencl/program.h"
#include "runtime/devices/opencl/resources.h"
#include "runtime/devices/opencl/transfers.h"

namespace reamp::runtime::opencl {
namespace {

Memory onDevice(Buffer& buffer) {
  return {DeviceBuffer::handleOf(buffer), nullptr};
}

Memory onHost(char* data) {
  return {nullptr, data};
}

class OpenClStream final : public StagedStream {
public:
  OpenClStream(Context& context, StagingPools& pools)
      : StagedStream(pools), context_(context), queue_(context.createQueue()) {}
  ~OpenClStream() override { context_.finishAndRelease(queue_); }

  void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) override {
    for (const Transfer& transfer : transfers)
      queueTransfer(context_, queue_, onDevice(from), onDevice(to), transfer);
  }

  void launch(const Launch& launch) override {
    checkBufferRanges(context_.path(), context_.description().limits, launch);
    const auto& program = static_cast<const KernelProgram&>(launch.program);
    BuiltKernel& kernel = program.current();
    cl_int result = tryLaunch(kernel, launch);
    if ((result == CL_INVALID_WORK_GROUP_SIZE || result == CL_OUT_OF_RESOURCES) &&
        program.foldInsteadOf(kernel))
      result = tryLaunch(program.current(), launch);
    checkLaunch(result, launch);
  }

  std::shared_ptr<Fence> mark() override { return std::make_shared<Marker>(context_, queue_); }

  std::unique_ptr<Timestamp> stamp(Edge) override { return std::make_unique<Marker>(context_, queue_); }

  void waitFor(Fence& fence) override {
    cl_event event = static_cast<Marker&>(fence).handle();
    context_.check(context_.api().clEnqueueBarrierWithWaitList(queue_, 1, &event, nullptr),
                   "order two queues");
  }

  void flush() override { context_.checkWork(context_.api().clFlush(queue_)); }
  void finish() override { context_.checkWork(context_.api().clFinish(queue_)); }

private:
  void queueUpload(Buffer& staging, Buffer& to, const Transfer& transfer) override {
    queueTransfer(context_, queue_, onHost(staging.host), onDevice(to), transfer);
  }

  void queueDownload(Buffer& from, Buffer& staging, const Transfer& transfer) override {
    queueTransfer(context_, queue_, onDevice(from), onHost(staging.host), transfer);
  }

  void downloadLater(Buffer& from, char* to, std::span<const Transfer> transfers) override {
    for (const Transfer& transfer : transfers)
      queueTransfer(context_, queue_, onDevice(from), onHost(to), transfer);
  }

  void checkLaunch(cl_int result, const Launch& launch) const {
    context_.check(result, "launch the kernel at ", launch.image.file, ":", launch.image.line);
  }

  // One buffer serves all launches, since the queue runs them in order.
  Buffer& grown(std::unique_ptr<DeviceBuffer>& buffer, uint64_t size) {
    if (!buffer || buffer->size() < size)
      buffer = std::make_unique<DeviceBuffer>(context_, std::max<uint64_t>(size, sizeof(uint32_t)));
    return *buffer;
  }

  /// Returns an error only if nothing of the kernel has been queued.
  cl_int tryLaunch(BuiltKernel& kernel, const Launch& launch) {
    const Api& api = context_.api();
    const image::Code& code = kernel.code();
    const DispatchPlan plan(kernel.limits(), launch, code);

    std::scoped_lock lock(buffersMutex_, kernel.mutex());
    cl_uint parameter = 1;
    auto pass = [&](Buffer& buffer) {
      cl_mem memory = DeviceBuffer::handleOf(buffer);
      checkLaunch(
          api.clSetKernelArg(kernel.handle(), parameter++, sizeof(cl_mem), static_cast<void*>(&memory)),
          launch);
    };
    if (code.blockPlace != image::BlockPlace::None) {
      const uint64_t size = paddedBlockSize(launch.image);
      upload({launch.arguments, nullptr}, grown(block_, size), {{Transfer{size, 1, 1, {}, {}}}});
      pass(*block_);
    }
    if (code.isFolded)
      pass(grown(scratch_, plan.scratchSize()));
    if (kernel.tables())
      pass(*kernel.tables());
    for (size_t i = 0; i < launch.buffers.size(); ++i)
      if (image::isUsed(launch.image.slots[i]))
        pass(*launch.buffers[i]);
    if (code.takesTileMemory)
      checkLaunch(api.clSetKernelArg(kernel.handle(), parameter,
                                     std::max(image::launchTileBytes(launch.image, launch.arguments),
                                              image::kTileMemoryUnit),
                                     nullptr),
                  launch);

    std::optional<cl_int> firstResult;
    plan.forEach([&](const Size3& groups, std::span<const uint32_t> words) {
      if (firstResult.value_or(CL_SUCCESS) != CL_SUCCESS)
        return;
      const size_t local[] = {plan.group()[0], plan.group()[1], plan.group()[2]};
      const size_t global[] = {groups[0] * local[0], groups[1] * local[1], groups[2] * local[2]};
      checkLaunch(api.clSetKernelArg(kernel.handle(), 0, words.size_bytes(), words.data()), launch);
      cl_int result =
          api.clEnqueueNDRangeKernel(queue_, kernel.handle(), 3, nullptr, global, local, 0, nullptr, nullptr);
      if (firstResult)
        checkLaunch(result, launch);
      firstResult = result;
    });
    return firstResult.value_or(CL_SUCCESS);
  }

  Context& context_;
  cl_command_queue queue_;

  std::mutex buffersMutex_;
  std::unique_ptr<DeviceBuffer> block_;
  std::unique_ptr<DeviceBuffer> scratch_;
};

} // namespace

std::unique_ptr<Stream> createStream(Context& context, StagingPools& pools) {
  return std::make_unique<OpenClStream>(context, pools);
}

} // namespace reamp::runtime::opencl
