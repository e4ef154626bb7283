// Runs one story again and again, while each of its device's operations fails in turn.
#include "faulty_device.h"
#include "harness.h"

#include "runtime/core/accelerator.h"

#include <algorithm>
#include <deque>
#include <set>

namespace reamp::test {
namespace {

using OwnedQueue = std::unique_ptr<reamp_queue, decltype(&reamp_queue_release)>;

OwnedQueue newQueue(reamp_device* device) {
  reamp_queue* queue = nullptr;
  check(reamp_queue_create(device, REAMP_QUEUING_AUTOMATIC, &queue));
  return {queue, reamp_queue_release};
}

struct FaultyGpu {
  Faults faults;
  runtime::Accelerator accelerator{makeFaultyDevice(faults)};
};

FaultyGpu& newFaultyGpu() {
  static auto* all = new std::deque<FaultyGpu>; // A device lasts as long as the process.
  return all->emplace_back();
}

/// Each step may be repeated after a failure. The output becomes 3 * (3 * (3 * input + 1) + 2) + 3.
class Story {
public:
  explicit Story(reamp_device* device) : first_(newQueue(device)), second_(newQueue(device)) {}

  std::vector<std::function<reamp_status()>> steps() {
    return {
        [this] { return launchScale(first_.get(), *input_, *input_, 1); },
        [this] { return make(array_, reamp_source_create_array, second_.get(), kBytes, REAMP_ACCESS_AUTO); },
        [this] { return launchScale(second_.get(), *input_, *array_, 2); },
        [this] { return make(staged_, reamp_source_create_staging, queueOf("cpu"), first_.get(), kBytes); },
        [this] { return reamp_copy(array_->ref(), staged_->ref(), nullptr); },
        [this] { return reamp_copy(array_->ref(), between_->ref(), nullptr); },
        [this] { return reamp_view_synchronize(staged_->ref(), first_.get(), REAMP_ACCESS_READ, nullptr); },
        [this] { return launchScale(first_.get(), *between_, *output_, 3); },
        [this] { return reamp_queue_wait(first_.get()); },
        [this] { return reamp_view_access_host(output_->ref(), 0); },
        [this] { return synchronizeLater(*input_); }};
  }

  /// Each element is as it was, or as it should become.
  void expectWholeData() const {
    for (uint32_t i = 0; i < kCount; ++i) {
      EXPECT_TRUE(inputs_[i] == i || inputs_[i] == 3 * i + 1) << i;
      EXPECT_TRUE(outputs_[i] == 1000 + i || outputs_[i] == 27 * i + 18) << i;
    }
  }

  void expectResults() const {
    EXPECT_EQ(inputs_, scaled(sequence(kCount), 1));
    EXPECT_EQ(outputs_, scaled(scaled(inputs_, 2), 3));
    EXPECT_EQ(staged_->read(), scaled(inputs_, 2));
  }

  /// What a program does after a loss: it declares its own memory current, and goes on elsewhere.
  void expectInputUsableOn(reamp_queue* queue) {
    std::ranges::copy(sequence(kCount), inputs_.begin());
    ASSERT_OK(reamp_view_refresh(input_->ref()));
    ASSERT_OK(launchScale(queue, *input_, *input_, 1));
    EXPECT_EQ(input_->read(), scaled(sequence(kCount), 1));
  }

  /// Returns what the output's last view says.
  std::string destroyOutput() {
    testing::internal::CaptureStderr();
    output_.reset();
    return testing::internal::GetCapturedStderr();
  }

private:
  static constexpr int32_t kCount = 50;
  static constexpr uint64_t kBytes = kCount * sizeof(uint32_t);

  static reamp_status make(std::unique_ptr<View>& view, auto create, auto... arguments) {
    reamp_source* source = nullptr;
    const reamp_status status = create(arguments..., &source);
    if (status == REAMP_OK)
      view = std::make_unique<View>(source, Index{1, 1, kCount});
    return status;
  }

