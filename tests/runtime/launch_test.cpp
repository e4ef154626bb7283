#include "harness.h"

#include <algorithm>
#include <cstring>
#include <thread>

namespace {
thread_local size_t heapAllocations = 0;
} // namespace

#if REAMP_IS_SANITIZED
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                                         void (*)(const volatile void*));
const int kHooks = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, size_t) { ++heapAllocations; }, [](const volatile void*) {});
#else
// NOLINTBEGIN(misc-new-delete-overloads)
[[gnu::noinline]] void* operator new(size_t size) {
  ++heapAllocations;
  void* memory = std::malloc(size);
  return memory ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept {
  std::free(memory);
}
// NOLINTEND(misc-new-delete-overloads)
#endif

namespace reamp::test {
namespace {

constexpr Index kOnePoint = {1, 1, 1};

std::vector<reamp_queue*> allQueues() {
  return {queueOf("simd"), queueOf("checked"), gpuQueue(0), gpuQueue(1)};
}

void increment(const char* arguments, uint32_t x, uint32_t y, uint32_t z) {
  ++element(arguments, 0, x, y, z);
}

std::vector<char> seenArguments;

void keepArguments(const char* arguments, uint32_t x, uint32_t y, uint32_t z) {
  if (x == 0 && y == 0 && z == 0)
    seenArguments.assign(arguments, arguments + Kernel::kClosureOffset + 3 * sizeof(View));
}

TEST(Launch, RunsEachPointOnce) {
  const Index shapes[] = {{1, 1, 1}, {1, 1, 100003}, {1, 3001, 3}, {7, 33, 65}, {5000, 1, 1}, {70, 9, 130}};
  for (uint32_t cost : {0, 1, 500}) {
    Kernel kernel = Kernel::of<increment>({Kernel::Written}, sizeof(View));
    kernel.image.threadCost = cost;
    for (Index shape : shapes) {
      Values memory(size_t{1} * shape[0] * shape[1] * shape[2]);
      {
        View view = View::over(memory, shape);
        for (reamp_queue* queue : allQueues())
          ASSERT_OK(kernel.launch(queue, &view, shape));
      }
      EXPECT_EQ(std::ranges::count(memory, 4U), std::ssize(memory));
    }
  }
}

std::atomic<uint64_t> countedItems;
std::atomic<bool> sawBadWork;

void countWork(const void*, const image::Box* work, void* scratch) {
  uint64_t items = 1;
  for (int axis = 0; axis < 3; ++axis)
    items *= work->end[axis] - work->begin[axis];
  countedItems += items;
  if (items == 0 || reinterpret_cast<uintptr_t>(scratch) % image::kScratchAlignment != 0)
    sawBadWork = true;
  if (scratch)
    std::memset(scratch, 0, 100000);
}

uint64_t countItems(Kernel& kernel, const std::vector<int32_t>& domain) {
  countedItems = 0;
  check(kernel.launch(queueOf("simd"), nullptr, domain));
  EXPECT_FALSE(sawBadWork);
  return countedItems;
}

TEST(Launch, CoversTheLargestDomainsAndRanks) {
  std::vector<int32_t> longest(128, 1);
  longest[0] = longest[60] = longest[127] = 1000;
  for (const std::vector<int32_t>& domain :
       {std::vector{65537, 65535}, {286331153, 5, 3}, {3, 5, 286331153}, {65537, 65535, 1, 1}}) {
    Kernel kernel(countWork, nullptr, {}, 0, domain.size());
    EXPECT_EQ(countItems(kernel, domain), UINT32_MAX);
  }
  Kernel kernel(countWork, nullptr, {}, 0, 128);
  EXPECT_EQ(countItems(kernel, longest), 1'000'000'000U);
}

TEST(Launch, CountsTilesAndGivesThemScratchMemory) {
  Kernel kernel(countWork, nullptr, {}, 0, 2);
  kernel.image.tile = {16, 8, 1};
  for (image::Code& code : kernel.image.codes)
    code.scratchSize = 100000;
  EXPECT_EQ(countItems(kernel, {8 * 65535, 16 * 65535}), uint64_t{65535} * 65535);
  EXPECT_FAILS(kernel.launch(nullptr, nullptr, {{16, 24}}), REAMP_INVALID_DOMAIN,
               "dimension 1 of the compute domain (24) cannot be evenly divided by the extent of dimension 1 "
               "of the tile (16).");
}

TEST(Launch, RefusesABadDomain) {
  Values memory(1);
  View view = View::over(memory);
  Kernel kernel = Kernel::of<increment>({Kernel::Written}, sizeof(View));
  for (Index domain : {Index{1, 0, 1}, {-1, -1, 1}, {1, 1, INT32_MIN}})
    EXPECT_FAILS(kernel.launch(nullptr, &view, domain), REAMP_INVALID_DOMAIN,
                 "cannot be smaller than or equal to 0.");
  for (Index domain : {Index{1, 65536, 65536}, {INT32_MAX, INT32_MAX, INT32_MAX}})
    EXPECT_FAILS(kernel.launch(nullptr, &view, domain), REAMP_INVALID_DOMAIN,
                 ") exceeds the limit (4294967295).");
  EXPECT_FAILS(kernel.launch(nullptr, &view, {{1, 1}}), REAMP_INVALID_ARGUMENT, "rank 2");
  EXPECT_FAILS(
      kernel.launch(queueOf("cpu"), &view, kOnePoint), REAMP_UNSUPPORTED,
      "concurrency::parallel_for_each is not supported on the selected accelerator \"CPU accelerator\".");
  EXPECT_EQ(view.at(0), 0U);
}

TEST(Launch, LaysOutTheArgumentsOfAliasedAndUnusedViews) {
  Values memory(10);
  View views[] = {View::homeless(kOnePoint), View::over(memory), View::homeless(kOnePoint)};
  views[2] = views[1].section({0, 0, 3}, {1, 1, 2});
  views[2].head.origin.offset = 2;
  Kernel kernel = Kernel::of<keepArguments>({Kernel::Unused, Kernel::Read, Kernel::Written}, sizeof views, 4);
  ASSERT_OK(kernel.launch(queueOf("simd"), views, {{2, 3, 4, 5}}));

  const char* seen = seenArguments.data();
  EXPECT_EQ(std::to_array(reinterpret_cast<const image::LaunchHeader*>(seen)->size),
            (std::array{5U, 4U, 6U}));
  EXPECT_EQ(reinterpret_cast<const int32_t*>(seen + Kernel::kDomainOffset)[1], 3);
  EXPECT_EQ(image::bindingOf(seen, 0).count, 0U);
  EXPECT_EQ(image::bindingOf(seen, 1).address, reinterpret_cast<uintptr_t>(memory.data()));
  EXPECT_EQ(image::bindingOf(seen, 1).count, 10U);
  EXPECT_EQ(image::bindingOf(seen, 2).address, image::bindingOf(seen, 1).address + 2);
  EXPECT_EQ(image::bindingOf(seen, 2).count, 9U);
  EXPECT_EQ(image::bindingOf(seen, 2).identity, image::kernelPointer(image::kFirstSlotRoot + 1, 2));
  EXPECT_EQ((&closureOf<View>(seen))[2].head.origin.offset,
            image::kernelPointer(image::kFirstSlotRoot + 2, 0));
}

/// Captures two arrays by reference. Their views go where a kernel with two views would have them.
template <ThreadFunction Thread>
Kernel arrayKernel() {
  Kernel kernel = Kernel::of<Thread>({Kernel::Written, Kernel::Read}, 3 * sizeof(View));
  kernel.image.closureOffset += 2 * sizeof(View);
  kernel.image.closureSize = 2 * sizeof(void*);
  for (uint32_t i = 0; i < 2; ++i) {
    kernel.image.slots[i].kind = image::CaptureKind::ArrayReference;
    kernel.image.slots[i].captureOffset = i * sizeof(void*);
  }
  return kernel;
}

TEST(Launch, RunsWhereItsArraysLive) {
  Kernel kernel = arrayKernel<increment>();
  View onGpu = View::array(gpuQueue(1), {2, 3, 4});
  View onSimd = View::array(queueOf("simd"), kOnePoint);
  View staged = View::staging(gpuQueue(1), kOnePoint);
  onGpu.write(sequence(24));
  auto launch = [&](reamp_queue* queue, const View& first, const View& second) {
    std::array references = {&first, &second};
    return kernel.launch(queue, &references, first.extent);
  };
  uint64_t grids = mockCuda().grids;
  ASSERT_OK(launch(nullptr, onGpu, onGpu));
  EXPECT_GT(mockCuda().grids, grids);
  EXPECT_FAILS(launch(nullptr, onGpu, onSimd), REAMP_INVALID_ARGUMENT, "'view1', which lives on another");
  EXPECT_FAILS(launch(gpuQueue(0), onGpu, onGpu), REAMP_INVALID_ARGUMENT, "'view0', which lives on another");
  EXPECT_FAILS(launch(nullptr, staged, staged), REAMP_UNSUPPORTED, "\"CPU accelerator\"");
  EXPECT_EQ(onGpu.read(), sequence(24, 1));

  std::array closure = {&onSimd, &onSimd};
  ASSERT_OK(arrayKernel<keepArguments>().launch(nullptr, &closure, kOnePoint));
  const auto* references =
      reinterpret_cast<const uint64_t*>(seenArguments.data() + kernel.image.closureOffset);
  EXPECT_EQ(references[1], image::kernelPointer(image::kArgumentRoot, kernel.image.slots[1].viewOffset));
}

int variantThatRan = 0;

template <int Number>
void noteVariant(const image::checked::Thread*) {
  variantThatRan = Number;
}

TEST(Launch, TakesTheBestVariantWhoseAssumptionsHold) {
  Kernel kernel(nullptr, nullptr, {Kernel::Read}, sizeof(View), 3);
  kernel.entries = {asEntry(noteVariant<0>), asEntry(noteVariant<1>), asEntry(noteVariant<2>)};
  kernel.image.codes.assign(3, {});
  const uint32_t assumptions[] = {1U << 31, image::AlignedSlots, 0};
  for (uint32_t i = 0; i < 3; ++i) {
    kernel.image.codes[i].assumptions = assumptions[i];
    kernel.image.codes[i].nativeIndex = i;
  }
  View view = View::homeless({1, 1, 4}).section({}, kOnePoint);
  ASSERT_OK(kernel.launch(queueOf("checked"), &view, kOnePoint));
  EXPECT_EQ(variantThatRan, 1);
  view.head.origin.offset = 4;
  ASSERT_OK(kernel.launch(queueOf("checked"), &view, kOnePoint));
  EXPECT_EQ(variantThatRan, 2);
  EXPECT_FAILS(kernel.launch(gpuQueue(), &view, kOnePoint), REAMP_UNSUPPORTED,
               "built without the target ptx");
}

TEST(Launch, ReportsARefusalOrADamagedImage) {
  Kernel kernel(countWork, nullptr, {}, 0, 3);
  kernel.image.codes.back().refusal = "it is too curly";
  EXPECT_FAILS(kernel.launch(gpuQueue(), nullptr, kOnePoint), REAMP_UNSUPPORTED,
               "test.cpp:7 cannot run on cuda:0: it is too curly");
  void* state = nullptr;
  reamp_kernel damaged = {kernel.compiled()->image, 20, nullptr, &state};
  EXPECT_FAILS(reamp_launch(nullptr, &damaged, nullptr, 0, kOnePoint.data(), 3), REAMP_FAILED, "cannot load");
  EXPECT_FAILS(reamp_launch(nullptr, nullptr, nullptr, 0, kOnePoint.data(), 3), REAMP_INVALID_ARGUMENT,
               "'kernel'");
}

TEST(Launch, AllocatesNothingOnSimdAndWorksInPlace) {
  Values in = sequence(100000);
  Values out(in.size());
  reamp_queue* simd = queueOf("simd");
  ASSERT_OK(launchScale(simd, View::over(in), View::over(out), 0));
  View inView = View::over(in);
  View outView = View::over(out);
  ASSERT_OK(reamp_view_discard(outView.ref()));
  size_t before = heapAllocations;
  reamp_status large = launchScale(simd, inView, outView, 1);
  reamp_status small = launchScale(simd, inView, outView.section({}, kOnePoint), 1);
  EXPECT_OK(reamp_view_discard(outView.ref()));
  EXPECT_OK(launchScale(simd, inView, outView, 1));
  EXPECT_EQ(heapAllocations, before);
  EXPECT_OK(large);
  EXPECT_OK(small);
  EXPECT_EQ(out, scaled(in, 1));
}

TEST(Launch, SourcesThatOverlapInMemoryDoNotAlias) {
  for (reamp_queue* queue : allQueues()) {
    Values memory = {1, 2, 3, 4};
    ASSERT_OK(launchScale(queue, View::over(memory), View::over(memory).section({0, 0, 1}, {1, 1, 3}), 0));
    EXPECT_EQ(memory, (Values{1, 3, 6, 9}));
  }
}

TEST(Launch, TakesALargeKernelObject) {
  struct Large {
    View view;
    std::array<uint32_t, 4000> table;

    static void run(const char* arguments, uint32_t x, uint32_t y, uint32_t z) {
      element(arguments, 0, x, y, z) += closureOf<Large>(arguments).table[x];
    }
  };
  Kernel kernel = Kernel::of<Large::run>({Kernel::Written}, sizeof(Large));
  Values memory(4000);
  Large closure = {View::over(memory), {}};
  uint32_t sum = 0;
  for (reamp_queue* queue : allQueues()) {
    for (uint32_t value : {1, 20}) {
      closure.table.fill(value);
      sum += value;
      ASSERT_OK(kernel.launch(queue, &closure, closure.view.extent));
    }
  }
  EXPECT_EQ(closure.view.read(), Values(4000, sum));
}

TEST(Launch, AcceptsManyHostThreadsThatShareAnInput) {
  Values in = sequence(30000);
  View shared = View::over(in);
  std::vector<reamp_queue*> queues = allQueues();
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (uint32_t self = 0; self < 8; ++self) {
    threads.emplace_back([&, self] {
      for (uint32_t round = 0; round < 8; ++round) {
        View out = View::homeless(shared.extent);
        ASSERT_OK(launchScale(queues[self < 4 ? 0 : (self + round) % 4], shared, out, self));
        ASSERT_TRUE(out.read() == scaled(in, self));
      }
    });
  }
}

TEST(Fork, TheChildHasSimdButNoGpu) {
  Values memory = sequence(100000);
  View view = View::over(memory);
  View onGpu = View::array(gpuQueue(), kOnePoint);
  ASSERT_OK(launchScale(queueOf("simd"), view, view, 1));
  ASSERT_OK(launchScale(gpuQueue(), onGpu, onGpu, 1));
  EXPECT_TRUE(succeedsInChild([&] {
    return launchScale(queueOf("simd"), view, view, 2) == REAMP_OK &&
           memory == scaled(scaled(sequence(100000), 1), 2) &&
           failsWith(launchScale(gpuQueue(), onGpu, onGpu, 1), REAMP_DEVICE_REMOVED, "fork");
  }));
  EXPECT_OK(reamp_queue_wait(gpuQueue()));
}

} // namespace
} // namespace reamp::test
