#include "runtime/devices/cuda/cuda_device.h"

#include "runtime/devices/cuda/cuda_stream.h"

namespace reamp::runtime::cuda {
namespace {

// The compiler's PTX is for sm_52.
constexpr std::pair kOldestCapability{5, 2};

std::pair<int, int> capabilityOf(const Context& context) {
  return {context.attribute(Attribute::CapabilityMajor), context.attribute(Attribute::CapabilityMinor)};
}

DeviceInfo describe(const Context& context) {
  const DriverApi& api = context.api();
  char name[256] = {};
  size_t memory = 0;
  Uuid uuid{};
  int version = 0;
  context.check(api.deviceGetName(name, sizeof name - 1, context.device()), "report its name");
  context.check(api.deviceTotalMem(&memory, context.device()), "report its memory");
  context.check(api.deviceGetUuid(&uuid, context.device()), "report its UUID");
  context.check(api.driverGetVersion(&version), "report its driver's version");

  DeviceInfo info;
  info.path = context.path();
  info.description = name;
  info.hardwareId.assign(uuid.bytes, sizeof uuid.bytes);
  // Direct3D knows a GPU by this number.
  if (char luid[8]; api.deviceGetLuid && api.deviceGetLuid(luid, std::array<unsigned, 1>().data(),
                                                           context.device()) == Result::Success)
    info.hardwareId.assign(luid, sizeof luid);
  info.vendorId = kNvidia;
  info.version = version / 1000 << 16 | version % 1000 / 10;
  info.dedicatedMemory = memory;
  info.isIntegrated = context.attribute(Attribute::IsIntegrated) != 0;
  info.poolLimit = memory / (info.isIntegrated ? 16 : 4);
  info.reachesStaging = info.hasFill = true;
  info.targets = {image::Target::Ptx};
  // The driver limits a kernel's time on just those GPUs that drive a display.
  info.hasDisplay = context.attribute(Attribute::HasWatchdog) != 0;
  return info;
}

class CudaDevice final : public Device {
public:
  explicit CudaDevice(std::unique_ptr<Context> context)
      : Device(describe(*context)), context_(std::move(context)) {}

  std::unique_ptr<Buffer> allocate(uint64_t size) override {
    return std::make_unique<DeviceBuffer>(*context_, size);
  }

  std::unique_ptr<Buffer> allocateStaging(uint64_t size) override {
    return std::make_unique<PinnedBuffer>(*context_, size);
  }

  std::unique_ptr<Stream> createStream() override { return cuda::createStream(*context_, pools_); }

  std::unique_ptr<Program> load(const reamp_kernel&, const image::KernelImage& image,
                                const image::Code& code) override {
    return std::make_unique<Module>(*context_, image, code);
  }

  bool reaches(Device& other) override {
    auto* peer = dynamic_cast<CudaDevice*>(&other);
    return peer && context_->reaches(*peer->context_);
  }

  std::optional<int> cudaAttribute(int number) const override {
    return context_->attribute(static_cast<Attribute>(number));
  }

  std::optional<uint64_t> unusedMemory() override {
    Context::Scope scope(*context_);
    size_t unused = 0;
    size_t total = 0;
    context_->check(context_->api().memGetInfo(&unused, &total), "report its memory");
    return unused;
  }

private:
  std::unique_ptr<Context> context_;
  StagingPools pools_{*this};
};

} // namespace

DeviceList openDevices(const char* library) {
  DriverApi api(library);
  int count = 0;
  Result result = api.init(0);
  if (result == Result::Success)
    result = api.deviceGetCount(&count);
  if (result != Result::Success && result != Result::NoDevice)
    fail(REAMP_UNSUPPORTED, "NVIDIA's driver did not start (", api.describe(result), ")");

  DeviceList devices;
  std::string problem = "NVIDIA's driver found no GPU";
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    try {
      auto context = std::make_unique<Context>(api, ordinal);
      if (auto [major, minor] = capabilityOf(*context); std::pair(major, minor) < kOldestCapability)
        fail(REAMP_UNSUPPORTED, context->path(), " has compute capability ", major, ".", minor,
             ", but Reamp needs ", kOldestCapability.first, ".", kOldestCapability.second);
      if (context->attribute(Attribute::ComputeMode) == kComputeModeProhibited)
        fail(REAMP_UNSUPPORTED, context->path(), " is set to a compute mode that admits no program");
      devices.push_back(std::make_unique<CudaDevice>(std::move(context)));
    } catch (const Error& error) {
      problem = error.what();
    }
  }
  if (devices.empty())
    fail(REAMP_UNSUPPORTED, problem);
  return devices;
}

} // namespace reamp::runtime::cuda
