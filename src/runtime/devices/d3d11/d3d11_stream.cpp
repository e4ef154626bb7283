#include "runtime/devices/d3d11/d3d11_stream.h"

#include "runtime/support/inline_array.h"

namespace reamp::runtime::d3d11 {
namespace {

// The driver copies each piece into memory of its own.
constexpr uint64_t kLargestUpload = uint64_t{4} << 20;
constexpr size_t kUsualBuffers = 32;

class Marker final : public Timestamp {
public:
  /// Needs the context's lock.
  Marker(std::shared_ptr<Connection> connection, std::optional<Reading> reading)
      : connection_(std::move(connection)), reading_(std::move(reading)),
        event_(connection_->context, D3D11_QUERY_EVENT), downloads_(connection_->downloads.count()) {
    event_.end();
  }

  bool wait(uint64_t nanoseconds) override {
    if (!isReached_ && event_.await(nanoseconds)) {
      connection_->downloads.deliver(downloads_);
      isReached_ = true;
    }
    return isReached_;
  }

  int64_t since(const Timestamp& earlier) const override {
    const std::optional<Reading>& before = static_cast<const Marker&>(earlier).reading_;
    return reading_ && before ? reading_->since(*before) : 0;
  }

private:
  std::shared_ptr<Connection> connection_;
  std::optional<Reading> reading_;
  Query event_;
  uint64_t downloads_;
  std::atomic<bool> isReached_{false};
};

/// It has no state, since the immediate context orders all streams.
class D3d11Stream final : public Stream {
public:
  explicit D3d11Stream(D3d11Device& device) : device_(device) {}

  void upload(HostMemory from, Buffer& to, std::span<const Transfer> transfers) override {
    const std::shared_ptr<Connection> connection = device_.connection();
    ID3D11Buffer* target = targetOf(to);
    if (from.staging)
      connection->downloads.deliver(connection->downloads.count());
    std::lock_guard lock(connection->context);
    for (const Transfer& transfer : transfers) {
      splitTransfer(transfer, std::min(transfer.width, kLargestUpload), [&](const Transfer& row) {
        const D3D11_BOX box = boxOf(row.to.offset, row.width);
        connection->context.commands().UpdateSubresource(target, 0, &box, from.data + row.from.offset, 0, 0);
      });
    }
  }

  void download(Buffer& from, HostMemory to, std::span<const Transfer> transfers,
                Completion completion) override {
    const std::shared_ptr<Connection> connection = device_.connection();
    for (const Transfer& transfer : transfers)
      connection->downloads.add(DeviceBuffer::rawOf(from), to.data, transfer, completion);
    if (completion == Completion::Now)
      connection->downloads.deliver(connection->downloads.count());
  }

  void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) override {
    const std::shared_ptr<Connection> connection = device_.connection();
    Context& context = connection->context;
    ID3D11Buffer* source = DeviceBuffer::rawOf(from).handle().get();
    ID3D11Buffer* target = targetOf(to);
    std::lock_guard lock(context);
    for (const Transfer& transfer : transfers) {
      if (source != target) {
        copyRows(context, source, target, transfer);
        continue;
      }
      // Direct3D drops a copy within one buffer.
      const RawBuffer between(context, transfer.bytes());
      copyRows(context, source, between.handle().get(), transfer.packing());
      copyRows(context, between.handle().get(), target, transfer.unpacking());
    }
  }

  void launch(const Launch& launch) override {
    InlineArray<const RawBuffer*, kUsualBuffers> buffers(launch.buffers.size());
    for (size_t i = 0; i < launch.buffers.size(); ++i)
      buffers[i] = launch.buffers[i] ? &DeviceBuffer::rawOf(*launch.buffers[i]) : nullptr;
    device_.connection()->launcher.launch(launch, buffers.items());
  }

  std::shared_ptr<Fence> mark() override { return place(std::nullopt); }
  std::unique_ptr<Timestamp> stamp(Edge edge) override { return place(edge); }
  void waitFor(Fence&) override {}

  void flush() override {
    const std::shared_ptr<Connection> connection = device_.connection();
    std::lock_guard lock(connection->context);
    connection->context.commands().Flush();
    connection->context.checkPresence();
  }

  void finish() override { mark()->wait(REAMP_WAIT_FOREVER); }

private:
  std::unique_ptr<Marker> place(std::optional<Edge> edge) {
    const std::shared_ptr<Connection> connection = device_.connection();
    std::lock_guard lock(connection->context);
    auto marker = std::make_unique<Marker>(connection, edge ? std::optional(connection->clock.read(*edge))
                                                            : std::nullopt);
    if (edge.value_or(Edge::Alone) == Edge::Alone)
      connection->context.commands().Flush();
    return marker;
  }

  static ID3D11Buffer* targetOf(const Buffer& buffer) {
    const RawBuffer& raw = DeviceBuffer::rawOf(buffer);
    if (!raw.takesCopies())
      fail(REAMP_UNSUPPORTED,
           "cannot copy into an array whose ID3D11Buffer has another usage than D3D11_USAGE_DEFAULT");
    return raw.handle().get();
  }

  static void copyRows(Context& context, ID3D11Buffer* from, ID3D11Buffer* to, const Transfer& transfer) {
    splitTransfer(transfer, transfer.width, [&](const Transfer& row) {
      const D3D11_BOX box = boxOf(row.from.offset, row.width);
      context.commands().CopySubresourceRegion(to, 0, row.to.offset, 0, 0, from, 0, &box);
    });
  }

  D3d11Device& device_;
};

} // namespace

std::unique_ptr<Stream> createStream(D3d11Device& device) {
  return std::make_unique<D3d11Stream>(device);
}

} // namespace reamp::runtime::d3d11
