#include "image/kernel_image.h"

#include <gmock/gmock.h>

namespace reamp::image {
namespace {

KernelImage sampleImage() {
  KernelImage image;
  image.name = "blur";
  image.file = "src/bl\xC3\xBCr.cpp";
  image.line = 41;
  image.rank = 2;
  image.tile = {16, 8, 1};
  image.argumentSize = 184;
  image.domainOffset = 80;
  image.closureOffset = 88;
  image.closureSize = 8;
  image.slots.push_back({"input", CaptureKind::ArrayReference, 0, 96, 2, 12, true, false});
  image.texts = {"%d\n", ""};
  Code& code = image.codes.emplace_back();
  code.target = Target::Ptx;
  code.assumptions = AlignedSlots;
  code.cell = {1, 4, 1};
  code.counterSlots = {0};
  image.interior.steps = {{Step::Kind::Argument, 80}, {Step::Kind::Add, 0, 0}};
  image.interior.counters = {{{{kFirstCounterVariable, 0, 1}}, {{0, 1, 1}}, true}};
  image.interior.conditions = {{{{kFirstAxisVariable, 1, 2}}, -1, 1, Condition::Relation::Below, 0, true}};
  code.program = std::string("with a \0 inside", 15);
  return image;
}

KernelImage read(const std::string& bytes) {
  return readImage({reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()});
}

auto isRefusedWith(const std::string& words) {
  return testing::ThrowsMessage<InvalidImage>(testing::HasSubstr(words));
}

TEST(KernelImage, ReadsBackWhatWasWritten) {
  EXPECT_EQ(read(writeImage(sampleImage())), sampleImage());
}

TEST(KernelImage, RefusesEveryTruncation) {
  std::string bytes = writeImage(sampleImage());
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THAT([&] { read(bytes.substr(0, size)); }, isRefusedWith("cut short")) << size;
}

TEST(KernelImage, RefusesOtherDataAndNewerVersions) {
  EXPECT_THAT([] { read("just some text"); }, isRefusedWith("not a kernel image"));
  std::string bytes = writeImage(sampleImage());
  bytes[8] = 99;
  EXPECT_THAT([&] { read(bytes); }, isRefusedWith("version 99, but this runtime reads up to version " +
                                                  std::to_string(kFormatVersion)));
}

TEST(KernelImage, RefusesOffsetsOutsideTheirBlock) {
  void (*const damages[])(KernelImage&) = {
      [](KernelImage& image) { image.closureOffset = UINT32_MAX; },
      [](KernelImage& image) { image.domainOffset = 180; },
      [](KernelImage& image) { image.slots[0].viewOffset = 152; },
      [](KernelImage& image) { image.slots[0].captureOffset = 4; },
      [](KernelImage& image) { image.slots[0].elementSize = 0; },
      [](KernelImage& image) { image.tile[1] = 0; },
      [](KernelImage& image) { image.rank = 0; },
      [](KernelImage& image) { image.codes[0].cell[1] = 3; },
      [](KernelImage& image) { image.codes[0].counterSlots = {1}; },
      [](KernelImage& image) { image.interior.steps[0].a = 181; },
      [](KernelImage& image) { image.interior.steps[1].b = 1; },
      [](KernelImage& image) { ++image.interior.counters[0].rising[0].variable; },
      [](KernelImage& image) { image.interior.conditions[0].bound = 2; },
  };
  for (auto damage : damages) {
    KernelImage image = sampleImage();
    damage(image);
    EXPECT_THAT([&] { read(writeImage(image)); }, isRefusedWith("is damaged"));
  }
}

} // namespace
} // namespace reamp::image
