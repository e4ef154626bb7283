// direct3d_printf, direct3d_errorf, direct3d_abort and direct3d_assert.
#include "kernel_checks.h"
#include "support/doubles.h"

#include <gmock/gmock.h>

#include <cinttypes>

#include <cstdio>

using namespace concurrency;
using testing::EndsWith;
using testing::HasSubstr;

namespace {

struct Outcome {
  std::string output, errors, thrown;
};

template <class Launch>
Outcome outcomeOf(const Launch& launch) {
  Outcome outcome;
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  try {
    launch();
  } catch (const runtime_exception& error) {
    outcome.thrown = error.what();
  }
  outcome.errors = testing::internal::GetCapturedStderr();
  outcome.output = testing::internal::GetCapturedStdout();
  return outcome;
}

template <class... Arguments>
std::string formatted(const char* format, Arguments... arguments) {
  char text[200];
  std::snprintf(text, sizeof text, format, arguments...);
  return text;
}

std::string atLine(int line) {
  return "debug_test.cpp:" + std::to_string(line) + ", thread ";
}

enum class Colour : unsigned { Red = 7 };

TEST(Printf, FormatsAsCDoesInTheOrderOfTheThreads) {
  SKIP_WITHOUT_DOUBLES();
  const Outcome outcome = outcomeOf([] {
    parallel_for_each(
        extent<2>(3, 70), [](index<2> i) restrict(amp) {
          const int n = i[0] * 70 + i[1];
          direct3d_printf("%d|%5u|%-+7.2f|%#x|%s|%c\n", -n, n, n / 4.0f, -n, "te%xt", 65 + n % 26);
          if (n % 50 == 1)
            direct3d_printf("%" PRId64 " %.*e %d%% %u\n", -INT64_C(5000000000) * n, 3, n / 8.0, n > 100,
                            Colour::Red);
        });
  });
  std::string expected;
  for (int n = 0; n < 3 * 70; ++n) {
    expected += formatted("%d|%5u|%-+7.2f|%#x|%s|%c\n", -n, n, n / 4.0, -n, "te%xt", 65 + n % 26);
    if (n % 50 == 1)
      expected += formatted("%" PRId64 " %.*e %d%% %u\n", -INT64_C(5000000000) * n, 3, n / 8.0, n > 100, 7);
  }
  EXPECT_EQ(outcome.output, expected);
  EXPECT_EQ(outcome.errors + outcome.thrown, "");
}

TEST(Printf, SurvivesAFormatThatDoesNotFitItsArguments) {
  const Outcome outcome = outcomeOf([] {
    parallel_for_each(
        extent<1>(1), [](index<1>) restrict(amp) {
          direct3d_printf("%d %.1f %s %n %d %y %I64d %d %", 2.5f, 3, 4, 5, "text", 6);
          direct3d_printf("%99999999999d", 1);
        });
  });
  EXPECT_EQ(outcome.output, "2 3.0 %s %n %d %y 6 %d %" + std::string(4095, ' ') + "1");
}

TEST(Errorf, IsNotHiddenByTooMuchPrinting) {
  const int threads = 300000;
  const array_view<int> done(threads);
  const int line = __LINE__ + 6;
  const Outcome outcome = outcomeOf([&] {
    parallel_for_each(
        done.extent, [=](index<1> i) restrict(amp) {
          direct3d_printf(".");
          if (i[0] >= threads - 2)
            direct3d_errorf("bad %d\n", i[0]);
          done[i] = i[0];
        });
  });
  EXPECT_EQ(outcome.output.size(), 262144u);
  EXPECT_THAT(outcome.errors, HasSubstr("printed 37856 messages more"));
  EXPECT_THAT(outcome.errors, EndsWith("bad 299998\nbad 299999\n"));
  EXPECT_THAT(outcome.thrown, EndsWith(atLine(line) + "(299998): bad 299998 (and 1 more)"));
  expectEach(contents(done), [](int i) { return i; });
}

const int kAssertionLine = __LINE__ + 2;
void checkBelow(int value, int limit) restrict(amp) {
  direct3d_assert(value < limit);
}

TEST(Assert, EndsOnlyItsThreadAndLeavesTheDeviceUsable) {
  std::vector<int> steps(2 * 3 * 4 * 50);
  const int sizes[] = {2, 3, 4, 50};
  const array_view<int, 4> view(extent<4>(sizes), steps);
  const auto countUpTo = [&](int limit) {
    return outcomeOf([&] {
      parallel_for_each(
          view.extent, [=](index<4> i) restrict(amp) {
            view[i] = 0;
            for (int k = 0; k < i[0] + i[1] + i[2] + i[3]; ++k) {
              checkBelow(k, limit);
              ++view[i];
            }
          });
      view.synchronize();
    });
  };
  const auto expected = [](int limit) {
    return [=](int n) { return std::min(n / 600 + n / 200 % 3 + n / 50 % 4 + n % 50, limit); };
  };
  EXPECT_THAT(countUpTo(54).thrown, EndsWith(atLine(kAssertionLine) + "(1, 2, 3, 49)"));
  EXPECT_THAT(countUpTo(0).thrown, EndsWith("(and 1198 more)"));
  EXPECT_THAT(countUpTo(20).thrown, HasSubstr("direct3d_assert failed at "));
  view.synchronize();
  expectEach(steps, expected(20));
  EXPECT_EQ(countUpTo(55).thrown, "");
  expectEach(steps, expected(55));
}

TEST(Abort, DoesNotHangItsTileAtABarrier) {
  const array_view<int> sums(3 * 64);
  const int line = __LINE__ + 9;
  const auto abortAt = [&](int thread) {
    return outcomeOf([&] {
      parallel_for_each(
          sums.extent.tile<64>(), [=](tiled_index<64> t) restrict(amp) {
            tile_static int values[64];
            values[t.local[0]] = t.global[0];
            t.barrier.wait();
            if (t.global[0] == thread)
              direct3d_abort();
            t.barrier.wait();
            sums[t.global] = values[63 - t.local[0]];
          });
    });
  };
  for (int thread : {0, 100})
    EXPECT_THAT(abortAt(thread).thrown, EndsWith(atLine(line) + "(" + std::to_string(thread) + ")"));
  EXPECT_EQ(abortAt(-1).thrown, "");
  expectEach(contents(sums), [](int i) { return i ^ 63; });
}

} // namespace
