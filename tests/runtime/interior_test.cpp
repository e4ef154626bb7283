// The search for a launch's interior, and which code then runs each point.
#include "harness.h"
#include "runtime/core/interior.h"

#include <algorithm>
#include <random>

namespace reamp::test {
namespace {

using Relation = image::Condition::Relation;
using StepKind = image::Step::Kind;
using Sides = std::array<uint32_t, 6>;

constexpr uint32_t kAxisX = image::kFirstAxisVariable;
constexpr uint32_t kAxisY = kAxisX + 1;

struct Rules : image::InteriorRules {
  Rules() { literal(1); }

  uint32_t step(StepKind kind, uint32_t a, uint32_t b = 0) {
    steps.push_back({kind, a, b});
    return steps.size() - 1;
  }
  uint32_t literal(int64_t number) { return step(StepKind::Literal, number); }
  static image::Term times(int32_t factor, uint32_t variable) {
    return {variable, 0, static_cast<uint32_t>(factor)};
  }

  Sides interiorOf(uint32_t width, uint32_t height, uint32_t argument = 0) const {
    const image::Box whole{{0, 0, 0}, {width, height, 1}};
    return std::bit_cast<Sides>(
        runtime::findInterior(*this, reinterpret_cast<const char*>(&argument), whole));
  }
};

TEST(Interior, EndsWhereAnEdgeTestChanges) {
  Rules rules;
  const uint32_t width = rules.step(StepKind::Argument, 0);
  rules.conditions = {{{Rules::times(1, kAxisX)}, -2, 3, Relation::Below, width, true},
                      {{Rules::times(-1, kAxisY)}, 9, 9, Relation::Above, rules.literal(0), false}};
  EXPECT_EQ(rules.interiorOf(100, 20, 100), (Sides{2, 0, 0, 97, 9, 1}));
  EXPECT_EQ(rules.interiorOf(100, 20, 5), Sides{});
}

TEST(Interior, AllowsForTheLastIterationOfALoop) {
  Rules rules;
  const uint32_t counter = image::kFirstCounterVariable;
  const uint32_t count = rules.step(StepKind::Argument, 0);
  // The test `k + 1 < count` ends each iteration, which reads element `y * count + k` of 70.
  rules.counters = {{{Rules::times(1, 0), Rules::times(1, counter)}, {{0, count, 1}}}};
  rules.conditions = {
      {{{kAxisY, count, 1}, Rules::times(1, counter)}, 0, 0, Relation::Below, rules.literal(70), true}};
  EXPECT_EQ(rules.interiorOf(4, 20, 10), (Sides{0, 0, 0, 4, 7, 1}));
  EXPECT_EQ(rules.interiorOf(4, 20, 71), Sides{});
  rules.counters[0].rising[1].factor = 0;
  EXPECT_EQ(rules.interiorOf(4, 20, 10), Sides{}) << "the loop never ends";
}

TEST(Interior, HoldsOnlyPointsWhoseWrappedValuesMeetTheConditions) {
  std::mt19937 random(1);
  auto number = [&](int range) -> uint32_t {
    const uint32_t near = random() % 6 == 0 ? random() % 4 << 30 : 0;
    return near + random() % (2 * range) - range / 2;
  };
  int withInterior = 0;
  for (int round = 0; round < 3000; ++round) {
    Rules rules;
    const uint32_t factors[] = {number(3), number(20)};
    const uint32_t offset = number(30);
    const uint32_t bound = number(200);
    const bool isUnsigned = random() % 2 == 0;
    const auto relation = static_cast<Relation>(1 + random() % 4);
    rules.conditions = {{{{kAxisX, 0, factors[0]}, {kAxisY, 0, factors[1]}},
                         static_cast<int32_t>(offset),
                         static_cast<int32_t>(offset),
                         relation,
                         rules.literal(bound),
                         isUnsigned}};
    const Sides box = rules.interiorOf(13, 9);
    withInterior += box[3] != 0;
    ASSERT_TRUE(box[3] <= 13 && box[4] <= 9) << round;
    auto widened = [&](uint32_t word) { return isUnsigned ? int64_t{word} : static_cast<int32_t>(word); };
    for (uint32_t y = box[1]; y < box[4]; ++y) {
      for (uint32_t x = box[0]; x < box[3]; ++x) {
        const int64_t excess = widened(factors[0] * x + factors[1] * y + offset) - widened(bound);
        const bool holds[] = {true, excess < 0, excess <= 0, excess > 0, excess >= 0};
        ASSERT_TRUE(holds[static_cast<int>(relation)]) << round;
      }
    }
  }
  EXPECT_GT(withInterior, 1000);
}

constexpr uint32_t kGeneralMark = 1;
constexpr uint32_t kFastMark = 100;

template <uint32_t Mark>
void addMark(const char* arguments, uint32_t x, uint32_t y, uint32_t z) {
  element(arguments, 0, x, y, z) += Mark;
}

/// Writes its first view and reads its second. The fast variant takes cells of 8 by 2, with x from 3 to 194.
Kernel markingKernel() {
  Kernel kernel = Kernel::of<addMark<kGeneralMark>>({Kernel::Written, Kernel::Read}, 2 * sizeof(View));
  kernel.entries.push_back(Kernel::of<addMark<kFastMark>>({}, 0).entries[0]);
  kernel.image.threadCost = 10;
  Rules rules;
  rules.conditions = {{{Rules::times(1, kAxisX)}, -3, 5, Relation::Below, rules.literal(200), true}};
  kernel.image.interior = static_cast<image::InteriorRules&>(rules);
  using enum image::Target;
  for (image::Target target : {Sse2, Avx2, Avx512, Neon}) {
    image::Code fast;
    fast.target = target;
    fast.assumptions = image::DistinctSlots;
    fast.cell = {8, 2, 1};
    fast.nativeIndex = kernel.entries.size() - 1;
    kernel.image.codes.insert(kernel.image.codes.begin(), fast);
  }
  return kernel;
}

/// The number of points that the fast variant ran.
size_t countFastPoints(Index extent, bool isAliased = false) {
  Values marks(static_cast<size_t>(extent[0]) * extent[1] * extent[2]);
  const View output = View::over(marks, extent);
  const std::array closure = {output, isAliased ? output : View::homeless(extent)};
  check(markingKernel().launch(queueOf("simd"), &closure, extent));
  marks = output.read();
  const size_t fast = std::ranges::count(marks, kFastMark);
  EXPECT_EQ(fast + std::ranges::count(marks, kGeneralMark), marks.size()) << "a point ran twice, or never";
  return fast;
}

TEST(FastVariant, RunsTheWholeCellsOfTheInterior) {
  EXPECT_EQ(countFastPoints({3, 301, 200}), 3U * 300 * (192 - 8));
  EXPECT_EQ(countFastPoints({1, 9, 150}), 8U * (144 - 8));
}

TEST(FastVariant, LeavesAliasedViewsAndSmallLaunchesToTheGeneralOne) {
  EXPECT_EQ(countFastPoints({3, 301, 200}, true), 0U);
  EXPECT_EQ(countFastPoints({1, 4, 32}), 0U);
  EXPECT_EQ(countFastPoints({1, 400, 10}), 0U);
}

TEST(FastVariant, FollowsTheEnvironment) {
  EXPECT_TRUE(succeedsInChild([] {
    setenv("REAMP_VARIANT", "general", 1);
    const bool isOff = countFastPoints({3, 301, 200}) == 0;
    setenv("REAMP_VARIANT", "fast", 1);
    const bool isForced = countFastPoints({1, 4, 32}) == size_t{4} * 24;
    setenv("REAMP_VARIANT", "quick", 1);
    const std::array closure = {View::homeless({1, 1, 1}), View::homeless({1, 1, 1})};
    return isOff && isForced &&
           failsWith(markingKernel().launch(queueOf("simd"), &closure, Index{1, 1, 1}),
                     REAMP_INVALID_ARGUMENT, "'quick', but must be general or fast");
  }));
}

} // namespace
} // namespace reamp::test
