// What follows a fault.
#include "checked/reports.h"

#include <csignal>
#include <functional>

namespace {

/// A kernel prints a fault only once, so each test has its own.
template <int Test>
void overrun(const array_view<int>& cells) {
  parallel_for_each(cells.extent + 3, [=](index<1> i) restrict(amp) { cells[i] = 7; });
}

TEST(Reaction, RepeatsAreFoldedOverThreadsAndLaunches) {
  Numbers<1> numbers(4);
  const Reports reports(__FILE__, 0);
  for (int launch = 0; launch < 3; ++launch) {
    overrun<0>(numbers.view);
    EXPECT_THROW(numbers.view.synchronize(), runtime_exception);
  }
  EXPECT_EQ(reports.printed(),
            "reamp: out-of-range write at +12, thread (4): index (4) of 'cells', whose extent is (4)\n"
            "reamp: the kernel at +12 has 1 fault, met 3 times in this launch\n");
}

TEST(Reaction, EveryKindOfWaitThrowsOnceAndLosesNothing) {
  Numbers<1> numbers(4);
  const array_view<int>& cells = numbers.view;
  std::vector<int> copied(4);
  const std::function<void()> waits[] = {
      [&] { accelerator().default_view.wait(); },
      [&] { accelerator().default_view.create_marker().get(); },
      [&] { cells.synchronize(); },
      [&] { cells.synchronize_async().get(); },
      [&] { copy(cells, copied.begin()); },
      [&] { copied[0] = cells[0]; },
  };
  for (const std::function<void()>& wait : waits) {
    cells[3] = 0;
    overrun<1>(cells);
    EXPECT_THROW(wait(), runtime_exception);
    EXPECT_NO_THROW(wait());
    EXPECT_EQ(cells[3], 7);
  }
}

TEST(Reaction, ADestructorDoesNotThrow) {
  std::vector<int> values(4);
  overrun<2>(array_view<int>(4, values));
  EXPECT_EQ(values[3], 7);
  EXPECT_THROW(accelerator().default_view.wait(), runtime_exception);
}

TEST(Reaction, ContinueOnlyReports) {
  const Setting setting("REAMP_ON_FAULT", "continue");
  Numbers<1> numbers(4);
  const Reports reports;
  overrun<3>(numbers.view);
  EXPECT_NO_THROW(numbers.view.synchronize());
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "out-of-range write", reports.printed());
}

#ifndef _WIN32
TEST(Reaction, TrapStopsAtTheFault) {
  if (const char* emulator = std::getenv("REAMP_TEST_EMULATOR"); emulator && *emulator)
    GTEST_SKIP() << "the emulator prints a message of its own for the signal";
  const Setting setting("REAMP_ON_FAULT", "trap");
  Numbers<1> numbers(4);
  EXPECT_EXIT(overrun<4>(numbers.view), testing::KilledBySignal(SIGTRAP), "out-of-range write");
}
#endif

TEST(Reaction, IgnoredKindsLeaveTheOthers) {
  const DeliberateFaults deliberate("range,race");
  Numbers<1> numbers(1);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(extent<1>(2), [=](index<1> i) restrict(amp) { cells[0] = 1 / cells[i + 1]; });
  EXPECT_FAULTS("integer division by zero at +1, thread (0)");
}

TEST(Reaction, ABadSettingIsAnError) {
  Numbers<1> numbers(4);
  for (const char* variable : {"REAMP_ON_FAULT", "REAMP_IGNORE"}) {
    const Setting setting(variable, "rnage");
    try {
      overrun<5>(numbers.view);
      ADD_FAILURE() << variable;
    } catch (const runtime_exception& error) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, std::string(variable) + " has 'rnage', which is none of",
                          error.what());
    }
  }
}

} // namespace
