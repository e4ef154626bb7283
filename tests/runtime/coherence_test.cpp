#include "harness.h"

#include <thread>

namespace reamp::test {
namespace {

TEST(Coherence, TheHomeChangesOnlyWhenAsked) {
  Values memory = sequence(4);
  {
    View view = View::over(memory);
    ASSERT_OK(launchScale(queueOf("checked"), view, view, 1));
    EXPECT_EQ(view.read(), (Values{1, 4, 7, 10}));
    view.section({0, 0, 0}, {1, 1, 1}).at(0) = 50;
    EXPECT_EQ(view.read(), (Values{50, 4, 7, 10}));
    EXPECT_EQ(memory, (Values{50, 1, 2, 3}));
    ASSERT_OK(reamp_view_discard(view.section({0, 0, 2}, {1, 1, 1}).ref()));
  }
  EXPECT_EQ(memory, (Values{50, 4, 2, 10}));
}

TEST(Coherence, DiscardingAndRefreshingKeepAHomelessViewsValues) {
  Values memory = sequence(8);
  View scratch = View::homeless({1, 1, 8});
  View result = View::homeless({1, 1, 8});
  ASSERT_OK(launchScale(gpuQueue(), View::over(memory), scratch, 1));
  ASSERT_OK(reamp_view_refresh(scratch.ref()));
  ASSERT_OK(reamp_view_synchronize(scratch.ref(), nullptr, REAMP_ACCESS_READ, nullptr));
  ASSERT_OK(reamp_view_discard(scratch.ref()));
  ASSERT_OK(launchScale(gpuQueue(), scratch, result, 2));
  EXPECT_EQ(result.read(), scaled(scaled(memory, 1), 2));
}

TEST(Coherence, ReadOnlyMemoryIsNeverWritten) {
  static const uint32_t kConstant[] = {1, 2};
  reamp_source* source = nullptr;
  ASSERT_OK(reamp_source_create_over_host(kConstant, sizeof kConstant, 0, &source));
  View view(source, {1, 1, 2});
  EXPECT_EQ(view.at(1, false), 2U);
  EXPECT_FAILS(reamp_copy_from_host(kConstant, 2, view.ref(), nullptr), REAMP_INVALID_ARGUMENT, "read-only");
  EXPECT_THROW(view.at(0, true), std::runtime_error);
  ASSERT_OK(launchScale(gpuQueue(), view, view, 0));
  EXPECT_OK(reamp_view_synchronize(view.ref(), nullptr, REAMP_ACCESS_READ_WRITE, nullptr));
}

TEST(Coherence, ABadCopyChangesNothing) {
  Values memory = sequence(6);
  View view = View::over(memory, {1, 2, 3});
  EXPECT_FAILS(reamp_copy(View::homeless({1, 3, 2}).ref(), view.ref(), nullptr), REAMP_INVALID_ARGUMENT,
               "(1, 3, 2) and (1, 2, 3)");
  EXPECT_FAILS(reamp_copy_from_host(sequence(7, 9).data(), 7, view.ref(), nullptr), REAMP_INVALID_ARGUMENT,
               "7 elements");
  EXPECT_FAILS(reamp_copy_to_host(view.ref(), nullptr, nullptr), REAMP_INVALID_ARGUMENT, "null");
  EXPECT_FAILS(reamp_view_discard(view.section({0, 1, 1}, {1, 1, 3}).ref()), REAMP_INVALID_ARGUMENT,
               "beyond");
  EXPECT_FAILS(reamp_view_discard(view.section({}, {1, 0, 3}).ref()), REAMP_INVALID_ARGUMENT, "not positive");
  EXPECT_FAILS(reamp_view_discard(view.section({}, {1, 2, INT32_MAX}).ref()), REAMP_INVALID_ARGUMENT,
               "overlap");
  EXPECT_EQ(view.read(), sequence(6));
}

TEST(Coherence, ThreadsWriteDisjointSectionsOnDifferentDevices) {
  Values memory = sequence(5 * 40);
  Values expected = memory;
  {
    View view = View::over(memory, {1, 40, 5});
    reamp_queue* queues[] = {queueOf("simd"), queueOf("checked"), gpuQueue(0), gpuQueue(1)};
    std::vector<std::jthread> threads;
    threads.reserve(5);
    for (int column = 0; column < 5; ++column) {
      threads.emplace_back([&, column] {
        View own = view.section({0, 0, column}, {1, 40, 1});
        for (int round = 0; round < 100; ++round) {
          if ((round + column) % 5 < 4)
            EXPECT_OK(launchScale(queues[(round + column) % 5], own, own, round));
          else
            for (uint32_t n = 0; n < own.size(); ++n)
              own.at(n) = 3 * own.at(n) + round;
        }
      });
    }
  }
  for (int round = 0; round < 100; ++round)
    expected = scaled(expected, round);
  EXPECT_EQ(memory, expected);
}

} // namespace
} // namespace reamp::test
