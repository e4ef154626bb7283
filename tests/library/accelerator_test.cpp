// Devices, queues, futures and the exception classes.
#include "library_test.h"

#include <atomic>
#include <set>

namespace {

using namespace std::chrono_literals;

TEST(Accelerator, ListsEachDeviceOnceUnderAPathThatOpensIt) {
  std::set<std::wstring> paths;
  for (const accelerator& device : accelerator::get_all()) {
    EXPECT_TRUE(paths.insert(device.device_path).second);
    EXPECT_TRUE(accelerator(device.device_path) == device);
    EXPECT_FALSE(device.description.empty());
    EXPECT_TRUE(device.supports_limited_double_precision || !device.supports_double_precision);
    EXPECT_NE(device.default_cpu_access_type, access_type_auto);
  }
  for (const wchar_t* path :
       {accelerator::cpu_accelerator, accelerator::direct3d_warp, accelerator::direct3d_ref}) {
    EXPECT_EQ(paths.count(path), 1u);
    EXPECT_TRUE(accelerator(path).is_emulated);
  }
  EXPECT_EQ(cpuView().accelerator.description, L"CPU accelerator");
  EXPECT_TRUE(accelerator(accelerator::default_accelerator) == accelerator());
  EXPECT_TRUE(cpuView().accelerator != accelerator());
}

TEST(Accelerator, DefaultCanBeSetOnceAndOnlyBeforeItIsUsed) {
  amp_uninitialize();
  const std::wstring usual = accelerator().device_path;
  EXPECT_TRUE(accelerator::set_default(accelerator::direct3d_ref));
  EXPECT_FALSE(accelerator::set_default(accelerator::direct3d_warp));
  EXPECT_EQ(array<int>(1).accelerator_view.accelerator.device_path, accelerator::direct3d_ref);

  amp_uninitialize();
  amp_uninitialize();
  EXPECT_EQ(array<int>(1).accelerator_view.accelerator.device_path, usual);
  EXPECT_FALSE(accelerator::set_default(accelerator::direct3d_ref));
}

TEST(Accelerator, DefaultCpuAccessCanBeSetOnce) {
  amp_uninitialize();
  {
    accelerator device(accelerator::direct3d_warp);
    EXPECT_TRUE(device.set_default_cpu_access_type(access_type_read));
    EXPECT_FALSE(device.set_default_cpu_access_type(access_type_write));
    EXPECT_EQ(array<int>(1, device.default_view).cpu_access_type, access_type_read);
  }
  amp_uninitialize();
}

TEST(AcceleratorView, ComparesByIdentity) {
  const accelerator device;
  accelerator_view created = device.create_view(queuing_mode_immediate);
  EXPECT_TRUE(device.default_view == device.get_default_view());
  EXPECT_TRUE(created != device.default_view && created != device.create_view(queuing_mode_immediate));
  EXPECT_EQ(created.queuing_mode, queuing_mode_immediate);
  EXPECT_EQ(device.create_view().queuing_mode, queuing_mode_automatic);
  EXPECT_TRUE(created.accelerator == device);
  EXPECT_EQ(created.version, device.version);
  EXPECT_EQ(created.is_debug, device.is_debug);
  created = device.default_view;
  EXPECT_TRUE(created == device.default_view);
}

TEST(AcceleratorView, AutoSelectionFollowsACapturedArray) {
  const accelerator_view automatic = accelerator::get_auto_selection_view();
  EXPECT_TRUE(automatic.is_auto_selection);
  EXPECT_FALSE(accelerator().default_view.is_auto_selection);
  EXPECT_TRUE(array<int>(1, automatic).accelerator_view == accelerator().default_view);

  array<int> elsewhere(3, accelerator().create_view());
  parallel_for_each(automatic, elsewhere.extent, [&](index<1> i) restrict(amp) { elsewhere[i] = i[0]; });
  EXPECT_EQ(contentsOf(elsewhere), countFrom(0, 3));
}

TEST(AcceleratorView, MarkerIsReadyAfterWait) {
  for (const accelerator_view& view : {accelerator().default_view, cpuView()}) {
    fillOnDevice(array_view<int>(1000), 0);
    const completion_future marker = view.create_marker();
    view.flush();
    view.wait();
    EXPECT_EQ(marker.wait_for(1h), std::future_status::ready);
  }
}

TEST(Future, IsValidUntilMovedFrom) {
  completion_future none;
  EXPECT_FALSE(none.valid());
  EXPECT_THROW(none.get(), std::future_error);
  EXPECT_THROW(none.then([] {}), std::future_error);
  EXPECT_FALSE(std::shared_future<void>(none).valid());

  completion_future marker = accelerator().default_view.create_marker();
  const completion_future copied = marker;
  none = std::move(marker);
  EXPECT_TRUE(none.valid() && copied.valid() && !marker.valid());
}

TEST(Future, WaitsWithAnyDurationOrDeadline) {
  const completion_future marker = accelerator().default_view.create_marker();
  EXPECT_EQ(marker.wait_for(std::chrono::hours::max()), std::future_status::ready);
  EXPECT_EQ(marker.wait_for(-1s), std::future_status::ready);
  EXPECT_EQ(marker.wait_until(std::chrono::system_clock::time_point::max()), std::future_status::ready);
  EXPECT_EQ(marker.wait_until(std::chrono::steady_clock::time_point::min()), std::future_status::ready);
}

TEST(Future, ConvertsToASharedFuture) {
  Ints values(100000);
  const array_view<int> view(values);
  fillOnDevice(view, 1);
  const std::shared_future<void> done = view.synchronize_async();
  done.get();
  EXPECT_EQ(values, countFrom(1, 100000));
}

// Each continuation starts a copy and blocks until that copy's continuation has run.
Ints copyThroughContinuations(const array<int>& from, int depth) {
  if (depth == 0)
    return from;
  array<int> to(from.extent);
  const auto result = std::make_shared<std::promise<Ints>>();
  std::future<Ints> arrived = result->get_future();
  copy_async(from, to).then(
      [&to, depth, result] { result->set_value(copyThroughContinuations(to, depth - 1)); });
  return arrived.get();
}

TEST(Future, SixNestedContinuationsMayBlock) {
  const Ints values = countFrom(5, 1000);
  EXPECT_EQ(copyThroughContinuations(array<int>(1000, values.begin()), 6), values);
}

TEST(Task, PassesOnValuesAndErrors) {
  const array<int> source(3, countFrom(1, 3).begin());
  Ints first(3), second(3);
  const task<void> both =
      copy_async(source, first.begin()).to_task() && copy_async(source, second.data()).to_task();
  const task<int> sum = both.then([&] { return first[2] + second[1]; }).then([](int n) { return n * 10; });
  EXPECT_EQ(sum.get(), 50);
  EXPECT_TRUE(both.is_done());
  EXPECT_EQ(both.wait(), completed);

  std::atomic<bool> ran{false};
  const task<void> failed = both.then([] { throw out_of_memory(); }).then([&] { ran = true; });
  EXPECT_THROW(failed.wait(), out_of_memory);
  EXPECT_FALSE(ran);
  EXPECT_TRUE(failed.then([](task<void> earlier) { return earlier.is_done(); }).get());
}

TEST(Exceptions, CarryTheirMessageAndCode) {
  static_assert(sizeof(HRESULT) == 4 && std::is_signed_v<HRESULT>);
  static_assert(std::is_nothrow_copy_constructible_v<runtime_exception>);
  runtime_exception kept(1);
  EXPECT_STRNE(kept.what(), "");
  kept = runtime_exception(std::string("a message that does not outlive the call").c_str(), 2);
  EXPECT_STREQ(kept.what(), "a message that does not outlive the call");
  EXPECT_EQ(kept.get_error_code(), 2);

  EXPECT_EQ(out_of_memory().get_error_code(), static_cast<HRESULT>(0x8007000E));
  EXPECT_EQ(invalid_compute_domain().get_error_code(), static_cast<HRESULT>(0x80004005));
  EXPECT_STREQ(unsupported_feature("why").what(), "why");
  const accelerator_view_removed removed(7);
  EXPECT_EQ(removed.get_error_code(), static_cast<HRESULT>(0x887A0005));
  EXPECT_EQ(removed.get_view_removed_reason(), 7);
}

} // namespace
