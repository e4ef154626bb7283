#include "handles.h"
#include "support/doubles.h"
#include "support/setting.h"

#include <cmath>

namespace {

Function kernel(const char* name) {
  return {"kernels.cl", name};
}

TEST(OpenCl, RunsRangesOfAnySize) {
  for (const int count : {1, 97, 1000, 70'001}) {
    const Data<float> from(counting<float>(count)), to(count);
    kernel("scale").pass(from, to, 2.0F).run({static_cast<size_t>(count)});
    EXPECT_EQ(to.values(), tabulated<float>(count, [](int i) { return 2 * i + 7; }));
  }
}

TEST(OpenCl, DropsWhatLiesOutsideABoundRange) {
  const DeliberateFaults faults("range");
  const Data<float> data(counting<float>(12));
  Function scale = kernel("scale").pass(data, data, 10.0F);
  EXPECT_OK(reamp_bind_buffer_range(scale.get(), "from", data.get(), 4, 8));
  EXPECT_OK(reamp_bind_buffer_range(scale.get(), "to", data.get(), 24, 12));
  scale.run({5});
  EXPECT_EQ(data.values(), (std::vector<float>{0, 1, 2, 3, 4, 5, 17, 27, 7, 9, 10, 11}));
}

TEST(OpenCl, KnowsRangesOfOneToThreeDimensions) {
  for (const size_t dimensions : {1, 2, 3}) {
    auto upTo = [&](std::vector<size_t> sides, size_t rest = SIZE_MAX) {
      sides.resize(dimensions);
      sides.resize(rest == SIZE_MAX ? dimensions : 4, rest);
      return sides;
    };
    const std::vector global = upTo({15, 4, 6}, 1), local = upTo({5, 2, 3}, 1), offset = upTo({100, 7, 1}, 0);
    std::vector<uint32_t> expected;
    for (size_t i = 0; i < global[0] * global[1] * global[2]; ++i)
      for (size_t axis = 0, rest = i; axis < 4; rest /= global[axis++])
        for (const size_t place = rest % global[axis];
             const size_t number : {place + offset[axis], place % local[axis], place / local[axis],
                                    global[axis] / local[axis] * 100 + local[axis]})
          expected.push_back(number);
    const Data<uint32_t> out(expected.size());
    kernel("places").pass(out).run(upTo(global), upTo(local), upTo(offset));
    EXPECT_EQ(out.values(), expected) << dimensions;
  }
}

TEST(OpenCl, TakesLocalMemoryAsArguments) {
  for (const int group : {1, 13, 256, 1024}) {
    const size_t size = group;
    const Data<int> values(std::vector(3 * size, 2));
    kernel("scan").pass(values, Local{4 * size}, Local{4 * size}, Local{size}).run({3 * size}, {size});
    EXPECT_EQ(values.values(), tabulated<int>(3 * group,
                                              [&](int i) {
                                                return 2 * (i % group + 1) + 2 * group +
                                                       (group - 1 - i % group) % 256;
                                              }))
        << group;
  }
}

struct Body {
  char tag;
  alignas(16) std::array<float, 4> position;
  std::array<short, 2> pair;
  double mass;
};

TEST(OpenCl, LaysOutStructsAsTheSpecificationSays) {
  SKIP_WITHOUT_DOUBLES();
  const Data<Body> bodies(std::vector<Body>{{1, {1, 2, 3}, {2, 0}, 1.5}, {2, {4, 5, 6}, {7, 0}, -1}});
  kernel("move")
      .pass(bodies, Body{10, {100, 200, 300}, {0, -3}, 4}, Data<float>({1.0F, 0.5F}),
            std::array<uint8_t, 2>{0, 20})
      .run({2});
  const std::vector<Body> moved = bodies.values();
  auto fieldsOf = [](const Body& body) {
    return std::vector<double>{1.0 * body.tag,   body.position[0],   body.position[1],
                               body.position[2], 1.0 * body.pair[1], body.mass};
  };
  EXPECT_THAT(fieldsOf(moved[0]), testing::ElementsAre(31, 301, 202, 103, -15, 6));
  EXPECT_THAT(fieldsOf(moved[1]), testing::ElementsAre(32, 154, 105, 56, -21, -4));
}

TEST(OpenCl, HasVectorsAndTheirFunctions) {
  const Data<float> reals(16);
  const Data<int> integers(16);
  kernel("vectors")
      .pass(reals, integers, std::array<float, 4>{1, 2, 3, 4}, std::array{1, 2, 3, 4, 5, 6, 7, 8})
      .run({1});
  EXPECT_THAT(reals.values(), nearAll({4, 10, 2, 20, 2, -1, 0, 30, 5, 1.5, 0.5, 1, 2, -3, -4, 0.5}));
  EXPECT_THAT(integers.values(),
              testing::ElementsAre(0, 150, 255, 255, 8, 1, 2, 4, 1, 0, 0x08070605, 1, 16, 2, 29, INT32_MAX));
}

TEST(OpenCl, HasPreciseAndNativeMath) {
  SKIP_WITHOUT_DOUBLES();
  const std::vector points = tabulated<float>(50, [](int i) { return (i + 3) / 32.0; });
  const Data<float> out(16 * points.size());
  kernel("math").pass(Data(points), out).run({points.size()});
  const std::vector<float> found = out.values();
  for (size_t i = 0; const double x : points) {
    const double expected[] = {std::sin(x),
                               std::exp(x),
                               std::log(x),
                               std::pow(x, 2.5),
                               std::atan2(x, 2),
                               1 / std::sqrt(x),
                               x * 5 + std::floor(x * 5),
                               std::sin(2 * x) / 2,
                               std::cos(x),
                               x * x * x,
                               std::sin(x),
                               std::exp(x),
                               std::log2(x),
                               1 / x,
                               std::sqrt(x),
                               x * x};
    for (const double value : expected) {
      EXPECT_NEAR(found[i], value, i % 16 < 10 ? 2e-6 * std::abs(value) : 5e-4)
          << "function " << i % 16 << " at " << x;
      ++i;
    }
  }
}

TEST(OpenCl, HasAtomicsInBothMemories) {
  const std::vector bytes = tabulated<uint8_t>(640, [](int i) { return i * i % 201; });
  const Data<uint32_t> bins(16);
  const Data<int> others(4);
  kernel("histogram").pass(Data(bytes), bins, others).run({640}, {64});
  std::vector<uint32_t> expected(16);
  int sum = 0;
  for (const uint8_t byte : bytes) {
    ++expected[byte % 16];
    sum += byte;
  }
  EXPECT_EQ(bins.values(), expected);
  EXPECT_THAT(others.values(), testing::ElementsAre(std::ranges::max(bytes), -sum, 9, -1));
}

TEST(OpenCl, FollowsTheAttributesOfAKernel) {
  const Data<int> out(counting<int>(64));
  kernel("required").pass(out).run({16, 4});
  EXPECT_EQ(out.values(), tabulated<int>(64, [](int i) { return i / 32 * 32 + i % 8 * 4 + i % 32 / 8; }));
  kernel("hinted").pass(out).run({60});
  EXPECT_EQ(out.values()[59], 6);
}

TEST(OpenCl, PrintsVectors) {
  testing::internal::CaptureStdout();
  kernel("say").pass(std::array{3, -4}).run({2}, {}, {5});
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "5: 3,-4 done\n6: 3,-4 done\n");
}

} // namespace
