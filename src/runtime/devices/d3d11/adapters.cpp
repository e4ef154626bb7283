#include "runtime/devices/d3d11/adapters.h"

#include "image/dxbc/validator.h"
#include "runtime/devices/d3d11/d3d11_device.h"
#include "runtime/support/shared_library.h"

namespace reamp::runtime::d3d11 {
namespace {

constexpr uint32_t kMicrosoft = 0x1414;
constexpr uint32_t kMesaSoftware = 0x10005;
constexpr uint64_t kLavapipeBufferRange = uint64_t{128} << 20;

struct Api {
  Api() {
    const char* requirement = "Reamp needs Windows 8 or later";
    SharedLibrary("dxgi.dll", "DXGI", requirement).find(createFactory, "CreateDXGIFactory1");
    SharedLibrary("d3d11.dll", "Direct3D 11", requirement).find(createDevice, "D3D11CreateDevice");
  }

  decltype(CreateDXGIFactory1)* createFactory = nullptr;
  decltype(D3D11CreateDevice)* createDevice = nullptr;
};

std::vector<Com<IDXGIAdapter1>> adaptersOf(const Api& api) {
  Com<IDXGIFactory1> factory;
  if (const HRESULT result = api.createFactory(__uuidof(IDXGIFactory1), factory.putVoid()); FAILED(result))
    fail(REAMP_UNSUPPORTED, "DXGI could not start: ", describe(result));
  std::vector<Com<IDXGIAdapter1>> adapters;
  for (Com<IDXGIAdapter1> adapter; SUCCEEDED(factory->EnumAdapters1(adapters.size(), adapter.put()));)
    adapters.push_back(adapter);
  return adapters;
}

DXGI_ADAPTER_DESC1 factsOf(IDXGIAdapter1& adapter) {
  DXGI_ADAPTER_DESC1 facts{};
  adapter.GetDesc1(&facts);
  return facts;
}

std::string nameOf(const DXGI_ADAPTER_DESC1& facts) {
  return os::textOf(facts.Description);
}

std::string hardwareIdOf(const LUID& id) {
  return {reinterpret_cast<const char*>(&id), sizeof id};
}

// A driver's update or a reset leaves the old adapters invalid, so each device gets a new one.
Com<ID3D11Device> createDevice(const Api& api, const std::string& id, UINT flags) {
  constexpr D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_11_1, D3D_FEATURE_LEVEL_11_0};
  for (const Com<IDXGIAdapter1>& adapter : adaptersOf(api)) {
    const DXGI_ADAPTER_DESC1 facts = factsOf(*adapter.get());
    if (hardwareIdOf(facts.AdapterLuid) != id)
      continue;
    Com<ID3D11Device> device;
    HRESULT result = E_INVALIDARG;
    // A runtime that does not know 11_1 refuses the whole list.
    for (std::span wanted = std::span<const D3D_FEATURE_LEVEL>(levels);
         result == E_INVALIDARG && !wanted.empty(); wanted = wanted.subspan(1))
      result = api.createDevice(adapter.get(), D3D_DRIVER_TYPE_UNKNOWN, nullptr, flags, wanted.data(),
                                wanted.size(), D3D11_SDK_VERSION, device.put(), nullptr, nullptr);
    if (FAILED(result))
      fail(REAMP_UNSUPPORTED, nameOf(facts), " gives no device of feature level 11_0",
           flags ? " without a timeout: " : ": ", describe(result));
    return device;
  }
  fail(REAMP_DEVICE_REMOVED, "the adapter is no longer present");
}

uint32_t featuresOf(ID3D11Device& device) {
  D3D11_FEATURE_DATA_DOUBLES doubles{};
  D3D11_FEATURE_DATA_D3D11_OPTIONS options{};
  device.CheckFeatureSupport(D3D11_FEATURE_DOUBLES, &doubles, sizeof doubles);
  device.CheckFeatureSupport(D3D11_FEATURE_D3D11_OPTIONS, &options, sizeof options);
  return !doubles.DoublePrecisionFloatShaderOps
             ? 0
             : image::Doubles | (options.ExtendedDoublesShaderInstructions ? image::FullDoubles : 0U);
}

Description describeAdapter(IDXGIAdapter1& adapter, ID3D11Device& device) {
  const DXGI_ADAPTER_DESC1 facts = factsOf(adapter);
  constexpr uint32_t mostGroups = D3D11_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION;
  const ShaderLimits limits =
      lowered({.groupThreads = image::dxbc::kMostGroupThreads,
               .groupShape = image::dxbc::kLargestGroup,
               .groupMemory = image::dxbc::kMostSharedBytes,
               .groups = {mostGroups, mostGroups, mostGroups},
               .bufferRange = facts.VendorId == kMesaSoftware ? kLavapipeBufferRange : UINT32_MAX - 3,
               .features = featuresOf(device)});
  const UINT level = device.GetFeatureLevel();
  Com<IDXGIOutput> display;
  D3D11_FEATURE_DATA_D3D11_OPTIONS2 options{};
  device.CheckFeatureSupport(D3D11_FEATURE_D3D11_OPTIONS2, &options, sizeof options);

  DeviceInfo info;
  info.description = nameOf(facts) + " (Direct3D 11)";
  info.hardwareId = hardwareIdOf(facts.AdapterLuid);
  info.vendorId = facts.VendorId;
  info.version = level >> 12 << 16 | (level >> 8 & 0xf);
  info.isEmulated = (facts.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) || facts.VendorId == kMicrosoft ||
                    facts.VendorId == kMesaSoftware;
  info.isIntegrated = info.isEmulated || options.UnifiedMemoryArchitecture;
  info.hasDisplay = SUCCEEDED(adapter.EnumOutputs(0, display.put()));
  info.dedicatedMemory = info.isEmulated ? 0 : facts.DedicatedVideoMemory;
  info.poolLimit = info.isIntegrated ? os::physicalMemory() / 32 : info.dedicatedMemory / 4;
  info.targets = {image::Target::Dxbc};
  info.supportsLimitedDouble = limits.features & image::Doubles;
  info.supportsDouble = info.supportsLimitedDouble && (limits.features & image::FullDoubles);
  info.sharesBuffers = true;
  return {std::move(info), limits};
}

} // namespace

