// Feeds the runtime's readers damaged copies of what the first release wrote. Each must refuse it or give
// something sound. REAMP_TEST_SEEDS sets the number of rounds, each of 100 copies.
#include "harness.h"

#include "image/dxbc/container.h"
#include "image/dxbc/validator.h"
#include "runtime/core/interior.h"
#include "runtime/devices/vulkan/float_controls.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <random>

namespace reamp::test {
namespace {

image::KernelImage imageIn(std::string_view bytes) {
  return image::readImage({reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()});
}

image::KernelImage keptImage() {
  std::ostringstream object;
  object << std::ifstream(REAMP_KEPT_OBJECT, std::ios::binary).rdbuf();
  return imageIn(object.str().substr(object.str().find("REAMPKRN")));
}

std::string damaged(std::string bytes, std::mt19937& random) {
  constexpr uint32_t edges[] = {
      0, 1, 2, 3, 128, 129, 1024, 1025, 0xffff, 0x10000, INT32_MAX, 1U << 31, UINT32_MAX - 3, UINT32_MAX};
  for (unsigned left = 1 + random() % 3; left > 0 && bytes.size() > 8; --left) {
    const size_t at = random() % (bytes.size() - 4), length = 1 + random() % 16;
    if (const unsigned way = random() % 8; way < 4)
      std::memcpy(&bytes[at], &edges[random() % std::size(edges)], 4);
    else if (way < 6)
      bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8);
    else
      bytes.replace(at, way == 6 ? length : 0, bytes.substr(random() % (at + 1), way == 6 ? 0 : length));
  }
  return bytes;
}

/// Returns how many of the copies it accepts.
template <class Refusal>
int tryDamagedCopies(const std::string& bytes, const auto& read) {
  std::mt19937 random;
  int accepted = 0;
  for (unsigned round = 0; round < 100 * seedCount(); ++round) {
    try {
      read(damaged(bytes, random));
      ++accepted;
    } catch (const Refusal& refusal) {
      EXPECT_STRNE(refusal.what(), "");
    }
  }
  return accepted;
}

std::string programFor(image::Target target) {
  const image::KernelImage kept = keptImage();
  return std::ranges::find(kept.codes, target, &image::Code::target)->program;
}

TEST(Damage, OfAnImageIsRefusedOrHarmless) {
  image::KernelImage kept = keptImage();
  for (image::Code& code : kept.codes)
    code.program.clear(); // Its bulk would draw all the damage.
  EXPECT_GT(tryDamagedCopies<image::InvalidImage>(
                image::writeImage(kept),
                [](const std::string& bytes) {
                  const image::KernelImage read = imageIn(bytes);
                  ASSERT_TRUE(imageIn(image::writeImage(read)) == read);
                  const std::vector<uint32_t> arguments(read.argumentSize / 4 + 1, 100);
                  const image::Box inside = runtime::findInterior(
                      read.interior, reinterpret_cast<const char*>(arguments.data()), {{}, {99, 99, 1}});
                  ASSERT_LE(inside.end[0], 99U);
                }),
            0);
}

TEST(Damage, OfDxbcIsRefusedOrHarmless) {
  using namespace image::dxbc;
  constexpr size_t checksumPlace = 4, checkedPlace = 20;
  EXPECT_GT(tryDamagedCopies<InvalidShader>(programFor(image::Target::Dxbc),
                                            [](std::string bytes) {
                                              const auto checksum =
                                                  checksumOf(std::string_view(bytes).substr(checkedPlace));
                                              std::memcpy(&bytes[checksumPlace], checksum.data(),
                                                          sizeof checksum);
                                              const Program program = readContainer(bytes);
                                              validate(program);
                                              ASSERT_TRUE(readContainer(writeContainer(program)) == program);
                                            }),
            0);
}

TEST(Damage, OfSpirVLosesNoWord) {
  VkPhysicalDeviceFloatControlsProperties device{};
  device.shaderDenormPreserveFloat32 = VK_TRUE;
  tryDamagedCopies<std::logic_error>(programFor(image::Target::SpirV).substr(0, 200),
                                     [&](const std::string& bytes) {
                                       std::vector<uint32_t> words(bytes.size() / 4);
                                       std::memcpy(words.data(), bytes.data(), 4 * words.size());
                                       runtime::vulkan::requestFloatControls(words, device, false);
                                       ASSERT_GE(words.size(), bytes.size() / 4);
                                     });
}

} // namespace
} // namespace reamp::test
