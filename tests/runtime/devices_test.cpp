// Choosing devices, events, and the cuda device on the mock driver.
#include "harness.h"

#include "runtime/core/registry.h"
#include "runtime/devices/cuda/cuda_device.h"
#include "runtime/devices/drivers.h"
#include "runtime/support/error.h"

#include <future>

namespace reamp::test {
namespace {

using runtime::Registry;

class Devices : public testing::Test {
protected:
  void TearDown() override {
    for (const char* name : variables_)
      unsetenv(name);
  }

  void set(const char* name, const char* value) {
    variables_.push_back(name);
    setenv(name, value, 1);
  }

  Registry& registryWith(bool hasGpuNode, const char* library = REAMP_MOCK_CUDA) {
    static auto* all = new std::list<Registry>;
    std::vector<runtime::Driver> drivers = runtime::builtInDrivers();
    std::erase_if(drivers, [](const runtime::Driver& driver) { return driver.isForGpus; });
    auto open = [this, library] { return ++opened, runtime::cuda::openDevices(library); };
    drivers.insert(drivers.begin(), {{"cuda", "", true, open}, {"again", "", true, open}});
    return all->emplace_back(drivers, [hasGpuNode] { return hasGpuNode; });
  }

  static std::string ampPaths(Registry& registry) {
    std::string paths;
    for (runtime::Accelerator* accelerator : registry.list(REAMP_LIST_AMP))
      paths += runtime::concat(accelerator->publicInfo().amp_path,
                               accelerator->publicInfo().is_emulated ? " " : "! ");
    return paths;
  }

  static std::string errorOf(const std::function<void()>& action) {
    try {
      action();
    } catch (const runtime::Error& error) {
      return error.what();
    }
    return "no error";
  }

