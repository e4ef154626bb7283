// The parts that need no device: regions, layouts, the thread pool, the CPU budget, and grid shapes.
#include "os/cgroups.h"
#include "runtime/core/layout.h"
#include "runtime/device/grid.h"
#include "runtime/devices/simd/simd_level.h"
#include "runtime/support/error.h"
#include "runtime/support/thread_pool.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>
#include <filesystem>
#include <fstream>
#include <latch>
#include <random>

namespace reamp::runtime {
namespace {

constexpr size_t kBytes = 700;
using Bitmap = std::bitset<kBytes>;

template <class Visit>
void forEachByte(const Transfer& transfer, const Visit& visit) {
  for (uint64_t z = 0; z < transfer.slices; ++z)
    for (uint64_t y = 0; y < transfer.rows; ++y)
      for (uint64_t x = 0; x < transfer.width; ++x)
        visit(transfer.from.advanced(x, y, z).offset, transfer.to.advanced(x, y, z).offset);
}

Bitmap bitmapOf(const Region& region) {
  Bitmap bits;
  bool isSound = true;
  for (const Transfer& transfer : region.transfers()) {
    forEachByte(transfer, [&](uint64_t from, uint64_t to) {
      isSound &= from == to && !bits.test(from);
      bits.set(from);
    });
  }
  EXPECT_TRUE(isSound) << "a byte moves twice, or to another offset";
  return bits;
}

/// A view of rank 4 at a random place. Its pitches need not be multiples of each other.
struct RandomView {
  reamp_view head{};
  std::array<int32_t, 4> extent{};
  std::array<uint32_t, 3> pitch{};
  uint32_t elementSize = 0;

  RandomView(std::mt19937& random, std::array<int32_t, 4> extent, uint32_t elementSize)
      : extent(extent), elementSize(elementSize) {
    uint32_t span = extent[3];
    for (int d = 2; d >= 0; --d) {
      pitch[d] = random() % 2 ? span + random() % 4 : std::bit_ceil(span);
      span += (extent[d] - 1) * pitch[d];
    }
    head.origin.offset = random() % elementSize;
    head.first = random() % 100;
  }

  Layout layout() const { return Layout::of({&head, 4, elementSize}, UINT32_MAX); }

  std::vector<uint64_t> bytesInOrder() const {
    std::vector<uint64_t> bytes;
    for (int a = 0; a < extent[0]; ++a)
      for (int b = 0; b < extent[1]; ++b)
        for (int c = 0; c < extent[2]; ++c)
          for (uint32_t i = 0; i < extent[3] * elementSize; ++i)
            bytes.push_back(head.origin.offset + i +
                            elementSize * (head.first + a * pitch[0] + b * pitch[1] + c * pitch[2]));
    return bytes;
  }
};

std::array<int32_t, 4> randomExtent(std::mt19937& random) {
  auto upTo = [&](int most) { return static_cast<int32_t>(random() % most + 1); };
  return {upTo(4), upTo(4), upTo(6), upTo(5)};
}

std::pair<Region, Bitmap> randomSection(std::mt19937& random) {
  for (;;) {
    RandomView view(random, randomExtent(random), random() % 3 + 1);
    if (view.layout().end > kBytes)
      continue;
    Bitmap bits;
    for (uint64_t byte : view.bytesInOrder())
      bits.set(byte);
    return {view.layout().region(), bits};
  }
}

TEST(Region, AgreesWithABitmap) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    std::array<std::pair<Region, Bitmap>, 2> sets = {{{{0, kBytes}, ~Bitmap()}, {}}};
    for (int step = 0; step < 25; ++step) {
      size_t which = random() % 2;
      auto& [region, bits] = sets[which];
      auto [other, otherBits] = random() % 4 ? randomSection(random) : sets[1 - which];
      ASSERT_EQ(bitmapOf(region & other), bits & otherBits) << "seed " << seed;
      ASSERT_EQ(bitmapOf(other - region), otherBits & ~bits) << "seed " << seed;
      if (random() % 2) {
        region |= other;
        bits |= otherBits;
      } else {
        region -= other;
        bits &= ~otherBits;
      }
      ASSERT_EQ(bitmapOf(region), bits) << "seed " << seed;
      ASSERT_EQ(region.size(), bits.count());
      ASSERT_EQ(region.empty(), bits.none());
      for (int probe = 0; probe < 10; ++probe) {
        size_t begin = random() % (kBytes - 12);
        size_t length = random() % 12 + 1;
        size_t inside = (bits >> begin << (kBytes - length)).count();
        ASSERT_EQ(region.covers(begin, begin + length), inside == length);
        ASSERT_TRUE(inside == 0 || region.mayTouch(begin, begin + length));
      }
    }
  }
}

