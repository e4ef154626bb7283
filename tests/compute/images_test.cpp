#include "handles.h"

namespace {

TEST(Images, ConvertBetweenFormats) {
  const Data<uint8_t> bytes({0, 51, 102, 255, 10, 20, 30, 40, 255, 204, 153, 0},
                            {REAMP_BGRA, REAMP_UNORM8, 3, 1, 0});
  const Data<float> reals(12, {REAMP_RGBA, REAMP_FLOAT, 3, 1, 0});
  const Data<uint16_t> halves(6, {REAMP_RA, REAMP_HALF, 3, 1, 0});
  const Data<int8_t> signs(3, {REAMP_R, REAMP_SNORM8, 3, 1, 0});
  Function shift("images.cl", "shift");
  shift.pass(bytes, reals).run({3, 1});
  EXPECT_THAT(reals.values(),
              nearAll({30 / 255.0, 20 / 255.0, 10 / 255.0, 40 / 255.0, 0.6, 0.8, 1, 0, 0.6, 0.8, 1, 0}));
  shift.pass(Data<float>({0, -0.5F, 2}, {REAMP_INTENSITY, REAMP_FLOAT, 3, 1, 0}), halves).run({3, 1});
  EXPECT_THAT(halves.values(), testing::ElementsAre(0xb800, 0xb800, 0x4000, 0x4000, 0x4000, 0x4000));
  shift.pass(Data<float>({0, -0.25F, 2}, {REAMP_R, REAMP_FLOAT, 3, 1, 0}), signs).run({3, 1});
  EXPECT_THAT(signs.values(), testing::ElementsAre(-32, 127, 127));
}

template <class Code>
void expectNearestFloats(reamp_channel_type type) {
  using Limits = std::numeric_limits<Code>;
  constexpr int count = Limits::max() - Limits::min() + 1;
  auto codeAt = [](int i) { return std::min<int>(Limits::min() + i, Limits::max()); };
  const Data<float> reals(count, {REAMP_R, REAMP_FLOAT, count, 1, 0});
  Function("images.cl", "shift")
      .pass(Data<Code>(tabulated<Code>(count, codeAt), {REAMP_R, type, count, 1, 0}), reals)
      .run({count, 1});
  EXPECT_EQ(reals.values(), tabulated<float>(count, [&](int i) {
              return std::max(static_cast<float>(codeAt(i + 1)) / Limits::max(), -1.0F);
            }));
}

TEST(Images, GiveTheNearestFloatToEachNormalisedCode) {
  expectNearestFloats<uint8_t>(REAMP_UNORM8);
  expectNearestFloats<int8_t>(REAMP_SNORM8);
  expectNearestFloats<uint16_t>(REAMP_UNORM16);
  expectNearestFloats<int16_t>(REAMP_SNORM16);
}

TEST(Images, AreSampledInEveryMode) {
  auto sampled = [](uint32_t sampler, const std::vector<float>& places) {
    const Data<float> image({10, 20, 30, 40, 50, 60, 70, 80}, {REAMP_R, REAMP_FLOAT, 4, 2, 0}),
        reds(places.size() / 2);
    Function("images.cl", "sample")
        .pass(image, Sampler{sampler}, Data(places), reds)
        .run({places.size() / 2});
    return reds.values();
  };
  const std::vector<float> outside{-0.5, 0.5, 4.5, 1.5, 1, 1};
  EXPECT_THAT(sampled(REAMP_SAMPLER_NEAREST | REAMP_SAMPLER_CLAMP_TO_EDGE, outside), nearAll({10, 80, 60}));
  EXPECT_THAT(sampled(REAMP_SAMPLER_NEAREST | REAMP_SAMPLER_CLAMP_TO_BORDER, outside), nearAll({0, 0, 60}));
  EXPECT_THAT(sampled(REAMP_SAMPLER_LINEAR | REAMP_SAMPLER_CLAMP_TO_BORDER, {1, 1, 0, 0.5, 2.75, 0.5}),
              nearAll({35, 5, 32.5}));
  const std::vector<float> beyond{1.125, 0.25, -0.375, 0.75, 0, 0.25};
  constexpr uint32_t linear = REAMP_SAMPLER_LINEAR | REAMP_SAMPLER_NORMALIZED;
  EXPECT_THAT(sampled(linear | REAMP_SAMPLER_REPEAT, beyond), nearAll({10, 70, 25}));
  EXPECT_THAT(sampled(linear | REAMP_SAMPLER_MIRRORED_REPEAT, beyond), nearAll({40, 60, 10}));
}

TEST(Images, HaveThreeDimensions) {
  const Data<float> reals(counting<float>(8), {REAMP_R, REAMP_FLOAT, 2, 2, 2}), middle(1);
  const Data<int16_t> from(tabulated<int16_t>(24, [](int i) { return i - 5; }),
                           {REAMP_R, REAMP_INT16, 2, 3, 4});
  const Data<int8_t> to(24, {REAMP_R, REAMP_INT8, 2, 3, 4});
  Function("images.cl", "volumes").pass(reals, from, to, middle).run({2, 3, 4});
  EXPECT_EQ(to.values(),
            tabulated<int8_t>(24, [](int i) { return std::clamp((i - 5) * 50 + 7, -128, 127); }));
  EXPECT_THAT(middle.values(), nearAll({3.5}));
}

} // namespace
