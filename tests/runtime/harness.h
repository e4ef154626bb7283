// Views and kernels built by hand, so that the runtime is tested without the compiler.
#pragma once

#include "image/checked_abi.h"
#include "image/kernel_image.h"
#include "image/launch_abi.h"
#include "mock_cuda.h"

#include <gtest/gtest.h>
#include <reamp/runtime.h>

#define EXPECT_OK(call) EXPECT_EQ(call, REAMP_OK) << reamp_last_error()
#define ASSERT_OK(call) ASSERT_EQ(call, REAMP_OK) << reamp_last_error()
#define EXPECT_FAILS(call, status, text) EXPECT_TRUE(reamp::test::failsWith(call, status, text))

namespace reamp::test {

testing::AssertionResult failsWith(reamp_status actual, reamp_status expected, const std::string& text);

/// Throws on a failure.
void check(reamp_status status);

using Index = std::array<int32_t, 3>;
using Values = std::vector<uint32_t>;

/// An array_view<uint32_t, 3>.
struct View {
  mutable reamp_view head{};
  Index extent{};
  std::array<uint32_t, 2> pitch{};

  /// Takes over the source's reference.
  View(reamp_source* source, Index extent);
  View(const View& other);
  View& operator=(View other);
  ~View();

  static View over(Values& values, Index extent);
  static View over(Values& values) { return over(values, {1, 1, static_cast<int32_t>(values.size())}); }
  static View homeless(Index extent);
  static View array(reamp_queue* queue, Index extent, reamp_access access = REAMP_ACCESS_AUTO);
  static View staging(reamp_queue* associated, Index extent);

  View section(Index origin, Index size) const;
  View reshaped(uint32_t first, Index size) const;

  reamp_view_ref ref() const { return {&head, 3, sizeof(uint32_t)}; }
  uint32_t size() const { return extent[0] * extent[1] * extent[2]; }
  /// The place in the source of the `n`th element in row-major order.
  uint32_t place(uint32_t n) const;

  /// Element access, as amp.h does it.
  uint32_t& at(uint32_t n, bool writes = true) const;
  Values read() const;
  void write(const Values& values) const;
};

/// For the random tests: REAMP_TEST_SEEDS, or 100.
unsigned seedCount();

Values sequence(size_t size, uint32_t first = 0);

reamp_device* device(const char* path);
reamp_queue* queueOf(const char* path);
/// One of the two GPUs of mock_cuda.h.
reamp_device* mockGpu(int ordinal);
reamp_queue* gpuQueue(int ordinal = 0);

inline image::CpuEntry asEntry(image::checked::Entry entry) {
  return reinterpret_cast<image::CpuEntry>(reinterpret_cast<void (*)()>(entry));
}

/// A kernel for every target. Its object is views, and then any other bytes.
class Kernel {
public:
  enum Use { Unused, Read, Written };

  template <ThreadFunction Thread>
  static Kernel of(const std::vector<Use>& views, uint32_t closureSize, uint32_t rank = 3) {
    auto entry = [](const void* arguments, const image::Box* work, void*) {
      for (uint32_t z = work->begin[2]; z < work->end[2]; ++z)
        for (uint32_t y = work->begin[1]; y < work->end[1]; ++y)
          for (uint32_t x = work->begin[0]; x < work->end[0]; ++x)
            Thread(static_cast<const char*>(arguments), x, y, z);
    };
    auto checkedEntry = [](const image::checked::Thread* own) {
      Thread(own->arguments, own->global[0], own->global[1], own->global[2]);
    };
    return {entry, Thread, views, closureSize, rank, checkedEntry};
  }

  Kernel(image::CpuEntry entry, ThreadFunction thread, const std::vector<Use>& views, uint32_t closureSize,
         uint32_t rank, image::checked::Entry checkedEntry = nullptr);

  static constexpr uint32_t kDomainOffset = 512;
  static constexpr uint32_t kClosureOffset = 1024;

  /// These may be changed until the first launch.
  image::KernelImage image;
  std::vector<image::CpuEntry> entries;

  const reamp_kernel* compiled();
  reamp_status launch(reamp_queue* queue, const void* closure, std::span<const int32_t> domain);

private:
  struct Compiled {
    std::string bytes;
    void* state = nullptr;
    reamp_kernel kernel{};
  };

  Compiled* compiled_ = nullptr;
};

/// In a kernel: the kernel object, and an element of a slot's view.
template <class Closure>
const Closure& closureOf(const char* arguments) {
  return *reinterpret_cast<const Closure*>(arguments + Kernel::kClosureOffset);
}
uint32_t& element(const char* arguments, size_t slot, uint32_t x, uint32_t y, uint32_t z);

/// Launches `out = 3 * in + add` over `out`. The two are the same elements, or share none.
reamp_status launchScale(reamp_queue* queue, const View& in, const View& out, uint32_t add);
Values scaled(Values values, uint32_t add);

/// Sets something for the length of a test.
template <class T>
class Override {
public:
  Override(std::atomic<T>& setting, T value) : setting_(setting), previous_(setting.exchange(value)) {}
  Override(const Override&) = delete;
  ~Override() { setting_ = previous_; }

private:
  std::atomic<T>& setting_;
  T previous_;
};

/// Runs `body` in a forked child, and returns whether it returned true.
bool succeedsInChild(const std::function<bool()>& body);

} // namespace reamp::test