std::string hardwareIdOf(ID3D11Device& device) {
  Com<IDXGIAdapter> adapter;
  DXGI_ADAPTER_DESC facts{};
  if (const auto dxgi = Com<IDXGIDevice>::from(&device); dxgi && SUCCEEDED(dxgi->GetAdapter(adapter.put())))
    adapter->GetDesc(&facts);
  return hardwareIdOf(facts.AdapterLuid);
}

DeviceList openDevices() {
  const Api api;
  std::vector<std::pair<Description, Com<ID3D11Device>>> usable;
  std::string problem = "DXGI found no adapter";
  for (const Com<IDXGIAdapter1>& adapter : adaptersOf(api)) {
    try {
      const Com<ID3D11Device> device =
          createDevice(api, hardwareIdOf(factsOf(*adapter.get()).AdapterLuid), 0);
      usable.emplace_back(describeAdapter(*adapter.get(), *device.get()), device);
    } catch (const Error& error) {
      if (error.status() == REAMP_INVALID_ARGUMENT)
        throw;
      problem = error.what();
    }
  }
  if (usable.empty())
    fail(REAMP_UNSUPPORTED, problem);

  DeviceList devices;
  for (const bool isEmulated : {false, true}) {
    for (auto& [description, device] : usable) {
      if (description.info.isEmulated != isEmulated)
        continue;
      description.info.path = concat("d3d11:", devices.size());
      devices.push_back(std::make_unique<D3d11Device>(
          description, std::bind_front(createDevice, api, description.info.hardwareId), device));
    }
  }
  return devices;
}

} // namespace reamp::runtime::d3d11