  static reamp_status synchronizeLater(const View& view) {
    reamp_event* event = nullptr;
    reamp_status status = reamp_view_synchronize(view.ref(), nullptr, REAMP_ACCESS_READ, &event);
    status = status == REAMP_OK ? reamp_event_get(event) : status;
    reamp_event_release(event);
    return status;
  }

  OwnedQueue first_, second_;
  Values inputs_ = sequence(kCount), outputs_ = sequence(kCount, 1000);
  std::unique_ptr<View> input_ = std::make_unique<View>(View::over(inputs_));
  std::unique_ptr<View> output_ = std::make_unique<View>(View::over(outputs_));
  std::unique_ptr<View> between_ = std::make_unique<View>(View::homeless({1, 1, kCount}));
  std::unique_ptr<View> array_, staged_;
};

void runWithoutFaults(reamp_device* device) {
  Story story(device);
  for (const auto& step : story.steps())
    ASSERT_OK(step());
  story.expectResults();
}

void runWithFault(FaultyGpu& gpu) {
  constexpr size_t writesOutput = 7, fetchesOutput = 9;
  Story story(&gpu.accelerator);
  const auto steps = story.steps();
  for (size_t number = 0; number < steps.size(); ++number) {
    const reamp_status status = steps[number]();
    story.expectWholeData();
    if (status == REAMP_OK)
      continue;
    EXPECT_FAILS(status, gpu.faults.status, "faulty:0 could not ");
    gpu.faults.countdown = INT64_MAX;
    if (status != REAMP_DEVICE_REMOVED) {
      ASSERT_OK(steps[number]());
      continue;
    }
    EXPECT_EQ(story.destroyOutput().find("could not write it back") != std::string::npos,
              number > writesOutput && number <= fetchesOutput);
    story.expectWholeData();
    return story.expectInputUsableOn(newQueue(&gpu.accelerator).get());
  }
  gpu.faults.countdown = INT64_MAX;
  story.expectResults();
}

void failEachOperation(bool losesDevice) {
  std::set<std::string> failed;
  for (int64_t number = 0; !testing::Test::HasFailure(); ++number) {
    SCOPED_TRACE("operation " + std::to_string(number));
    FaultyGpu& gpu = newFaultyGpu();
    gpu.faults.countdown = number;
    gpu.faults.losesDevice = losesDevice;
    runWithFault(gpu);
    if (gpu.faults.firstFailure.empty())
      break;
    failed.insert(gpu.faults.firstFailure);
    runWithoutFaults(&gpu.accelerator);
    gpu.accelerator.reset();
    EXPECT_EQ(gpu.faults.liveObjects, 0);
  }
  EXPECT_EQ(failed, (std::set<std::string>{"allocate", "copy", "create a stream", "download", "launch",
                                           "load", "order", "upload", "wait"}));
}

TEST(Faults, EachOperationCanFailAndBeRepeated) {
  failEachOperation(false);
}

TEST(Faults, TheDeviceCanBeLostInEachOperation) {
  failEachOperation(true);
}

TEST(Queues, ABatchStartsWhenTheProgramTurnsElsewhere) {
  FaultyGpu& gpu = newFaultyGpu();
  const OwnedQueue queue = newQueue(&gpu.accelerator);
  const View there = View::homeless({1, 1, 9}), here = View::homeless({1, 1, 9});
  for (int launch = 0; launch < 3; ++launch)
    ASSERT_OK(launchScale(queue.get(), there, there, 0));
  EXPECT_EQ(gpu.faults.flushes, 0);
  ASSERT_OK(launchScale(queueOf("simd"), here, here, 0));
  EXPECT_EQ(gpu.faults.flushes, 1);
  ASSERT_OK(launchScale(queue.get(), there, there, 0));
  ASSERT_OK(reamp_queue_wait(gpuQueue()));
  EXPECT_EQ(gpu.faults.flushes, 2);
}

} // namespace
} // namespace reamp::test
