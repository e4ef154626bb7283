#pragma once

#include "runtime/device/staging_pool.h"

namespace reamp::runtime {

/// A stream of a GPU that reaches only staging memory well. Other host memory travels in blocks, so that the
/// host fills or empties one while the bus carries another.
class StagedStream : public Stream {
public:
  explicit StagedStream(StagingPools& pools) : pools_(pools) {}

  void upload(HostMemory from, Buffer& to, std::span<const Transfer> transfers) final;
  void download(Buffer& from, HostMemory to, std::span<const Transfer> transfers,
                Completion completion) final;

protected:
  virtual void queueUpload(Buffer& staging, Buffer& to, const Transfer& transfer) = 0;
  virtual void queueDownload(Buffer& from, Buffer& staging, const Transfer& transfer) = 0;
  /// Into ordinary memory, without waiting.
  virtual void downloadLater(Buffer& from, char* to, std::span<const Transfer> transfers) = 0;
  /// Like `mark`, but it may leave the commands batched until somebody waits for the fence.
  virtual std::shared_ptr<Fence> markLazily() { return mark(); }

  void downloadNow(Buffer& from, char* to, std::span<const Transfer> transfers);
  StagingPools& pools() const { return pools_; }

private:
  StagingPools& pools_;
};

} // namespace reamp::runtime