  int opened = 0;

private:
  std::vector<const char*> variables_;
};

TEST_F(Devices, ListsEachGpuOnceAndPrefersTheLargest) {
  Registry& registry = registryWith(true);
  EXPECT_EQ(ampPaths(registry), "cuda:0! cuda:1! direct3d\\warp direct3d\\ref cpu ");
  const reamp_device_info& info = registry.find("default").publicInfo();
  EXPECT_STREQ(info.description, "Mock GPU 1");
  EXPECT_EQ(info.dedicated_memory_kb, 2U << 20);
  EXPECT_EQ(info.version, 12U << 16 | 4);
  EXPECT_EQ(&registry.find("direct3d\\ref"), &registry.find("checked"));
}

TEST_F(Devices, OpensNoDriverWithoutAGpuNode) {
  Registry& registry = registryWith(false);
  EXPECT_EQ(ampPaths(registry), "direct3d\\warp direct3d\\ref cpu ");
  EXPECT_EQ(registry.useDefault().info().path, "simd");
  EXPECT_EQ(opened, 0);
  EXPECT_EQ(registry.find("cuda:1").info().path, "cuda:1");
}

TEST_F(Devices, TheDefaultCanBeSetOnceBeforeItIsUsed) {
  set("CPPAMP_DEFAULT_ACCELERATOR", "direct3d\\ref");
  Registry& registry = registryWith(true);
  EXPECT_EQ(registry.find("default").info().path, "checked");
  EXPECT_TRUE(registry.setDefault("cpu"));
  EXPECT_FALSE(registry.setDefault("simd"));
  EXPECT_EQ(registry.useDefault().info().path, "cpu");
  registry.reset();
  EXPECT_EQ(registry.useDefault().info().path, "checked");
  EXPECT_FALSE(registry.setDefault("simd"));
  EXPECT_EQ(opened, 0);
}

TEST_F(Devices, AnUnknownPathListsTheKnownOnes) {
  set("CPPAMP_DEFAULT_ACCELERATOR", "cuda");
  Registry& registry = registryWith(false, "libc.so.6");
  EXPECT_EQ(
      errorOf([&] { registry.useDefault(); }),
      "CPPAMP_DEFAULT_ACCELERATOR is 'cuda', but there is no such device (libc.so.6 has no cuInit; the "
      "driver "
      "must support CUDA 10 or later); the devices are simd (direct3d\\warp), checked (direct3d\\ref), cpu");
  EXPECT_NE(errorOf([&] { registry.find(""); }), "no error");
  ASSERT_EQ(registry.problems().size(), 2U);
  EXPECT_STREQ(registry.problems()[0].driver, "cuda");
}

TEST_F(Devices, OneDeviceCanPoseAsTheOnlyGpu) {
  set("REAMP_AS_GPU", "direct3d\\warp");
  set("REAMP_SEPARATE_MEMORY", "1");
  Registry& registry = registryWith(true);
  EXPECT_EQ(ampPaths(registry), "simd! direct3d\\ref cpu ");
  runtime::Accelerator& simd = registry.useDefault();
  EXPECT_GT(simd.publicInfo().dedicated_memory_kb, 0U);
  EXPECT_TRUE(simd.info().description.ends_with(", 3 threads, separate memory)"));

  Values memory = {1};
  View view = View::over(memory);
  ASSERT_OK(launchScale(&simd.defaultQueue(), view, view, 0));
  EXPECT_EQ(memory[0], 1U);
  EXPECT_EQ(view.at(0), 3U);
}

TEST_F(Devices, SeveralCanPoseAsGpus) {
  set("REAMP_AS_GPU", "checked,simd,direct3d\\ref");
  Registry& registry = registryWith(true);
  EXPECT_EQ(ampPaths(registry), "checked! simd! cpu ");
  EXPECT_EQ(registry.useDefault().info().path, "checked");
}

TEST_F(Devices, ABadSettingIsNotPaperedOver) {
  set("REAMP_SEPARATE_MEMORY", "yes");
  Registry& registry = registryWith(false);
  std::string expected = "the simd device is not usable: REAMP_SEPARATE_MEMORY is 'yes', but must be 0 or 1";
  EXPECT_EQ(errorOf([&] { registry.useDefault(); }), expected);
  EXPECT_EQ(errorOf([&] { registry.list(REAMP_LIST_AMP); }), expected);
}

TEST_F(Devices, TheDefaultCpuAccessCanBeSetOnceBeforeItIsUsed) {
  Registry& registry = registryWith(false);
  runtime::Accelerator& simd = registry.find("simd");
  View::array(&simd.defaultQueue(), {1, 1, 1}, REAMP_ACCESS_NONE);
  EXPECT_TRUE(simd.setDefaultCpuAccess(REAMP_ACCESS_READ));
  EXPECT_FALSE(simd.setDefaultCpuAccess(REAMP_ACCESS_WRITE));
  EXPECT_EQ(reamp_source_cpu_access(View::array(&simd.defaultQueue(), {1, 1, 1}).head.source),
            REAMP_ACCESS_READ);

  runtime::Accelerator& checked = registry.find("checked");
  View::array(&checked.defaultQueue(), {1, 1, 1});
  EXPECT_FALSE(checked.setDefaultCpuAccess(REAMP_ACCESS_READ));
}

TEST(Events, AnAsynchronousDownloadDoesNotWaitForTheDevice) {
  Values memory = sequence(3'000'000);
  View view = View::over(memory);
  ASSERT_OK(launchScale(gpuQueue(), view, view, 1));
  reamp_event* event = nullptr;
  {
    Override paused(mockCuda().isPaused, true);
    ASSERT_OK(reamp_view_synchronize(view.ref(), nullptr, REAMP_ACCESS_READ, &event));
    EXPECT_FALSE(reamp_event_wait(event, 0));
    EXPECT_FALSE(reamp_event_wait(event, 3'000'000));
    EXPECT_EQ(memory[1], 1U);
  }
  EXPECT_OK(reamp_event_get(event));
  reamp_event_release(event);
  EXPECT_TRUE(memory == scaled(sequence(memory.size()), 1));
}

struct Nest {
  int depth;
  int reached = 0;

