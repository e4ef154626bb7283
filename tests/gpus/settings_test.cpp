// Lowered limits and the disk cache. Devices read their settings once, so each case starts this program anew.
#include "kernels/kernel_checks.h"
#include "scratch.h"

#include <sys/stat.h>

using namespace concurrency;

namespace {

// What the new process does. It prints the outcome for its parent to match.
template <class Action>
void report(const Action& action) {
  try {
    action();
    std::fputs(testing::Test::HasFailure() ? "wrong" : "right", stderr);
  } catch (const unsupported_feature& error) {
    std::fprintf(stderr, "unsupported: %s", error.what());
  }
  std::exit(0);
}

#define EXPECT_OUTCOME(action, pattern) EXPECT_EXIT(report(action), testing::ExitedWithCode(0), pattern)

void count(int size) {
  Words words(size);
  const array_view<unsigned> numbers(words);
  parallel_for_each(numbers.extent, [=](index<1> i) restrict(amp) { numbers[i] = i[0]; });
  expectEach(contents(numbers), [](unsigned i) { return i; });
}

void countToAThousand() {
  count(1000);
}

void halveDoubles() {
  std::fprintf(stderr, "%d%d ", accelerator().supports_double_precision,
               accelerator().supports_limited_double_precision);
  countToAThousand();
  expectEach(compute<double>(9, [](int i) restrict(amp) { return i * 0.5; }), [](int i) { return i * 0.5; });
}

template <int Size>
void reverseTiles() {
  Words words(7 * Size);
  const array_view<unsigned> out(words);
  parallel_for_each(
      out.extent.tile<Size>(), [=](tiled_index<Size> t) restrict(amp) {
        tile_static unsigned numbers[Size];
        numbers[t.local[0]] = t.global[0];
        t.barrier.wait();
        out[t.global] = numbers[Size - 1 - t.local[0]];
      });
  expectEach(contents(out), [](int i) { return i / Size * Size + Size - 1 - i % Size; });
}

class SettingsDeathTest : public testing::Test {
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

TEST_F(SettingsDeathTest, WithoutDoublesOnlyTheirKernelsAreRefused) {
  const ScopedVariable limits("REAMP_DEVICE_LIMITS", "doubles=0");
  EXPECT_OUTCOME(halveDoubles, "^00 unsupported: the kernel at .*kernel_checks.h:[0-9]+ uses double");
}

TEST_F(SettingsDeathTest, ABufferBeyondTheRangeNamesBothSizes) {
  const ScopedVariable limits("REAMP_DEVICE_LIMITS", "buffer=40000");
  EXPECT_OUTCOME([] { count(10000); }, "^right$");
  EXPECT_OUTCOME([] { count(10001); }, "^unsupported: .*'numbers'.* 40004 bytes, .* 40000 bytes");
}

TEST_F(SettingsDeathTest, ALargeTileIsFoldedAndDispatchedInParts) {
  const ScopedVariable limits("REAMP_DEVICE_LIMITS", "threads=48,memory=1024,groups=3");
  EXPECT_OUTCOME(reverseTiles<1024>, "^right$");
  EXPECT_OUTCOME(countToAThousand, "^right$");
}

TEST_F(SettingsDeathTest, ATileWithNoFoldedVariantNamesBothSizes) {
  const ScopedVariable limits("REAMP_DEVICE_LIMITS", "threads=48");
  EXPECT_OUTCOME(reverseTiles<64>, "^unsupported: .*settings_test.cpp:[0-9]+ .* 64 threads, .* allows 48");
}

ino_t identityOf(const std::filesystem::path& file) {
  struct stat status{};
  EXPECT_EQ(stat(file.c_str(), &status), 0);
  return status.st_ino;
}

// The new process runs the test's body too, up to its own part, and must use its parent's folder.
TEST_F(SettingsDeathTest, TheCacheIsFilledUsedAndRepaired) {
  std::optional<ScratchFolder> folder;
  std::optional<ScopedVariable> cache;
  if (!std::getenv("REAMP_TEST_PARENT"))
    cache.emplace("REAMP_CACHE_DIR", folder.emplace().path().c_str());
  const ScopedVariable parent("REAMP_TEST_PARENT", "1");

  EXPECT_OUTCOME(countToAThousand, "^right$");
  std::filesystem::path entry;
  ino_t first = 0;
  if (folder) {
    ASSERT_EQ(folder->files().size(), 1u);
    entry = folder->files().front();
    first = identityOf(entry);
  }

  EXPECT_OUTCOME(countToAThousand, "^right$");
  std::string damaged;
  if (folder) {
    EXPECT_EQ(identityOf(entry), first) << "the kernel was compiled again";
    damaged = ScratchFolder::read(entry);
    damaged[damaged.size() - 5] ^= 1;
    folder->write(entry, damaged);
  }

  EXPECT_OUTCOME(countToAThousand, "^right$");
  EXPECT_NE(ScratchFolder::read(entry), damaged);
}

TEST_F(SettingsDeathTest, ACacheThatCannotBeWrittenCostsOnlyTime) {
  const ScopedVariable cache("REAMP_CACHE_DIR", "/dev/null/cache");
  EXPECT_OUTCOME(countToAThousand, "^right$");
}

void lookForSoftwareDrivers() {
  countToAThousand();
  for (const accelerator& device : accelerator::get_all())
    if (!device.is_emulated && device.device_path.rfind(L"cuda:", 0) != 0)
      return; // This GPU needs a loader, which starts every driver.
  const std::string loaded = ScratchFolder::read("/proc/self/maps");
  EXPECT_NE(loaded.find("libreamp"), std::string::npos);
  for (const char* library : {"libpocl", "libvulkan_lvp", "libLLVM"})
    EXPECT_EQ(loaded.find(library), std::string::npos) << library;
}

TEST_F(SettingsDeathTest, SoftwareDriversStartOnlyByName) {
  const ScopedVariable device("CPPAMP_DEFAULT_ACCELERATOR", nullptr);
  EXPECT_OUTCOME(lookForSoftwareDrivers, "^right$");
}

} // namespace
