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
  image.argumentSize = 160;
  image.domainOffset = 56;
  image.closureOffset = 64;
  image.closureSize = 8;
  image.slots.push_back({"input", CaptureKind::ArrayReference, 0, 72, 2, 12, true, false});
  image.texts = {"%d\n", ""};
  Code& code = image.codes.emplace_back();
  code.target = Target::Ptx;
  code.assumptions = AlignedSlots;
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
      [](KernelImage& image) { image.domainOffset = 156; },
      [](KernelImage& image) { image.slots[0].viewOffset = 128; },
      [](KernelImage& image) { image.slots[0].captureOffset = 4; },
      [](KernelImage& image) { image.slots[0].elementSize = 0; },
      [](KernelImage& image) { image.tile[1] = 0; },
      [](KernelImage& image) { image.rank = 0; },
  };
  for (auto damage : damages) {
    KernelImage image = sampleImage();
    damage(image);
    EXPECT_THAT([&] { read(writeImage(image)); }, isRefusedWith("is damaged"));
  }
}

} // namespace
} // namespace reamp::image
