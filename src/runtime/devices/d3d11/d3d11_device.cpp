#include "runtime/devices/d3d11/d3d11_device.h"

#include "runtime/device/host_device.h"
#include "runtime/devices/d3d11/d3d11_stream.h"

namespace reamp::runtime::d3d11 {

D3d11Device::D3d11Device(const Description& description)
    : Device(description.info), description_(description) {}

D3d11Device::D3d11Device(const Description& description, CreateDevice create, Com<ID3D11Device> first)
    : D3d11Device(description) {
  create_ = std::move(create);
  connection_ = kept_ = std::make_shared<Connection>(std::move(first), description_);
}

D3d11Device& D3d11Device::of(Device& device, const char* function) {
  auto* own = dynamic_cast<D3d11Device*>(&device);
  if (!own)
    fail(REAMP_INVALID_ARGUMENT, function,
         " needs an accelerator_view of Direct3D, such as one of d3d11:0, but was given one of ",
         device.info().path);
  return *own;
}

std::shared_ptr<Connection> D3d11Device::connection() {
  std::shared_ptr<Connection> connection = connection_.lock();
  if (!connection)
    fail(REAMP_DEVICE_REMOVED, "this ID3D11Device of ", info().path, " has been released");
  return connection;
}

std::unique_ptr<Buffer> D3d11Device::allocate(uint64_t size) {
  return std::make_unique<DeviceBuffer>(connection(), size);
}

// No memory stays mapped while Direct3D uses it.
std::unique_ptr<Buffer> D3d11Device::allocateStaging(uint64_t size) {
  return std::make_unique<HostBuffer>(size);
}

std::unique_ptr<Stream> D3d11Device::createStream() {
  return d3d11::createStream(*this);
}

std::unique_ptr<Program> D3d11Device::load(const reamp_kernel&, const image::KernelImage& image,
                                           const image::Code& code) {
  return std::make_unique<KernelProgram>(fittingCode(info().path, description_.limits, image, code));
}

std::string D3d11Device::describeTileExcess(const image::KernelImage& image, const image::Code& code,
                                            const char* arguments) const {
  return runtime::describeTileExcess(description_.limits, image, code, arguments);
}

Device::Lease D3d11Device::connect(bool isTimeoutDisabled) {
  const UINT flags = isTimeoutDisabled ? D3D11_CREATE_DEVICE_DISABLE_GPU_TIMEOUT : 0;
  std::lock_guard lock(mutex_);
  const Lease known = findLease([&](D3d11Device& device, const Context& context) {
    return !device.isAdopted_ && context.device()->GetCreationFlags() == flags && !context.isRemoved();
  });
  return known.device ? known : leaseSibling(create_(flags), false);
}

Device::Lease D3d11Device::adopt(Com<ID3D11Device> device) {
  std::lock_guard lock(mutex_);
  const Lease known = findLease([&](D3d11Device&, const Context& context) {
    return identityOf(context.device().get()) == identityOf(device.get());
  });
  return known.device ? known : leaseSibling(std::move(device), true);
}

Device::Lease D3d11Device::findLease(const std::function<bool(D3d11Device&, const Context&)>& suits) {
  if (suits(*this, kept_->context))
    return {this, nullptr};
  for (D3d11Device& sibling : siblings_)
    if (const std::shared_ptr<Connection> connection = sibling.connection_.lock();
        connection && suits(sibling, connection->context))
      return {&sibling, connection};
  return {};
}

Device::Lease D3d11Device::leaseSibling(Com<ID3D11Device> device, bool isAdopted) {
  auto sibling =
      std::ranges::find_if(siblings_, [](const D3d11Device& each) { return each.connection_.expired(); });
  if (sibling == siblings_.end()) {
    Description own = description_;
    own.info.poolLimit = 0; // A pool would keep the ID3D11Device alive.
    sibling = siblings_.emplace(sibling, own);
  }
  auto connection = std::make_shared<Connection>(std::move(device), sibling->description_);
  sibling->connection_ = connection;
  sibling->isAdopted_ = isAdopted;
  return {&*sibling, std::move(connection)};
}

} // namespace reamp::runtime::d3d11
