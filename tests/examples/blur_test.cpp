// The examples that take pictures, on every kind of picture and of bad file.
#include "run_example.h"

#include <gmock/gmock.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <memory>
#include <random>

namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct Pixels {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<unsigned char> samples;

  bool operator==(const Pixels&) const = default;
};

Pixels noise(int width, int height, int channels) {
  Pixels pixels{width, height, channels, std::vector<unsigned char>(width * height * channels)};
  std::ranges::generate(pixels.samples, std::mt19937());
  return pixels;
}

Pixels load(const std::filesystem::path& path) {
  Pixels pixels;
  const std::unique_ptr<stbi_uc, void (*)(void*)> samples(
      stbi_load(path.c_str(), &pixels.width, &pixels.height, &pixels.channels, 0), stbi_image_free);
  if (samples)
    pixels.samples.assign(samples.get(), samples.get() + pixels.width * pixels.height * pixels.channels);
  else
    ADD_FAILURE() << "cannot read " << path;
  return pixels;
}

void savePng(const Pixels& pixels, const std::filesystem::path& path) {
  ASSERT_TRUE(
      stbi_write_png(path.c_str(), pixels.width, pixels.height, pixels.channels, pixels.samples.data(), 0));
}

void saveJpeg(const Pixels& pixels, const std::filesystem::path& path) {
  ASSERT_TRUE(
      stbi_write_jpg(path.c_str(), pixels.width, pixels.height, pixels.channels, pixels.samples.data(), 90));
}

Pixels blurred(const Pixels& input) {
  constexpr int weights[9] = {1, 2, 1, 2, 4, 2, 1, 2, 1};
  Pixels output = input;
  for (int i = 0; i < std::ssize(input.samples); ++i) {
    const int pixel = i / input.channels;
    int sum = 0;
    for (int k = 0; k < 9; ++k) {
      const int y = std::clamp(pixel / input.width + k / 3 - 1, 0, input.height - 1);
      const int x = std::clamp(pixel % input.width + k % 3 - 1, 0, input.width - 1);
      sum += weights[k] * input.samples[(y * input.width + x) * input.channels + i % input.channels];
    }
    output.samples[i] = (sum + 8) / 16;
  }
  return output;
}

using Brighten = ExampleTest;

