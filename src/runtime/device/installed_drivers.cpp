#include "runtime/device/installed_drivers.h"

#include "os/os.h"
#include "runtime/support/environment.h"
#include "runtime/support/error.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace reamp::runtime {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t kUnknownVendor = 0;
constexpr uint32_t kSoftware = ~0U;
constexpr uint32_t kAmd = 0x1002;
constexpr uint32_t kIntel = 0x8086;
constexpr uint32_t kRedHat = 0x1af4;
constexpr uint32_t kApple = 0x106b;
constexpr size_t kLongestManifest = 16384;

// Parts of a library's name. The first that fits counts.
constexpr std::pair<std::string_view, uint32_t> kVendorsByName[] = {
    {"pocl", kSoftware},        {"oclgrind", kSoftware}, {"intelocl", kSoftware}, {"_lvp", kSoftware},
    {"swiftshader", kSoftware}, {"nvidia", kNvidia},     {"nouveau", kNvidia},    {"amd", kAmd},
    {"radeon", kAmd},           {"intel", kIntel},       {"igdrcl", kIntel},      {"virtio", kRedHat},
    {"gfxstream", kRedHat},     {"vulkan_asahi", kApple}};

uint32_t vendorOfLibrary(const std::string& library) {
  const std::string name = fs::path(library).filename().string();
  for (auto [part, vendor] : kVendorsByName)
    if (name.find(part) != std::string::npos)
      return vendor;
  return kUnknownVendor;
}

std::string readStart(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored))
    return "";
  std::string text(kLongestManifest, '\0');
  std::ifstream stream(file);
  stream.read(text.data(), static_cast<std::streamsize>(text.size()));
  text.resize(stream.gcount());
  return text;
}

std::vector<fs::path> filesIn(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end; file.increment(error))
    files.push_back(file->path());
  std::ranges::sort(files);
  return files;
}

/// Each place is a manifest, or a folder of them.
std::vector<std::string> librariesIn(const std::vector<std::string>& places, std::string_view extension,
                                     std::string (*libraryOf)(const fs::path& manifest)) {
  std::vector<std::string> libraries;
  // There the registry names the drivers, and Direct3D finds every GPU.
  if (os::kIsWindows)
    return libraries;
  for (const fs::path place : places)
    for (const fs::path& file : place.extension() == extension ? std::vector{place} : filesIn(place))
      if (std::string library = file.extension() == extension ? libraryOf(file) : ""; !library.empty())
        libraries.push_back(library);
  return libraries;
}

std::string libraryOfIcdFile(const fs::path& manifest) {
  std::string text = readStart(manifest);
  return text.substr(0, text.find_first_of("\r\n"));
}

std::string libraryOfJsonFile(const fs::path& manifest) {
  constexpr std::string_view kKey = "\"library_path\"";
  const std::string text = readStart(manifest);
  size_t key = text.find(kKey);
  size_t quote = key == std::string::npos ? key : text.find('"', key + kKey.size());
  if (quote == std::string::npos)
    return "";
  fs::path library = text.substr(quote + 1, text.find('"', quote + 1) - quote - 1);
  return (library.has_parent_path() ? manifest.parent_path() / library : library).string();
}

void append(std::vector<std::string>& to, const std::vector<std::string>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

std::vector<std::string> listOr(const char* variable, std::vector<std::string> usual) {
  std::vector<std::string> list = environmentList(variable, ':');
  return list.empty() ? std::move(usual) : std::move(list);
}

} // namespace

std::vector<std::string> openClLibraries() {
  std::vector<std::string> libraries =
      librariesIn(listOr("OCL_ICD_VENDORS", listOr("OPENCL_VENDOR_PATH", {"/etc/OpenCL/vendors"})), ".icd",
                  libraryOfIcdFile);
  append(libraries, environmentList("OCL_ICD_FILENAMES", ':'));
  return libraries;
}

std::vector<std::string> vulkanLibraries() {
  const std::string home = environmentText("HOME").value_or("");
  std::vector<std::string> places = listOr("XDG_CONFIG_HOME", {home + "/.config"});
  append(places, listOr("XDG_CONFIG_DIRS", {"/etc/xdg"}));
  places.emplace_back("/etc");
  append(places, listOr("XDG_DATA_HOME", {home + "/.local/share"}));
  append(places, listOr("XDG_DATA_DIRS", {"/usr/local/share", "/usr/share"}));
  for (std::string& place : places)
    place += "/vulkan/icd.d";
  append(places, environmentList("VK_ADD_DRIVER_FILES", ':'));
  return librariesIn(listOr("VK_DRIVER_FILES", listOr("VK_ICD_FILENAMES", places)), ".json",
                     libraryOfJsonFile);
}

std::vector<uint32_t> gpuVendors(const fs::path& root) {
  std::vector<uint32_t> vendors;
  if (os::kIsWindows)
    return vendors;
  for (const fs::path& node : filesIn(root / "dev/dri")) {
    if (!node.filename().string().starts_with("renderD"))
      continue;
    std::string text = readStart(root / "sys/class/drm" / node.filename() / "device/vendor");
    vendors.push_back(std::strtoul(text.c_str(), nullptr, 16));
  }
  std::error_code ignored;
  if (fs::exists(root / "dev/dxg", ignored))
    vendors.push_back(kUnknownVendor);
  bool hasNvidia = std::erase(vendors, kNvidia) != 0 || fs::exists(root / "dev/nvidiactl", ignored);
  // Vulkan would find the GPUs that the user has hidden from CUDA.
  if (hasNvidia && !std::getenv("CUDA_VISIBLE_DEVICES"))
    vendors.push_back(kNvidia);
  return vendors;
}

bool mayDriveAnotherGpu(std::span<const std::string> libraries, std::vector<uint32_t> vendors,
                        std::span<const DeviceInfo* const> found) {
  for (const DeviceInfo* gpu : found) {
    auto node = std::ranges::find(vendors, gpu->vendorId);
    if (node == vendors.end() && gpu->vendorId != kNvidia)
      node = std::ranges::find(vendors, kUnknownVendor);
    if (node != vendors.end())
      vendors.erase(node);
  }
  // A loader that was built for another prefix knows places that are not searched here.
  if (libraries.empty())
    return !vendors.empty();
  return std::ranges::any_of(libraries, [&](const std::string& library) {
    uint32_t served = vendorOfLibrary(library);
    return served != kSoftware && std::ranges::any_of(vendors, [&](uint32_t vendor) {
             return served == vendor || served == kUnknownVendor || vendor == kUnknownVendor;
           });
  });
}

std::vector<std::string> describeBrokenLibraries(std::span<const std::string> libraries) {
  std::vector<std::string> problems;
  if (os::isStaticProgram())
    return problems;
  for (const std::string& library : libraries) {
    const std::string reason = os::openLibrary(library, os::Binding::Lazy).problem;
    // Drivers for 32-bit programs have manifests in the same folders.
    if (!reason.empty() && reason.find("wrong ELF class") == std::string::npos)
      problems.push_back(concat("the driver ", library, " could not be loaded: ", reason));
  }
  return problems;
}

// CUDA tells the UUID, on which NVIDIA's drivers agree. Those of other vendors' GPUs each invent their own.
std::string hardwareIdOf(uint32_t vendor, const std::string& uuid, const std::string& pciAddress) {
  return (vendor == kNvidia && !uuid.empty()) || pciAddress.empty() ? uuid : pciAddress;
}

} // namespace reamp::runtime
