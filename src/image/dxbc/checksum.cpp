#include "image/dxbc/container.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace reamp::image::dxbc {
namespace {

using Digest = std::array<uint32_t, 4>;

constexpr size_t kBlockBytes = 64;

/// RFC 1321 defines them so.
const std::array<uint32_t, 64>& roundConstants() {
  static const auto table = [] {
    std::array<uint32_t, 64> sines{};
    for (size_t step = 0; step < sines.size(); ++step)
      sines[step] = static_cast<uint32_t>(std::ldexp(std::fabs(std::sin(static_cast<double>(step + 1))), 32));
    return sines;
  }();
  return table;
}

void absorb(Digest& digest, const char* block) {
  constexpr int rotations[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  uint32_t words[16];
  std::memcpy(words, block, sizeof words);
  const std::array<uint32_t, 64>& constants = roundConstants();
  auto [a, b, c, d] = digest;
  for (unsigned step = 0; step < constants.size(); ++step) {
    const uint32_t mixtures[] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
    const unsigned places[] = {step, 5 * step + 1, 3 * step + 5, 7 * step};
    const unsigned round = step / 16;
    const uint32_t sum = a + mixtures[round] + constants[step] + words[places[round] % 16];
    a = d;
    d = c;
    c = b;
    b += std::rotl(sum, rotations[round][step % 4]);
  }
  digest = {digest[0] + a, digest[1] + b, digest[2] + c, digest[3] + d};
}

} // namespace

Digest checksumOf(std::string_view bytes) {
  const auto bits = static_cast<uint32_t>(bytes.size() * 8);
  const uint32_t lastWord = bits >> 2 | 1;
  Digest digest{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  for (; bytes.size() >= kBlockBytes; bytes.remove_prefix(kBlockBytes))
    absorb(digest, &bytes.front());

  // The last block begins with the length, and has the rest of the bytes only if they fit after it.
  std::string rest = std::string(bytes) + '\x80';
  if (rest.size() > kBlockBytes - sizeof bits - sizeof lastWord) {
    rest.resize(kBlockBytes);
    absorb(digest, rest.data());
    rest.clear();
  }
  char last[kBlockBytes] = {};
  std::memcpy(last, &bits, sizeof bits);
  rest.copy(last + sizeof bits, rest.size());
  std::memcpy(std::end(last) - sizeof lastWord, &lastWord, sizeof lastWord);
  absorb(digest, last);
  return digest;
}

} // namespace reamp::image::dxbc
