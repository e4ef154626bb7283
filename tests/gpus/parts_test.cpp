// The parts that the OpenCL and Vulkan devices share, without any driver.
#include "cache/disk_cache.h"
#include "runtime/core/registry.h"
#include "runtime/device/dispatch_plan.h"
#include "runtime/device/installed_drivers.h"
#include "runtime/support/error.h"
#include "scratch.h"

#include <gtest/gtest.h>
#include <sys/stat.h>

namespace reamp::runtime {
namespace {

using Names = std::vector<std::string>;
using Vendors = std::vector<uint32_t>;

constexpr uint32_t kAmd = 0x1002;
constexpr uint32_t kIntel = 0x8086;

TEST(DiskCache, NoticesEveryDamagedByteAndEveryCut) {
  const ScratchFolder folder;
  const DiskCache cache(folder.path());
  const std::string value("a\0binary", 8);
  cache.store("key", value);
  EXPECT_EQ(cache.find("key"), value);
  EXPECT_EQ(cache.find("kez"), std::nullopt);

  const std::filesystem::path file = folder.files().at(0);
  const std::string entry = ScratchFolder::read(file);
  for (size_t i = 0; i < entry.size(); ++i) {
    std::string damaged = entry;
    damaged[i] ^= 4;
    for (const std::string& contents : {damaged, entry.substr(0, i), entry + entry[i]}) {
      folder.write(file, contents);
      EXPECT_EQ(cache.find("key"), std::nullopt) << i;
    }
  }
  std::filesystem::remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  EXPECT_EQ(cache.find("key"), std::nullopt);
  cache.store("key", "repaired");
  EXPECT_EQ(cache.find("key"), "repaired");
  EXPECT_EQ(folder.files().size(), 1U);
}

TEST(DiskCache, DropsTheEntriesUsedLongestAgoAndNoOtherFile) {
  const ScratchFolder folder;
  const DiskCache cache(folder.path(), 3500);
  const std::string value(1000, 'v');
  folder.write("notes.txt", value);
  for (const char* key : {"a", "b", "c"})
    cache.store(key, value);
  for (const std::filesystem::path& file : folder.files())
    last_write_time(file, last_write_time(file) - std::chrono::hours(1));
  EXPECT_TRUE(cache.find("a") && cache.find("c"));
  cache.store("d", value);
  EXPECT_FALSE(cache.find("b"));
  EXPECT_TRUE(cache.find("a") && cache.find("c") && cache.find("d"));
  EXPECT_TRUE(exists(folder.path() / "notes.txt"));
}

TEST(DiskCache, CanBeTurnedOff) {
  const ScopedVariable folder("REAMP_CACHE_DIR", "off");
  DiskCache::ofUser().store("key", "value");
  EXPECT_FALSE(DiskCache::ofUser().find("key"));
}

// The least that Vulkan promises.
const ShaderLimits kLeast = {128, {128, 128, 64}, 16384, {65535, 65535, 65535}, 1 << 27, image::Doubles};

TEST(Limits, AreOnlyEverLowered) {
  const ScopedVariable limits("REAMP_DEVICE_LIMITS", "threads=64,memory=99999,doubles=0,buffer=8,groups=2");
  const ShaderLimits low = lowered(kLeast);
  EXPECT_EQ(std::tuple(low.groupThreads, low.groupMemory, low.features, low.bufferRange, low.groups),
            std::tuple(64U, 16384U, 0U, 8U, Size3{2, 2, 2}));
  for (const char* bad : {"threads", "threads=0", "threads=-1", "doubles=2", "memory=1k", "cores=1", "="}) {
    const ScopedVariable wrong("REAMP_DEVICE_LIMITS", bad);
    EXPECT_THROW(lowered(kLeast), Error) << bad;
  }
}

void expectCoveredOnce(const Size3& size, const Size3& tile, uint32_t scratchSize) {
  SCOPED_TRACE(listed(size));
  image::KernelImage image;
  image.tile = tile;
  image::Code code;
  code.inlineWords = {3, 4, 5};
  code.isFolded = scratchSize != 0;
  code.scratchSize = scratchSize;
  image::LaunchHeader header = {{size[0], size[1], size[2]}, {}, {}, 0, 0};
  const Program program;
  const DispatchPlan plan(kLeast, {image, program, reinterpret_cast<char*>(&header), {}}, code);
  EXPECT_LE(volumeOf(plan.group()), kLeast.groupThreads);
  EXPECT_LE(plan.scratchSize(), kLeast.bufferRange);

  const Size3 points = image.isTiled() ? tile : plan.group();
  std::array<uint64_t, 3> next{};
  uint64_t covered = 0;
  plan.forEach([&](const Size3& groups, std::span<const uint32_t> first) {
    EXPECT_LE(volumeOf(groups) * scratchSize, plan.scratchSize());
    uint64_t inside = 1;
    bool carries = true;
    for (size_t axis = 0; axis < 3; ++axis) {
      const uint64_t end = uint64_t{first[axis]} + groups[axis];
      ASSERT_EQ(first[axis], next[axis]);
      ASSERT_LE(groups[axis], kLeast.groups[axis]);
      ASSERT_LT((end - 1) * points[axis], size[axis]);
      ASSERT_LE(end * points[axis], uint64_t{1} << 32);
      inside *= std::min<uint64_t>(end * points[axis], size[axis]) - uint64_t{first[axis]} * points[axis];
      if (carries) {
        carries = end * points[axis] >= size[axis];
        next[axis] = carries ? 0 : end;
      }
    }
    covered += inside;
  });
  EXPECT_EQ(covered, volumeOf(size));
}

TEST(DispatchPlan, CoversEachPointOnceWithinTheLimits) {
  for (Size3 size : std::initializer_list<Size3>{{1, 1, 1},
                                                 {65535, 65537, 1},
                                                 {3, 5, 286331153},
                                                 {286331153, 5, 3},
                                                 {1, 1, UINT32_MAX},
                                                 {INT32_MAX, 1, 1}})
    expectCoveredOnce(size, {}, 0);
  expectCoveredOnce({8 * 70000, 8 * 3, 1}, {8, 8, 1}, 0);
  expectCoveredOnce({32 * 900, 32 * 7, 1}, {32, 32, 1}, 100000);
}

TEST(InstalledDrivers, AreReadFromTheirManifests) {
  const ScratchFolder folder;
  folder.write("a.icd", "libpocl.so.2\n");
  folder.write("empty.icd", "");
  folder.write("a.json", R"({"ICD": {"library_path" : "./libone.so"}})");
  folder.write("b.json", R"({"ICD": {"library_path":"libtwo.so"}})");
  folder.write("cut.json", R"({"ICD": {"library_path")");
  const ScopedVariable openCl("OCL_ICD_VENDORS", folder.path().c_str()), more("OCL_ICD_FILENAMES", "x.so");
  const ScopedVariable vulkan("VK_DRIVER_FILES", folder.path().c_str());
  EXPECT_EQ(openClLibraries(), (Names{"libpocl.so.2", "x.so"}));
  EXPECT_EQ(vulkanLibraries(), (Names{folder.path() / "./libone.so", "libtwo.so"}));
}

TEST(InstalledDrivers, KnowTheMachinesGpus) {
  const ScopedVariable visible("CUDA_VISIBLE_DEVICES", nullptr);
  const ScratchFolder root;
  EXPECT_EQ(gpuVendors(root.path()), Vendors{});
  for (auto [node, vendor] : {std::pair("renderD128", "0x8086\n"),
                              {"renderD129", "0x10de\n"},
                              {"renderD130", "0x10de\n"},
                              {"renderD131", ""},
                              {"card0", "0x8086\n"}}) {
    root.write(concat("dev/dri/", node), "");
    root.write(concat("sys/class/drm/", node, "/device/vendor"), vendor);
  }
  EXPECT_EQ(gpuVendors(root.path()), (Vendors{kIntel, 0, kNvidia}));
  const ScopedVariable hidden("CUDA_VISIBLE_DEVICES", "");
  EXPECT_EQ(gpuVendors(root.path()), (Vendors{kIntel, 0}));
}

TEST(InstalledDrivers, AreWorthStartingOnlyForAGpuThatIsStillMissing) {
  DeviceInfo nvidia, amd;
  nvidia.vendorId = kNvidia;
  amd.vendorId = kAmd;
  const Names openCl = {"libpocl.so.2", "libnvidia-opencl.so.1"};
  const Names mesa = {"/usr/lib/libvulkan_lvp.so", "libvulkan_intel.so", "libvulkan_radeon.so"};
  EXPECT_TRUE(mayDriveAnotherGpu(openCl, {kNvidia}, {}));
  EXPECT_FALSE(mayDriveAnotherGpu(openCl, {kNvidia, kIntel}, {{&nvidia}}));
  EXPECT_TRUE(mayDriveAnotherGpu(mesa, {kNvidia, kIntel}, {{&nvidia}}));
  EXPECT_FALSE(mayDriveAnotherGpu(mesa, {kNvidia}, {}));
  EXPECT_FALSE(mayDriveAnotherGpu(mesa, {kAmd}, {{&amd}}));
  EXPECT_TRUE(mayDriveAnotherGpu(mesa, {kAmd, kAmd}, {{&amd}}));
  EXPECT_FALSE(mayDriveAnotherGpu(Names{"libpocl.so.2"}, {0}, {}));
  EXPECT_TRUE(mayDriveAnotherGpu(Names{"libmali.so"}, {0}, {}));
}

class IdleGpu final : public Device {
public:
  using Device::Device;
  std::unique_ptr<Buffer> allocate(uint64_t) override { return nullptr; }
  std::unique_ptr<Buffer> allocateStaging(uint64_t) override { return nullptr; }
  std::unique_ptr<Stream> createStream() override { return nullptr; }
  std::unique_ptr<Program> load(const reamp_kernel&, const image::KernelImage&, const image::Code&) override {
    return nullptr;
  }
};

TEST(GpuSearch, EndsAtTheFirstDiscreteGpuUnlessAllAreWanted) {
  const ScopedVariable chosen("CPPAMP_DEFAULT_ACCELERATOR", nullptr), posing("REAMP_AS_GPU", nullptr);
  Names opened;
  auto loader = [&](const std::string& name, const char* id, bool isIntegrated, bool isPromising) {
    DeviceInfo info;
    info.path = name + ":0";
    info.hardwareId = id;
    info.isIntegrated = isIntegrated;
    info.dedicatedMemory = isIntegrated ? 64 : 8;
    auto open = [&opened, name, info] {
      opened.push_back(name);
      DeviceList devices;
      devices.push_back(std::make_unique<IdleGpu>(info));
      return devices;
    };
    return Driver{name, "", true, open, [=](std::span<const DeviceInfo* const>) { return isPromising; }};
  };
  Registry registry({loader("small", "a", true, true), loader("software", "b", false, false),
                     loader("large", "c", false, true), loader("again", "c", false, true)},
                    [] { return true; });
  EXPECT_EQ(registry.find("default").info().path, "large:0");
  EXPECT_EQ(opened, (Names{"small", "large"}));
  EXPECT_EQ(registry.list(REAMP_LIST_AMP).size(), 3U);
  EXPECT_EQ(opened, (Names{"small", "large", "again"}));
}

} // namespace
} // namespace reamp::runtime