TEST(Region, StaysSmallForHugeStridedSections) {
  constexpr uint64_t kRows = uint64_t{1} << 30;
  Region all;
  for (uint64_t column : {3, 0, 2, 1}) {
    Region section = Region(0, 4).repeated(kRows, 16).shifted(column * 4);
    EXPECT_EQ(section.transfers().size(), 1U);
    all |= section;
    EXPECT_LT(all.complexity(), 12U);
  }
  EXPECT_EQ(all.complexity(), 1U);
  EXPECT_TRUE(all.covers(0, kRows * 16));

  Region box = Region(0, 40).repeated(1000, 4096).repeated(1 << 20, 4096 * 4096).shifted(12345);
  EXPECT_EQ(box.transfers().size(), 1U);
  EXPECT_EQ((Region(0, uint64_t{1} << 45) - box).size(), (uint64_t{1} << 45) - (uint64_t{40000} << 20));
}

TEST(Layout, PlansCopiesInRowMajorOrder) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    RandomView from(random, randomExtent(random), random() % 3 + 1);
    RandomView to(random, from.extent, from.elementSize);
    uint64_t all = from.layout().elementCount;
    uint64_t count = random() % 2 ? all : random() % all + 1;

    std::vector<uint64_t> fromBytes = from.bytesInOrder();
    std::vector<uint64_t> toBytes = to.bytesInOrder();
    std::vector<std::pair<uint64_t, uint64_t>> expected;
    expected.reserve(fromBytes.size());
    for (size_t i = 0; i < count * from.elementSize; ++i)
      expected.emplace_back(fromBytes[i], toBytes[i]);
    std::vector<std::pair<uint64_t, uint64_t>> moved;
    uint64_t mostBytes = random() % 50 + 1;
    for (const Transfer& transfer : planCopy(from.layout(), to.layout(), count)) {
      splitTransfer(transfer, mostBytes, [&](const Transfer& piece) {
        EXPECT_LE(piece.bytes(), mostBytes);
        forEachByte(piece, [&](uint64_t a, uint64_t b) { moved.emplace_back(a, b); });
      });
    }
    ASSERT_EQ(moved, expected) << "round " << round;
    Region written = to.layout().region(count);
    ASSERT_EQ(written.size(), expected.size());
    ASSERT_TRUE(written.covers(expected.back().second, expected.back().second + 1));
  }
}

TEST(ThreadPool, RunsEachItemOnceForManyCallers) {
  ThreadPool pool(4);
  auto caller = [&](unsigned seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 300; ++round) {
      std::vector<int> runs(random() % 2000 + 5);
      pool.run({5, runs.size(), random() % 20 + 1, random() % 5 + 1}, [&](uint64_t begin, uint64_t end) {
        for (; begin < end; ++begin)
          ++runs[begin];
      });
      ASSERT_EQ(std::count(runs.begin(), runs.begin() + 5, 0), 5);
      ASSERT_EQ(std::ranges::count(runs, 1), std::ssize(runs) - 5);
    }
  };
  std::jthread callers[] = {std::jthread(caller, 1), std::jthread(caller, 2), std::jthread(caller, 3)};
}

