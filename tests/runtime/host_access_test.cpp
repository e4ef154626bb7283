#include "harness.h"

#include <barrier>
#include <thread>

namespace reamp::test {
namespace {

TEST(HostAccess, ASectionStaysOnTheFastPathWhileTheRestIsElsewhere) {
  Values memory = sequence(20);
  View view = View::over(memory, {1, 4, 5});
  View left = view.section({}, {1, 4, 2});
  ASSERT_OK(launchScale(gpuQueue(), view, view, 0));
  EXPECT_EQ(left.at(7, false), 48U);
  EXPECT_TRUE(reamp_view_is_on_host(&left.head, 0));
  EXPECT_FALSE(reamp_view_is_on_host(&left.head, 1));
  left.at(0) = 5;
  EXPECT_TRUE(reamp_view_is_on_host(&left.head, 1));
  EXPECT_FALSE(reamp_view_is_on_host(&view.head, 0));
  EXPECT_EQ(memory[2], 2U);
}

TEST(HostAccess, RowsAreNotFetchedOneByOne) {
  struct Row {
    reamp_view head;
    int32_t extent;
  };
  Values memory = sequence(1000);
  View view = View::over(memory, {1, 100, 10}).section({}, {1, 100, 4});
  ASSERT_OK(launchScale(gpuQueue(), view, view, 0));
  uint64_t calls = mockCuda().copyCalls;
  int slowAccesses = 0;
  for (uint32_t i = 0; i < 100; ++i) {
    if (!reamp_view_is_on_host(&view.head, 1))
      reamp_view_note_projection(view.ref(), 1);
    Row row = {view.head, 4};
    row.head.first = i * 10;
    if (!reamp_view_is_on_host(&row.head, 1)) {
      ++slowAccesses;
      ASSERT_OK(reamp_view_access_host({&row.head, 1, 4}, 1));
    }
    ASSERT_EQ(memory[i * 10 + 3], 3 * (i * 10 + 3));
  }
  EXPECT_EQ(slowAccesses, 1);
  EXPECT_EQ(mockCuda().copyCalls - calls, 1U);
}

TEST(HostAccess, AnArrayNeedsACpuAccessType) {
  EXPECT_FAILS(reamp_array_access_host(View::array(gpuQueue(), {1, 1, 1}).ref(), 0), REAMP_FAILED,
               "access_type_none");
  EXPECT_OK(reamp_array_access_host(View::array(queueOf("cpu"), {1, 1, 1}, REAMP_ACCESS_NONE).ref(), 1));
  reamp_source* source = nullptr;
  EXPECT_FAILS(reamp_source_create_array(gpuQueue(), 4, REAMP_ACCESS_READ, &source), REAMP_UNSUPPORTED,
               "cuda:0");

  View shared = View::array(queueOf("checked"), {1, 1, 1}, REAMP_ACCESS_READ_WRITE);
  ASSERT_OK(reamp_array_access_host(shared.ref(), 1));
  shared.at(0) = 7;
  ASSERT_OK(reamp_view_refresh(shared.ref()));
  ASSERT_OK(launchScale(queueOf("checked"), shared, shared, 0));
  EXPECT_EQ(shared.at(0), 21U);
}

/// A source whose end shows, because only then does its write-back change `memory` from 1 to 3.
reamp_source* sourceWithPendingWrite(Values& memory) {
  memory = {1};
  View view = View::over(memory);
  check(launchScale(queueOf("checked"), view, view, 0));
  reamp_source_retain(view.head.source);
  return view.head.source;
}

TEST(Loans, ABorrowedReferenceKeepsItsSourceAlive) {
  // More sources than a thread has slots for.
  std::vector<Values> memories(300);
  std::vector<reamp_source*> sources;
  for (Values& memory : memories) {
    sources.push_back(sourceWithPendingWrite(memory));
    reamp_source_borrow(sources.back());
    reamp_source_borrow(sources.back());
  }
  EXPECT_EQ(reamp_loan_find(sources[0])->count, 2U);
  for (size_t i = 0; i < sources.size(); ++i) {
    reamp_source_release(sources[i]);
    reamp_source_drop(sources[i]);
    ASSERT_EQ(memories[i][0], 1U);
    reamp_source_drop(sources[i]);
    ASSERT_EQ(memories[i][0], 3U);
  }
}

TEST(Loans, OutliveTheThreadThatTookThem) {
  Values memory;
  reamp_source* source = sourceWithPendingWrite(memory);
  std::thread(reamp_source_borrow, source).join();
  reamp_source_drop(source);
  EXPECT_EQ(memory[0], 1U);
  reamp_source_drop(source);
  EXPECT_EQ(memory[0], 3U);
}

TEST(Loans, SurviveBeingClosedWhileInUse) {
  Values memory;
  reamp_source* source = nullptr;
  constexpr int kRounds = 300;
  std::barrier meeting(3);
  auto borrower = [&] {
    for (int round = 0; round < kRounds; ++round) {
      meeting.arrive_and_wait();
      reamp_source_borrow(source);
      meeting.arrive_and_wait();
      for (int i = 0; i < 2000; ++i) {
        reamp_source_borrow(source);
        reamp_source_drop(source);
      }
      EXPECT_EQ(memory[0], 1U);
      reamp_source_drop(source);
      meeting.arrive_and_wait();
    }
  };
  std::jthread borrowers[] = {std::jthread(borrower), std::jthread(borrower)};
  for (int round = 0; round < kRounds; ++round) {
    source = sourceWithPendingWrite(memory);
    meeting.arrive_and_wait();
    meeting.arrive_and_wait();
    reamp_source_release(source);
    meeting.arrive_and_wait();
    EXPECT_EQ(memory[0], 3U);
  }
}

} // namespace
} // namespace reamp::test
