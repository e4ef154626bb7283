#pragma once

#include "runtime/devices/d3d11/connection.h"

#include <list>

namespace reamp::runtime::d3d11 {

/// Throws REAMP_UNSUPPORTED if the adapter has no feature level 11_0.
using CreateDevice = std::function<Com<ID3D11Device>(UINT flags)>;

/// The one that is listed keeps its ID3D11Device for ever. Each other ID3D11Device of the adapter has a
/// sibling, which takes another once nothing uses that.
class D3d11Device final : public Device {
public:
  D3d11Device(const Description& description, CreateDevice create, Com<ID3D11Device> first);
  explicit D3d11Device(const Description& description);

  /// Throws unless it is a device of this driver.
  static D3d11Device& of(Device& device, const char* function);

  /// Whoever calls this has a view or a buffer of the device.
  std::shared_ptr<Connection> connection();
  /// For the listed one.
  Lease adopt(Com<ID3D11Device> device);

  std::unique_ptr<Buffer> allocate(uint64_t size) override;
  std::unique_ptr<Buffer> allocateStaging(uint64_t size) override;
  std::unique_ptr<Stream> createStream() override;
  std::unique_ptr<Program> load(const reamp_kernel& kernel, const image::KernelImage& image,
                                const image::Code& code) override;
  std::string describeTileExcess(const image::KernelImage& image, const image::Code& code,
                                 const char* arguments) const override;

  Lease connect(bool isTimeoutDisabled) override;
  bool exclude(bool mayWait) override { return connection()->context.exclude(mayWait); }
  void readmit() override { connection()->context.readmit(); }

private:
  Lease findLease(const std::function<bool(D3d11Device&, const Context&)>& suits);
  Lease leaseSibling(Com<ID3D11Device> device, bool isAdopted);

  Description description_;
  CreateDevice create_;
  std::shared_ptr<Connection> kept_;
  std::weak_ptr<Connection> connection_;
  bool isAdopted_ = false;

  std::mutex mutex_;
  std::list<D3d11Device> siblings_;
};

} // namespace reamp::runtime::d3d11