  static void descend(void* context) {
    auto& nest = *static_cast<Nest*>(context);
    if (++nest.reached == nest.depth)
      return;
    reamp_event* marker = nullptr;
    reamp_event* next = nullptr;
    check(reamp_queue_create_marker(nest.reached % 2 ? gpuQueue() : queueOf("cpu"), &marker));
    check(reamp_event_then(marker, descend, context, &next));
    reamp_event_release(marker);
    check(reamp_event_get(next));
    reamp_event_release(next);
  }
};

TEST(Events, CallbacksCanBlockOnEachOther) {
  Nest nest{40};
  Nest::descend(&nest);
  EXPECT_EQ(nest.reached, 40);
}

TEST(Events, ACallbackRunsThoughNobodyWaits) {
  View array = View::array(gpuQueue(), {1, 1, 1});
  array.write({42});
  static uint32_t copied = 0;
  static std::promise<uint32_t> seen;
  seen = {};
  std::future<uint32_t> result = seen.get_future();
  reamp_event* event = nullptr;
  ASSERT_OK(reamp_copy_to_host(array.ref(), &copied, &event));
  ASSERT_OK(reamp_event_then(event, [](void*) { seen.set_value(copied); }, nullptr, nullptr));
  reamp_event_release(event);
  EXPECT_EQ(result.get(), 42U);
}

TEST(Cuda, LargeStridedDataGoesThereAndBackAndBetweenGpus) {
  Values memory = sequence(3 * 700 * 1100);
  Values expected = memory;
  {
    View part = View::over(memory, {3, 700, 1100}).section({0, 1, 2}, {3, 690, 1000});
    ASSERT_OK(launchScale(gpuQueue(0), part, part, 1));
    ASSERT_OK(reamp_view_synchronize(part.ref(), gpuQueue(1), REAMP_ACCESS_READ_WRITE, nullptr));
    for (uint32_t n = 0; n < part.size(); ++n)
      expected[part.place(n)] = 3 * expected[part.place(n)] + 1;
  }
  EXPECT_TRUE(memory == expected);
}

TEST(Cuda, ABoxIsOneCopyAndAKernelIsCompiledOnce) {
  Values memory = sequence(1000);
  View box = View::over(memory, {10, 10, 10}).section({1, 2, 3}, {4, 5, 6});
  ASSERT_OK(launchScale(gpuQueue(), View::homeless({1, 1, 1}), View::homeless({1, 1, 1}), 0));
  uint64_t calls = mockCuda().copyCalls;
  uint64_t modules = mockCuda().modules;
  ASSERT_OK(launchScale(gpuQueue(), box, box, 0));
  ASSERT_OK(launchScale(gpuQueue(), box, box, 0));
  EXPECT_EQ(mockCuda().copyCalls - calls, 1U);
  EXPECT_EQ(mockCuda().modules, modules);
}

TEST(Cuda, AStagingArrayIsFreeAgainWhenItsCopyEnds) {
  View staged = View::staging(gpuQueue(), {1, 1, 1});
  View arrays[] = {View::array(gpuQueue(), {1, 1, 1}), View::array(gpuQueue(), {1, 1, 1})};
  uint32_t* direct = &staged.at(0);
  *direct = 1;
  ASSERT_OK(reamp_copy(staged.ref(), arrays[0].ref(), nullptr));
  *direct = 2;
  reamp_event* event = nullptr;
  ASSERT_OK(reamp_copy(staged.ref(), arrays[1].ref(), &event));
  reamp_event_release(event);
  staged.at(0) = 3;
  EXPECT_EQ(arrays[0].read()[0], 1U);
  EXPECT_EQ(arrays[1].read()[0], 2U);
}

TEST(Cuda, AWriteWaitsForReadersOnManyQueues) {
  View shared = View::array(gpuQueue(), {1, 1, 1});
  shared.write({1});
  std::vector<View> results;
  for (uint32_t i = 0; i < 40; ++i) {
    reamp_queue* queue = nullptr;
    ASSERT_OK(reamp_queue_create(mockGpu(0), REAMP_QUEUING_AUTOMATIC, &queue));
    EXPECT_OK(launchScale(queue, shared, results.emplace_back(View::homeless({1, 1, 1})), i));
    reamp_queue_release(queue);
  }
  shared.write({100});
  EXPECT_EQ(shared.read()[0], 100U);
  for (uint32_t i = 0; i < 40; ++i)
    EXPECT_EQ(results[i].read()[0], 3 + i);
}

TEST(Cuda, MemoryIsPooledUntilItRunsOut) {
  static_cast<runtime::Accelerator*>(mockGpu(0))->reset();
  Override limit(mockCuda().memoryLimit, mockCuda().usedMemory + 1'000'000);
  uint64_t allocations = mockCuda().allocations;
  for (int size = 150'000; size < 150'010; ++size)
    View::array(gpuQueue(), {1, 1, size});
  EXPECT_EQ(mockCuda().allocations - allocations, 1U);

  Values memory = sequence(10'000);
  View nearlyAll = View::array(gpuQueue(), {1, 1, 249'000});
  View view = View::over(memory);
  EXPECT_FAILS(launchScale(gpuQueue(), view, view, 0), REAMP_OUT_OF_MEMORY,
               "cuda:0 could not allocate 40000 bytes (CUDA_ERROR_OUT_OF_MEMORY");
  EXPECT_EQ(view.read(), sequence(10'000));
  nearlyAll = view;
  EXPECT_OK(launchScale(gpuQueue(), view, view, 0));
}

TEST(Cuda, APeerCopiesWithoutTheHost) {
  View first = View::array(gpuQueue(0), {1, 1, 100}), second = View::array(gpuQueue(1), {1, 1, 100});
  first.write(sequence(100));
  ASSERT_OK(launchScale(gpuQueue(0), first, first, 1));
  const uint64_t direct = mockCuda().peerBytes, downloaded = mockCuda().downloadedBytes;
  ASSERT_OK(reamp_copy(first.ref(), second.ref(), nullptr));
  ASSERT_OK(launchScale(gpuQueue(0), first, first, 2));
  EXPECT_EQ(mockCuda().peerBytes - direct, 400U);
  EXPECT_EQ(mockCuda().downloadedBytes, downloaded);
  EXPECT_EQ(first.read(), scaled(scaled(sequence(100), 1), 2));
  EXPECT_EQ(second.read(), scaled(sequence(100), 1));
}

TEST(Cuda, TheOldestCachedCopiesMakeRoom) {
  constexpr int32_t size = 16'384;
  static_cast<runtime::Accelerator*>(mockGpu(0))->reset();
  Override limit(mockCuda().memoryLimit, mockCuda().usedMemory + 5 * 4 * size);
  View array = View::array(gpuQueue(), {1, 1, size});
  array.write(sequence(size));
  std::vector<Values> memories(12, sequence(size));
  std::vector<View> views(memories.size(), array);
  for (size_t i = 0; i < views.size(); ++i) {
    views[i] = i % 2 ? View::over(memories[i]) : View::homeless(array.extent);
    ASSERT_OK(launchScale(gpuQueue(), array, views[i], i));
    ASSERT_OK(launchScale(gpuQueue(), views[1 % (i + 1)], View::homeless(array.extent), 0));
  }
  EXPECT_EQ(memories, std::vector(12, sequence(size))) << "the program's memory changes only when it asks";
  const uint64_t uploaded = mockCuda().uploadedBytes;
  ASSERT_OK(reamp_view_synchronize(views[1].ref(), gpuQueue(), REAMP_ACCESS_READ, nullptr));
  EXPECT_EQ(mockCuda().uploadedBytes, uploaded) << "the one in constant use has stayed";

  View large = View::array(gpuQueue(), {1, 4, size});
  EXPECT_FAILS(launchScale(gpuQueue(), array, views[0], 0), REAMP_OUT_OF_MEMORY, "could not allocate");
  for (size_t i = 0; i < views.size(); ++i)
    EXPECT_EQ(views[i].read(), scaled(sequence(size), i));
  views.clear();
  EXPECT_EQ(memories[3], scaled(sequence(size), 3));
}

TEST(Cuda, ACompileErrorCarriesTheDriversLog) {
  Kernel kernel(nullptr, nullptr, {}, 0, 1);
  EXPECT_FAILS(kernel.launch(gpuQueue(), nullptr, {{1}}), REAMP_FAILED, "test.cpp:7: line 1: syntax error");
}

TEST(Cuda, ALostDeviceIsReportedAndTheHostKeepsItsData) {
  Values memory = {1};
  testing::internal::CaptureStderr();
  {
    std::optional<Override<int>> timedOut;
    View view = View::over(memory);
    reamp_event* marker = nullptr;
    EXPECT_OK(launchScale(gpuQueue(), view, view, 0));
    EXPECT_OK(reamp_queue_create_marker(gpuQueue(), &marker));
    timedOut.emplace(mockCuda().stickyError, 702);
    EXPECT_TRUE(reamp_event_wait(marker, 0));
    EXPECT_FAILS(reamp_event_get(marker), REAMP_DEVICE_REMOVED, "cuda:0");
    EXPECT_FAILS(reamp_queue_wait(gpuQueue()), REAMP_DEVICE_REMOVED, "cuda:0");
    EXPECT_FAILS(launchScale(gpuQueue(), view, view, 0), REAMP_DEVICE_REMOVED, "cuda:0");
    EXPECT_FAILS(reamp_view_access_host(view.ref(), 0), REAMP_DEVICE_REMOVED, "cuda:0");
    reamp_event_release(marker);
  }
  EXPECT_NE(testing::internal::GetCapturedStderr().find("could not write it back"), std::string::npos);
  EXPECT_EQ(memory[0], 1U);
}

void exitWithAViewOlderThanTheDriver() {
  static struct Memory {
    Values values = {5};
    ~Memory() { std::fprintf(stderr, "the value is %u", values[0]); }
  } memory;
  static View view = View::over(memory.values);
  check(launchScale(gpuQueue(), view, view, 0));
  std::exit(0);
}

TEST(CudaDeathTest, AGlobalViewIsWrittenBackAfterTheDriverHasShutDown) {
  EXPECT_EXIT(exitWithAViewOlderThanTheDriver(), testing::ExitedWithCode(0), "^the value is 15$");
}

} // namespace
} // namespace reamp::test
