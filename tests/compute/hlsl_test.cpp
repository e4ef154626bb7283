#include "handles.h"
#include "support/doubles.h"
#include "support/setting.h"

#include <cmath>
#include <numbers>

namespace {

using testing::ElementsAre;

Function shader(const char* name) {
  return {"shaders.hlsl", name};
}

/// Each word holds its own number, so what a shader reads tells where it has looked.
std::array<float, 36> settings() {
  std::array<float, 36> words{};
  std::ranges::copy(counting<float>(words.size()), words.begin());
  return words;
}

TEST(Hlsl, PacksConstantBuffersAsDirect3DDoes) {
  const Data<float> reals(11);
  Function unpack = shader("unpack").bind("u0", reals).bind("words", Data<uint32_t>(std::vector{1U}));
  unpack.bind("b1", settings()).dispatch(1);
  EXPECT_THAT(reals.values(), ElementsAre(0, 3, 5, 8, 12, 16, 17, 20, 21, 28, 32));

  const Data<float> buffer(64);
  unpack.bind("Settings", buffer);
  EXPECT_OK(reamp_buffer_fill(buffer.get(), 0, 0x40, 4));
  unpack.dispatch(1);
  EXPECT_EQ(reals.values()[0], std::bit_cast<float>(0x40404040));
}

struct Particle {
  std::array<float, 3> position;
  uint32_t kind;
  std::array<float, 2> speed;

  bool operator==(const Particle&) const = default;
};

TEST(Hlsl, PacksStructuredBuffersTightlyAndGuardsThem) {
  const DeliberateFaults faults("range");
  const Data<Particle> before(std::vector<Particle>{{{1, 2, 3}, 1, {4, 5}}, {{6, 7, 8}, 2, {9, 10}}}),
      after(3);
  std::array<float, 36> values = settings();
  values[0] = 10;
  shader("advance").bind("t3", before).bind("u2", after).bind("b1", values).dispatch(1);
  EXPECT_THAT(after.values(),
              ElementsAre(Particle{{11, 22, 33}, 225, {5, 4}}, Particle{{16, 27, 38}, 226, {10, 9}},
                          Particle{{10, 20, 30}, 224, {}}));
}

TEST(Hlsl, GivesTheSystemValues) {
  const Data<uint32_t> words(96);
  shader("places").bind("u1", words).dispatch(2, 2, 2);
  EXPECT_EQ(words.values(), tabulated<uint32_t>(96, [](int i) {
              const int x = i % 6, y = i / 6 % 4, z = i / 24;
              return (x / 3 + y / 2 * 2 + z / 2 * 4) * 10000 + (x % 3 + y % 2 * 3 + z % 2 * 6) * 101;
            }));
}

TEST(Hlsl, SharesMemoryInTheLargestGroup) {
  const Data<uint32_t> words(5);
  shader("reduce").bind("u1", words).dispatch(2);
  EXPECT_THAT(words.values(), ElementsAre(2047 * 1024, 3, 999, 1000, 5));
}

TEST(Hlsl, TouchesOnlyTheComponentsOfASwizzle) {
  const Data<uint32_t> words(2);
  shader("swizzles").bind("u1", words).dispatch(1);
  EXPECT_THAT(words.values(), ElementsAre(551, 1550));
}

TEST(Hlsl, HasRawAndTypedBuffers) {
  const Data<uint32_t> out(7);
  const Data<int> typed(3);
  const Data<uint8_t> colours({0, 255, 0, 0, 0, 0, 0, 9}, {REAMP_RGBA, REAMP_UNORM8, 2, 0, 0});
  shader("buffers")
      .bind("t0", Data(counting<uint32_t>(5)))
      .bind("u3", out)
      .bind("t1", colours)
      .bind("u4", typed)
      .dispatch(1);
  EXPECT_THAT(out.values(), ElementsAre(22, 21, 20, 23, 22, 21, 42));
  EXPECT_THAT(typed.values(), ElementsAre(-255, 0, -6));
}

TEST(Hlsl, AppendsThroughACounter) {
  const Data<uint32_t> kept(64), counter(1);
  shader("keepOdd").bind("u5", kept).bind("kept@count", counter).dispatch(2);
  EXPECT_THAT(kept.values(),
              testing::UnorderedElementsAreArray(tabulated<uint32_t>(64, [](int i) { return 2 * i + 1; })));
  EXPECT_THAT(counter.values(), ElementsAre(64));
}

TEST(Hlsl, ReadsAndSamplesTextures) {
  const Data<float> picture({1, 2, 3, 4}, {REAMP_R, REAMP_FLOAT, 2, 2, 0}),
      target(8, {REAMP_RG, REAMP_FLOAT, 2, 2, 0});
  shader("filter")
      .bind("t2", picture)
      .bind("u6", target)
      .bind("s0", Sampler{REAMP_SAMPLER_LINEAR | REAMP_SAMPLER_CLAMP_TO_EDGE})
      .dispatch(1);
  EXPECT_THAT(target.values(), nearAll({1, 2.5, 2, 3, 3, 3.5, 4, 4}));
}

TEST(Hlsl, HasTheIntrinsics) {
  SKIP_WITHOUT_DOUBLES();
  const DeliberateFaults faults("division");
  const Data<float> reals(std::vector(20, 0.5F));
  const Data<uint32_t> words(std::vector(10, 40U));
  shader("intrinsics").bind("u0", reals).bind("u1", words).dispatch(1);
  EXPECT_THAT(reals.values(), nearAll({1,
                                       3,
                                       0.75,
                                       2,
                                       3,
                                       2 / 3.0,
                                       -1,
                                       std::sin(1.0F) / 2,
                                       0.125,
                                       8,
                                       0.5,
                                       -1.5,
                                       -1,
                                       2,
                                       std::numbers::pi / 4,
                                       2,
                                       0.5,
                                       -2,
                                       3,
                                       0.125},
                                      1e-3F));
  EXPECT_THAT(words.values(), ElementsAre(2, 5, 3, 0x14000000, 0x3f000000, ~0U, 80, 1, 40, 0x40000000));
}

} // namespace
