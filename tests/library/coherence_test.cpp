// What a program can observe of how a view's elements move between the host and devices.
#include "library_test.h"

#include <fstream>
#include <optional>
#include <thread>

namespace {

TEST(Coherence, EverythingFromOneRootAgrees) {
  array<int, 2> data(2, 3, countFrom(0, 6).begin());
  const array_view<const int, 2> readOnly(data);
  const array_view<int> flat = data.view_as(extent<1>(6));
  EXPECT_EQ(readOnly(1, 1), 4);
  addOnDevice(data[1], 10);
  EXPECT_EQ(readOnly(1, 1), 14);
  flat.reinterpret_as<unsigned>()[0] = 7;
  EXPECT_EQ(contentsOf(data), (Ints{7, 1, 2, 13, 14, 15}));
  EXPECT_EQ(readOnDevice(flat), (Ints{7, 1, 2, 13, 14, 15}));
}

TEST(Coherence, SourcelessViewStartsOnEitherSide) {
  const array_view<int> hostFirst(2), deviceFirst(2);
  hostFirst[0] = 3;
  hostFirst[1] = 4;
  fillOnDevice(deviceFirst, 8);
  EXPECT_EQ(readOnDevice(hostFirst), countFrom(3, 2));
  EXPECT_EQ(deviceFirst[1], 9);
}

TEST(Coherence, ACopyOfAnUntouchedSourcelessViewEqualsIt) {
  const array_view<int> first(3), second(3);
  Ints viaView(3, -1), viaIterator(3, -1);
  first.copy_to(array_view<int>(viaView));
  copy(second, viaIterator.begin());
  EXPECT_EQ(viaView, Ints(first.data(), first.data() + 3));
  EXPECT_EQ(viaIterator, Ints(second.data(), second.data() + 3));
}

TEST(Coherence, ConstructionCopiesNothing) {
  Ints values(3);
  const array_view<const int> view(values);
  std::iota(values.begin(), values.end(), 5);
  EXPECT_EQ(readOnDevice(view), countFrom(5, 3));
}

TEST(Coherence, ValidDataIsNotSentAgain) {
  const DeliberateFaults deliberate("stale");
  SKIP_WITHOUT_SEPARATE_MEMORY();
  Ints values = {1, 2};
  const array_view<const int> view(values);
  readOnDevice(view);
  EXPECT_EQ(view[0], 1);
  values[0] = 50;
  EXPECT_EQ(readOnDevice(view), (Ints{1, 2}));
}

TEST(Coherence, HostAndDeviceTakeTurns) {
  Ints values(6);
  const array_view<int, 2> view(2, 3, values);
  for (int turn = 0; turn < 3; ++turn) {
    addOnDevice(view, 10);
    view(0, 0) += 1;
    addOnDevice(view, 100);
    view[1][2] += 2;
  }
  EXPECT_EQ(contentsOf(view), (Ints{333, 330, 330, 330, 330, 336}));
}

TEST(Coherence, OnlyElementAccessFetches) {
  SKIP_WITHOUT_SEPARATE_MEMORY();
  Ints values(4);
  const array_view<int, 2> view(2, 2, values);
  addOnDevice(view, 1);
  accelerator().default_view.wait();
  EXPECT_EQ(view[1].section(1, 1).extent[0], 1);
  EXPECT_EQ(view.get_ref(index<2>(1, 1)), 0);
  EXPECT_EQ(values, Ints(4, 0));
  EXPECT_EQ(view(1, 1), 1);
  EXPECT_EQ(values, Ints(4, 1));
}

TEST(Coherence, DataPointsIntoTheHostMemoryAndCountsAsAWrite) {
  Ints values(3);
  const array_view<int> view(values);
  fillOnDevice(view, 1);
  int* pointer = view.section(1, 2).data();
  EXPECT_EQ(pointer, &values[1]);
  pointer[1] *= 10;
  EXPECT_EQ(readOnDevice(view), (Ints{1, 2, 30}));
}

TEST(Coherence, SynchronizeForWritingDropsOtherCopies) {
  Ints values(2);
  const array_view<int> view(values);
  fillOnDevice(view, 1);
  view.synchronize_async(access_type_read_write).get();
  values[0] += 10;
  EXPECT_EQ(readOnDevice(view), (Ints{11, 2}));
  view.synchronize(access_type_write);
  std::fill(values.begin(), values.end(), 7);
  EXPECT_EQ(readOnDevice(view), (Ints{7, 7}));
}

TEST(Coherence, SynchronizeToSendsDataAhead) {
  const DeliberateFaults deliberate("stale");
  SKIP_WITHOUT_SEPARATE_MEMORY();
  Ints values = {1, 2, 3, 4};
  const array_view<int> view(values);
  view.section(0, 2).synchronize_to(accelerator().default_view, access_type_read);
  array_view<const int>(view).section(2, 1).synchronize_to_async(accelerator().default_view).get();
  std::fill(values.begin(), values.end(), 0);
  EXPECT_EQ(readOnDevice(view), (Ints{1, 2, 3, 0}));
}

TEST(Coherence, RefreshMakesTheHomeAuthoritative) {
  Ints values(3);
  const array_view<int> view(values);
  const array_view<const int> other = view;
  fillOnDevice(view, 1);
  accelerator().default_view.wait();
  values[1] = 50;
  view.section(1, 1).refresh();
  EXPECT_EQ(readOnDevice(other), (Ints{1, 50, 3}));
}

TEST(Coherence, SourcelessViewKeepsItsDataThroughSynchronizeRefreshAndDiscard) {
  const array_view<int> view(3);
  view.synchronize();
  fillOnDevice(view, 1);
  view.synchronize_async().get();
  view.refresh();
  view.discard_data();
  EXPECT_EQ(readOnDevice(view), countFrom(1, 3));
}

TEST(Coherence, DiscardCancelsTheWriteBackOfItsOwnElements) {
  SKIP_WITHOUT_SEPARATE_MEMORY();
  Ints values(6);
  const array_view<int, 2> view(2, 3, values);
  addOnDevice(view, 1);
  view.section(0, 1, 2, 1).discard_data();
  view.synchronize();
  EXPECT_EQ(values, (Ints{1, 0, 1, 1, 0, 1}));
}

TEST(Coherence, DiscardEndsAtTheNextWrite) {
  Ints values(4, 9);
  const array_view<int> view(values);
  view.section(1, 2).discard_data();
  fillOnDevice(view.section(1, 2), 1);
  view.synchronize();
  EXPECT_EQ(values, (Ints{9, 1, 2, 9}));
}

TEST(Coherence, CopyingOutLeavesTheHomeAlone) {
  SKIP_WITHOUT_SEPARATE_MEMORY();
  Ints values(3);
  const array_view<int> view(values);
  fillOnDevice(view, 1);
  EXPECT_EQ(contentsOf(view), countFrom(1, 3));
  EXPECT_EQ(values, Ints(3, 0));
}

TEST(Coherence, OverlappingViewsAlias) {
  Ints values(3);
  const array_view<int> view(values), left = view.section(0, 2);
  const array_view<unsigned> right = view.section(1, 2).reinterpret_as<unsigned>();
  parallel_for_each(
      extent<1>(100), [=](index<1>) restrict(amp) {
        atomic_fetch_add(&left[1], 1);
        atomic_fetch_add(&right[0], 2u);
      });
  EXPECT_EQ(contentsOf(view), (Ints{0, 300, 0}));
}

TEST(Coherence, InterleavedSectionsSurviveOnDifferentDevices) {
  Ints values(6);
  const array_view<int, 2> view(2, 3, values);
  addOnDevice(view.section(0, 0, 2, 1), 1);
  addOn(accelerator(accelerator::direct3d_ref).create_view(), view.section(0, 1, 2, 1), 2);
  view.section(0, 2, 2, 1)(1, 0) = 3;
  view.synchronize();
  EXPECT_EQ(values, (Ints{1, 2, 0, 1, 2, 3}));
}

TEST(Coherence, LastViewWritesBackWhenDestroyedOrReassigned) {
  Ints destroyed(3), reassigned(3);
  {
    const array_view<int> whole(destroyed);
    const array_view<const int> outlives = whole.section(0, 1);
    fillOnDevice(whole.section(1, 2), 1);
  }
  EXPECT_EQ(destroyed, countFrom(0, 3));

  array_view<int> view(reassigned);
  fillOnDevice(view, 4);
  view = array_view<int>(1);
  EXPECT_EQ(reassigned, countFrom(4, 3));
}

TEST(Coherence, StoredProjectionKeepsItsSourceAlive) {
  Ints values(4);
  std::optional<array_view<int>> row;
  {
    const array_view<int, 2> view(2, 2, values);
    view[0][0] = 5;
    const array_view<int> brief = view[1];
    row.emplace(brief);
  }
  fillOnDevice(*row, 1);
  std::thread([&] { row.reset(); }).join();
  EXPECT_EQ(values, (Ints{5, 0, 1, 2}));

  const array_view<int> ofDeadArray = array<int, 2>(2, 2, countFrom(0, 4).begin())[1];
  addOnDevice(ofDeadArray, 10);
  EXPECT_EQ(contentsOf(ofDeadArray), countFrom(12, 2));
}

TEST(Coherence, ReadOnlyMemoryIsNeverWritten) {
  static const int kInReadOnlyPages[] = {1, 2, 3};
  const array_view<const int> view(kInReadOnlyPages);
  EXPECT_EQ(readOnDevice(view), countFrom(1, 3));
  view.refresh();
  view.synchronize();
  EXPECT_EQ(view[2], 3);
}

TEST(Coherence, ThreadsMayWriteDistinctElementsAndReadTogether) {
  constexpr int kThreads = 4, kWidth = 500;
  Ints values(kThreads * kWidth);
  const array_view<int, 2> view(kThreads, kWidth, values);
  const Ints constants = countFrom(0, kWidth);
  const array_view<const int> shared(constants);
  addOnDevice(view, 1);

  std::vector<std::thread> threads;
  for (int row = 0; row < kThreads; ++row)
    threads.emplace_back([=] {
      const Ints seen = readOnDevice(shared);
      for (int column = 0; column < kWidth; ++column)
        view[row][column] += row * kWidth + 2 * seen[column] - shared[column];
    });
  for (std::thread& thread : threads)
    thread.join();
  EXPECT_EQ(contentsOf(view), countFrom(1, kThreads * kWidth));
}

long residentPages() {
  [[maybe_unused]] long total = 0, resident = 0;
#ifndef _WIN32 // Under Wine, that file describes its server.
  std::ifstream("/proc/self/statm") >> total >> resident;
#endif
  return resident;
}

TEST(Coherence, SimdMakesNoSecondCopyOfAVector) {
  if (!kernelsUseHostMemory())
    GTEST_SKIP() << "this device has memory of its own";
  if (residentPages() == 0)
    GTEST_SKIP() << "this system has no /proc to say how much memory is in use";
  const long atStart = residentPages();
  Ints values(16 << 20, 1);
  const long withVector = residentPages();
  const array_view<int> view(values);
  addOnDevice(view, 1);
  EXPECT_LT(residentPages() - withVector, (withVector - atStart) / 4);
  EXPECT_EQ(values.back(), 2);
}

} // namespace