TEST(ThreadPool, WakesEveryWorker) {
  ThreadPool pool(4);
  for (int round = 0; round < 3; ++round) {
    std::latch together(4);
    pool.run({.end = 4}, [&](uint64_t, uint64_t) { together.arrive_and_wait(); });
    EXPECT_TRUE(together.try_wait());
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

TEST(ThreadPool, OthersTakeOverTheShareOfABusyThread) {
  ThreadPool pool(2);
  std::atomic<uint64_t> done{0};
  uint64_t stuck = 0;
  pool.run({.end = 1000}, [&](uint64_t begin, uint64_t end) {
    if (begin == 0)
      for (stuck = end; done != 1000 - end;)
        std::this_thread::yield();
    done += end - begin;
  });
  EXPECT_LT(stuck, 100U);
}

TEST(ThreadPool, PassesOnAnExceptionAndCarriesOn) {
  ThreadPool pool(3);
  EXPECT_THROW(pool.run({.end = 100}, [](uint64_t, uint64_t) { throw std::bad_alloc(); }), std::bad_alloc);
  std::atomic<uint64_t> done{0};
  pool.run({.end = 100}, [&](uint64_t begin, uint64_t end) { done += end - begin; });
  EXPECT_EQ(done, 100U);
}

std::optional<unsigned> limitWith(const std::vector<std::pair<std::string, std::string>>& files) {
  std::filesystem::path root = testing::TempDir() + "reamp-cgroup-" + std::to_string(getpid());
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }
  std::optional<unsigned> limit = os::cgroupCpuLimit(root);
  std::filesystem::remove_all(root);
  return limit;
}

TEST(CpuBudget, TakesTheTightestAncestorInVersion2) {
  auto withParent = [](const char* quota) {
    return limitWith(
        {{"proc/self/mountinfo", "30 23 0:26 / /sys/fs/my\\040cgroup rw shared:4 - cgroup2 cgroup2 rw"},
         {"proc/self/cgroup", "0::/a:b/c"},
         {"sys/fs/my cgroup/a:b/c/cpu.max", "max 100000"},
         {"sys/fs/my cgroup/a:b/cpu.max", quota}});
  };
  EXPECT_EQ(withParent("250000 100000"), 3U);
  EXPECT_EQ(withParent("1000 100000"), 1U);
  for (const char* noQuota : {"max 100000", "", "5", "5 0", "x y", "99999999999999999999999 1"})
    EXPECT_EQ(withParent(noQuota), std::nullopt) << noQuota;
}

TEST(CpuBudget, FindsAContainersQuotaInVersion1) {
  auto withQuota = [](const char* quota) {
    return limitWith(
        {{"proc/self/mountinfo", "1 0 0:1 /docker/x /cg/set rw - cgroup cgroup rw,cpuset\n"
                                 "2 0 0:2 /docker/x /cg/cpu rw - cgroup cgroup rw,cpu,cpuacct\nshort"},
         {"proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/docker/x/job"},
         {"cg/set/cpu.cfs_quota_us", "1"},
         {"cg/set/cpu.cfs_period_us", "1"},
         {"cg/cpu/job/cpu.cfs_quota_us", quota},
         {"cg/cpu/job/cpu.cfs_period_us", "50000"}});
  };
  EXPECT_EQ(withQuota("200000"), 4U);
  EXPECT_EQ(withQuota("-1"), std::nullopt);
  EXPECT_EQ(limitWith({}), std::nullopt);
}

#if defined(__x86_64__)
TEST(SimdLevel, MatchesTheProcessorAndCanBeForcedLower) {
  using enum image::Target;
  std::vector<image::Target> supported = supportedSimdLevels();
  EXPECT_EQ(supported.back(), Sse2);
  EXPECT_EQ(std::ranges::count(supported, Avx2) == 1,
            __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"));
  EXPECT_EQ(std::ranges::count(supported, Avx512) == 1, __builtin_cpu_supports("avx512vl") != 0);

  EXPECT_EQ(chooseSimdLevels({Avx2, Sse2}, std::nullopt), (std::vector{Avx2, Sse2}));
  EXPECT_EQ(chooseSimdLevels({Avx2, Sse2}, "sse2"), std::vector{Sse2});
  EXPECT_THROW(chooseSimdLevels({Avx2, Sse2}, "avx512"), Error);
  EXPECT_THROW(chooseSimdLevels({Avx2, Sse2}, "ptx"), Error);
}
#endif

TEST(CudaGrid, BlocksAreLegalAndMostlyFull) {
  const uint32_t sizes[] = {1, 2, 3, 7, 31, 32, 33, 63, 64, 100, 1000, 65537};
  for (uint32_t x : sizes) {
    for (uint32_t y : sizes) {
      for (uint32_t z : sizes) {
        Size3 block = chooseBlock({x, y, z}, 132);
        uint32_t threads = block[0] * block[1] * block[2];
        ASSERT_TRUE(threads >= 1 && threads <= 256 && block[2] <= 64 && std::has_single_bit(block[2]));
        ASSERT_TRUE(uint64_t{x} * y * z < 1'000'000 || threads >= 64) << x << " " << y << " " << z;
      }
    }
  }
  EXPECT_EQ(chooseBlock({1 << 20, 1, 1}, 132), (Size3{256, 1, 1}));
  EXPECT_EQ(chooseBlock({4096, 4096, 1}, 132), (Size3{32, 8, 1}));
  EXPECT_EQ(chooseBlock({3, 1 << 20, 1}, 132), (Size3{3, 85, 1}));
  EXPECT_EQ(chooseBlock({8192, 1, 1}, 132), (Size3{64, 1, 1}));
}

} // namespace
} // namespace reamp::runtime