TEST_F(Brighten, ChangesEachColourOfEachPixel) {
  for (Pixels pixels : {load(examplesFolder() / "cat.png"), noise(17, 33, 3), noise(1, 1, 4)}) {
    savePng(pixels, file("in.png"));
    const Outcome outcome = run("brighten", {"in.png", "out.png", "70"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    for (int i = 0; i < std::ssize(pixels.samples); ++i)
      if (i % pixels.channels < 3)
        pixels.samples[i] = std::min(pixels.samples[i] + 70, 255);
    EXPECT_TRUE(load(file("out.png")) == pixels);
  }
  EXPECT_EQ(run("brighten", {"in.png", "out.png", "much"}).status, 2);
  EXPECT_THAT(run("brighten", {"absent.png", "out.png"}).errors, HasSubstr("absent.png"));
}

class Blur : public ExampleTest {
protected:
  void expectBlurOf(const std::string& input, const Pixels& pixels) const {
    const Outcome outcome = run("blur", {input, "out.png"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_TRUE(load(file("out.png")) == blurred(pixels));
  }

  void expectOneLine(const Outcome& outcome, const std::string& start, const std::string& cause) const {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, StartsWith(start));
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1);
  }

  void expectRefusal(const std::string& input, const std::string& cause) const {
    writeFile(file("out.png"), "an earlier result");
    expectOneLine(run("blur", {input, "out.png"}), "blur: cannot read '" + input + "': ", cause);
    EXPECT_EQ(readFile(file("out.png")), "an earlier result");
  }

  void expectRefusalOfBytes(const std::string& bytes, const std::string& cause) const {
    writeFile(file("bad"), bytes);
    expectRefusal("bad", cause);
  }
};

TEST_F(Blur, TakesThePhotographWithNoArgument) {
  const Outcome outcome = run("blur");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  for (const char* text : {"451 x 300, colour", "serial loop", "plain kernel", "tiled kernel", " ms\n"})
    EXPECT_THAT(outcome.output, HasSubstr(text));
  EXPECT_TRUE(load(file("blurred.png")) == blurred(load(examplesFolder() / "cat.png")));
}

TEST_F(Blur, RunsOnTheDeviceAskedFor) {
  const char* requested = std::getenv("CPPAMP_DEFAULT_ACCELERATOR");
  if (requested == nullptr)
    GTEST_SKIP() << "CPPAMP_DEFAULT_ACCELERATOR is not set";
  const std::string device = requested;
  const std::string path = device == "simd"      ? "direct3d\\warp"
                           : device == "checked" ? "direct3d\\ref"
                                                 : device;
  savePng(noise(1, 1, 1), file("in.png"));
  EXPECT_THAT(run("blur", {"in.png"}).output, HasSubstr("Device:  " + path + " ("));
}

TEST_F(Blur, TakesGreyAndColourWithAndWithoutAlpha) {
  for (int channels = 1; channels <= 4; ++channels) {
    SCOPED_TRACE(channels);
    savePng(noise(17, 33, channels), file("in.png"));
    expectBlurOf("in.png", noise(17, 33, channels));
  }
}

TEST_F(Blur, TakesAnySize) {
  for (const auto& [width, height] :
       {std::pair(1, 1), {1, 40}, {40, 1}, {2, 2}, {16, 16}, {15, 47}, {64, 32}}) {
    SCOPED_TRACE(testing::Message() << width << " x " << height);
    savePng(noise(width, height, 1), file("in.png"));
    expectBlurOf("in.png", noise(width, height, 1));
  }
}

TEST_F(Blur, TakesASixteenBitPng) {
  // A row of 16-bit grey has the bytes of a row of 8-bit grey and alpha, so only the header differs. stb
  // does not check its CRC.
  const Pixels pairs = noise(19, 5, 2);
  savePng(pairs, file("in.png"));
  constexpr size_t depthOffset = 24;
  writeFile(file("in.png"), readFile(file("in.png")).replace(depthOffset, 2, {16, 0}));
  ASSERT_TRUE(stbi_is_16_bit(file("in.png").c_str()));

  Pixels highBytes{pairs.width, pairs.height, 1, {}};
  for (size_t i = 0; i < pairs.samples.size(); i += 2)
    highBytes.samples.push_back(pairs.samples[i]);
  expectBlurOf("in.png", highBytes);
}

TEST_F(Blur, TakesJpeg) {
  saveJpeg(noise(35, 18, 3), file("in.jpg"));
  expectBlurOf("in.jpg", load(file("in.jpg")));
}

TEST_F(Blur, WritesJpegWhenTheNameSaysSo) {
  savePng(noise(9, 7, 3), file("in.png"));
  ASSERT_EQ(run("blur", {"in.png", "out.JPG"}).status, 0);
  EXPECT_THAT(readFile(file("out.JPG")), StartsWith("\xFF\xD8"));
  EXPECT_EQ(load(file("out.JPG")).width, 9);
}

TEST_F(Blur, RefusesAMissingFileAndAFolder) {
  expectRefusal("missing.png", "No such file");
  std::filesystem::create_directory(file("folder"));
  expectRefusal("folder", "Is a directory");
}

TEST_F(Blur, RefusesFilesThatAreNoPictures) {
  expectRefusalOfBytes("", "empty");
  expectRefusalOfBytes("Dear reader, this is no picture.\n", "neither a PNG nor a JPEG");
}

TEST_F(Blur, RefusesTruncatedPictures) {
  savePng(noise(40, 40, 3), file("whole.png"));
  saveJpeg(noise(40, 40, 3), file("whole.jpg"));
  for (const char* name : {"whole.png", "whole.jpg"}) {
    const std::string bytes = readFile(file(name));
    for (const size_t size : {size_t{20}, bytes.size() / 2, bytes.size() - 13}) {
      SCOPED_TRACE(testing::Message() << size << " bytes of " << name);
      expectRefusalOfBytes(bytes.substr(0, size), "cut short");
    }
  }
}

TEST_F(Blur, RefusesAHeaderThatPromisesMoreThanTheFileHolds) {
  savePng(noise(4, 4, 3), file("in.png"));
  constexpr size_t widthOffset = 16;
  expectRefusalOfBytes(readFile(file("in.png")).replace(widthOffset, 4, {0, 0, 1, 0}), "cannot be decoded");
  expectRefusalOfBytes(readFile(file("in.png")).replace(widthOffset, 4, {127, 0, 0, 0}), "cannot be decoded");
}

TEST_F(Blur, ReportsAnOutputThatCannotBeWritten) {
  savePng(noise(3, 3, 1), file("in.png"));
  expectOneLine(run("blur", {"in.png", "missing/out.png"}),
                "blur: cannot write 'missing/out.png': ", "No such file");
  std::filesystem::create_directory(file("folder"));
  expectOneLine(run("blur", {"in.png", "folder"}), "blur: cannot write 'folder': ", "Is a directory");
}

TEST_F(Blur, ShowsItsUsage) {
  for (const Outcome& outcome : {run("blur", {"--help"}), run("blur", {"a", "b", "c"})}) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, StartsWith("usage: blur"));
  }
}

} // namespace
