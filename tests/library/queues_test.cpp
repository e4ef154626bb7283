// Work on an accelerator_view: staging, access types, ordering, futures, a restart, and the view's lock.
#include "library_test.h"

#include <atomic>
#include <map>

namespace {

using namespace std::chrono_literals;

bool isReady(const completion_future& future) {
  return future.wait_for(0s) == std::future_status::ready;
}

TEST(Staging, CarriesDataToItsViewAndBack) {
  const accelerator_view target = accelerator().create_view();
  array<int> staging(1000, cpuView(), target), onDevice(1000, target);
  EXPECT_TRUE(staging.accelerator_view == cpuView() && staging.associated_accelerator_view == target);
  EXPECT_TRUE(array<int>(staging).associated_accelerator_view == target);
  EXPECT_EQ(staging.cpu_access_type, access_type_read_write);

  std::iota(staging.data(), staging.data() + 1000, 0);
  copy_async(staging, onDevice).get();
  addOn<1>(target, onDevice, 5);
  copy_async(onDevice, staging).get();
  EXPECT_EQ(Ints(staging.data(), staging.data() + 1000), countFrom(5, 1000));
}

TEST(Staging, ReachesAKernelOnlyThroughAView) {
  const accelerator_view target = accelerator().default_view;
  array<int> staging(3, countFrom(0, 3).begin(), cpuView(), target);
  const auto direct = [&staging](index<1> i) restrict(amp) {
    staging[i] = -1;
  };
  EXPECT_THROW(parallel_for_each(staging.extent, direct), runtime_exception);
  EXPECT_THROW(parallel_for_each(target, staging.extent, direct), runtime_exception);
  addOn<1>(target, staging, 7);
  EXPECT_EQ(staging[2], 9);
}

TEST(AccessType, IsASetOfFlags) {
  EXPECT_EQ(access_type_none, 0u);
  EXPECT_EQ(access_type_read_write, access_type_read | access_type_write);
  EXPECT_EQ(access_type_read & access_type_write, 0u);
  EXPECT_EQ(access_type_auto & access_type_read_write, 0u);
}

TEST(AccessType, IsGrantedWhereMemoryIsShared) {
  const accelerator device;
  const accelerator_view view = device.default_view;
  EXPECT_EQ(array<int>(1, view, access_type_auto).cpu_access_type, device.default_cpu_access_type);
  EXPECT_EQ(array<int>(1, view, access_type_none).data(), nullptr);
  for (const access_type type : {access_type_read, access_type_write, access_type_read_write}) {
    if (!device.supports_cpu_shared_memory) {
      EXPECT_THROW(array<int>(2, view, type), runtime_exception);
      continue;
    }
    array<int> data(2, countFrom(1, 2).begin(), view, type);
    EXPECT_EQ(data.cpu_access_type, type);
    const int first = type & access_type_write ? (data[0] = 20) : 1;
    addOnDevice<1>(data, 100);
    EXPECT_EQ(contentsOf(data), (Ints{first + 100, 102}));
    if (type & access_type_read)
      EXPECT_EQ(std::as_const(data)[0], first + 100);
  }
}

TEST(AccessType, DefaultIsFixedByTheFirstArrayThatUsesIt) {
  amp_uninitialize();
  {
    const accelerator device(accelerator::direct3d_ref);
    const array<int> choosing(1, device.default_view, access_type_none);
    EXPECT_TRUE(device.set_default_cpu_access_type(access_type_write));
    EXPECT_EQ(device.default_cpu_access_type, access_type_write);
  }
  amp_uninitialize();
  const accelerator device(accelerator::direct3d_ref);
  const array<int> leaving(1, device.default_view);
  EXPECT_FALSE(device.set_default_cpu_access_type(access_type_write));
  EXPECT_NE(device.default_cpu_access_type, access_type_write);
}

TEST(Marker, FollowsAllEarlierWorkInEitherQueuingMode) {
  for (const queuing_mode mode : {queuing_mode_immediate, queuing_mode_automatic}) {
    const accelerator_view view = accelerator().create_view(mode);
    array<int> data(5000, countFrom(0, 5000).begin(), view), staging(5000, cpuView(), view);
    for (int round = 0; round < 20; ++round)
      addOn<1>(view, data, 1);
    const completion_future copied = copy_async(data, staging);
    view.create_marker().get();
    EXPECT_TRUE(isReady(copied));
    EXPECT_EQ(contentsOf(staging), countFrom(20, 5000));
  }
}

TEST(Then, CallsItsOwnCopyOnceThoughNobodyWaits) {
  const array_view<int> data(1000);
  fillOnDevice(data, 3);
  Ints result(1000);
  std::atomic<int> calls{0};
  std::promise<int> last;
  std::future<int> destroyed = last.get_future();
  {
    // The promise is kept when the last copy of the function goes.
    const std::shared_ptr<void> witness(
        nullptr, [&calls, kept = std::move(last)](void*) mutable { kept.set_value(calls); });
    copy_async(data, result.begin()).then([&, witness] { calls += result[999] == 1002 ? 1 : 100; });
  }
  EXPECT_EQ(destroyed.get(), 1);
}

TEST(AutoSelection, IsTheDefaultViewForAllButLaunches) {
  const accelerator_view automatic = accelerator::get_auto_selection_view();
  EXPECT_TRUE(automatic.accelerator == accelerator());
  EXPECT_EQ(automatic.queuing_mode, queuing_mode_automatic);
  EXPECT_TRUE(array<int>(1, cpuView(), automatic).associated_accelerator_view == accelerator().default_view);

  Ints values = countFrom(0, 4);
  const array_view<int> view(values);
  view.synchronize_to(automatic);
  addOn(automatic, view, 1);
  const completion_future back = view.synchronize_async();
  automatic.flush();
  automatic.wait();
  EXPECT_TRUE(isReady(back));
  EXPECT_EQ(values, countFrom(1, 4));
}

TEST(SynchronizeTo, ForWritingLeavesTheOnlyCopyThere) {
  const DeliberateFaults deliberate("stale");
  SKIP_WITHOUT_SEPARATE_MEMORY();
  for (const access_type type : {access_type_none, access_type_read, access_type_read_write}) {
    Ints values = {1, 2};
    const array_view<int> view(values);
    view.synchronize_to_async(accelerator().default_view, type).get();
    values[0] = 50; // behind the view's back, to show which copy is used
    view.synchronize();
    EXPECT_EQ(values[0], type == access_type_read_write ? 1 : 50);
    EXPECT_EQ(readOnDevice(view)[0], type == access_type_none ? 50 : 1);
  }
}

TEST(SynchronizeTo, TheCpuViewBringsResultsHome) {
  Ints values(3);
  const array_view<int> view(values);
  fillOnDevice(view, 4);
  view.synchronize_to(cpuView());
  EXPECT_EQ(values, countFrom(4, 3));
}

TEST(Uninitialize, LetsTheSameKernelsRunAfresh) {
  for (int round = 0; round < 3; ++round) {
    {
      const array_view<int> view(100);
      fillOnDevice(view, round);
      EXPECT_EQ(contentsOf(view), countFrom(round, 100));
      fillOnDevice(view, 0); // still queued
    }
    amp_uninitialize();
  }
}

TEST(Timeout, IsDisabledOnlyOnRequest) {
  accelerator device;
  const accelerator_view patient = direct3d::create_accelerator_view(device, true, queuing_mode_immediate);
  EXPECT_TRUE(direct3d::is_timeout_disabled(patient));
  EXPECT_TRUE(patient.accelerator == device && patient != device.default_view);
  EXPECT_EQ(patient.queuing_mode, queuing_mode_immediate);
  EXPECT_FALSE(direct3d::is_timeout_disabled(direct3d::create_accelerator_view(device, false)));
  EXPECT_FALSE(direct3d::is_timeout_disabled(device.default_view));

  array<int> data(2, countFrom(0, 2).begin(), patient);
  addOn<1>(patient, data, 1);
  EXPECT_EQ(contentsOf(data), countFrom(1, 2));
}

TEST(AccessLock, IsNotRecursiveAndSaysSo) {
  accelerator_view view = accelerator().create_view();
  EXPECT_THROW(direct3d::d3d_access_unlock(view), runtime_exception);
  direct3d::d3d_access_lock(view);
  EXPECT_FALSE(direct3d::d3d_access_try_lock(view));
  EXPECT_THROW(direct3d::d3d_access_lock(view), runtime_exception);
  direct3d::d3d_access_unlock(view);
  EXPECT_TRUE(direct3d::d3d_access_try_lock(view));
  direct3d::d3d_access_unlock(view);
}

TEST(AccessLock, MovesWithItsGuard) {
  using Guard = direct3d::scoped_d3d_access_lock;
  static_assert(!std::is_copy_constructible_v<Guard> && !std::is_copy_assignable_v<Guard>);
  accelerator_view first = accelerator().create_view(), second = accelerator().create_view();
  const auto isLocked = [](accelerator_view& view) {
    if (!direct3d::d3d_access_try_lock(view))
      return true;
    const Guard adopted(view, direct3d::adopt_d3d_access_lock_t());
    return false;
  };
  {
    Guard kept = [&] {
      Guard inner(first);
      return Guard(std::move(inner));
    }();
    EXPECT_TRUE(isLocked(first) && !isLocked(second));
    kept = Guard(second);
    EXPECT_TRUE(!isLocked(first) && isLocked(second));
  }
  EXPECT_FALSE(isLocked(first) || isLocked(second));
}

TEST(AccessLock, HoldsBackEachKindOfWorkOnItsViewAlone) {
  accelerator_view view = accelerator().create_view();
  const Ints ones(4, 1);
  Ints first = ones, second = ones, third = ones, received(4);
  const array_view<int> launched(first), sent(second), computed(third);
  array<int> filled(4, view), assigned(4, view), emptied(4, ones.begin(), view);
  addOn(view, computed, 1);
  std::map<std::string, std::function<void()>> works = {
      {"launch", [&] { addOn(view, launched, 1); }},
      {"copy in", [&] { copy(ones.begin(), filled); }},
      {"copy out", [&] { copy(emptied, received.begin()); }},
      {"copy between", [&] { copy(array_view<const int>(ones), assigned); }},
      {"synchronize_to", [&] { sent.synchronize_to(view); }},
      {"flush", [&] { view.flush(); }},
      {"wait", [&] { view.wait(); }},
      {"marker", [&] { view.create_marker(); }},
      {"lock", [&] { const direct3d::scoped_d3d_access_lock next(view); }}};
  if (!accelerator().supports_cpu_shared_memory)
    works["fetch"] = [&] { computed.synchronize(); };

  std::map<std::string, std::future<void>> started;
  {
    const direct3d::scoped_d3d_access_lock lock(view);
    for (const auto& [name, work] : works)
      started[name] = std::async(std::launch::async, work);
    EXPECT_EQ(std::async(std::launch::async, [&] { return readOnDevice(array_view<const int>(ones)); }).get(),
              ones);
    // A slow machine can make this miss a fault, but never fail.
    std::this_thread::sleep_for(100ms);
    for (const auto& [name, future] : started)
      EXPECT_EQ(future.wait_for(0s), std::future_status::timeout) << name;
  }
  for (auto& [name, future] : started)
    future.get();
  EXPECT_EQ(contentsOf(launched), Ints(4, 2));
  EXPECT_EQ(contentsOf(computed), Ints(4, 2));
  EXPECT_TRUE(contentsOf(filled) == ones && contentsOf(assigned) == ones && received == ones);
}

TEST(AccessLock, AdmitsOneThreadAtATime) {
  accelerator_view view = accelerator().create_view();
  int count = 0;
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i)
    threads.emplace_back([&] {
      for (int round = 0; round < 50; ++round) {
        const direct3d::scoped_d3d_access_lock lock(view);
        const int seen = count;
        std::this_thread::yield();
        count = seen + 1;
      }
    });
  for (std::thread& thread : threads)
    thread.join();
  EXPECT_EQ(count, 200);
}

} // namespace
