#include "runtime/devices/cuda/grid.h"

#include "image/launch_abi.h"

#include <algorithm>
#include <bit>

namespace reamp::runtime::cuda {
namespace {

constexpr uint32_t kWarp = 32;
constexpr uint32_t kSmallestBlock = 64;
constexpr uint32_t kMaxBlockDepth = 64;

} // namespace

Size3 chooseBlock(const Size3& size, uint32_t multiprocessors) {
  uint64_t points = uint64_t{size[0]} * size[1] * size[2];
  uint32_t budget = image::kMaxUntiledBlock;
  while (budget > kSmallestBlock && points / budget < 2 * multiprocessors)
    budget /= 2;

  // A narrow row is taken whole, so that a warp goes on into the next.
  bool isNarrow = size[0] < 2 * kWarp;
  uint32_t x = isNarrow ? size[0] : kWarp;
  uint32_t y = std::min(size[1], budget / x);
  // Axis 2 may be 2^32 - 1 long. With a power of two, the surplus threads' numbers cannot wrap around.
  uint32_t z = std::bit_floor(std::min({size[2], budget / (x * y), kMaxBlockDepth}));
  if (!isNarrow)
    x = std::min((size[0] - 1) / kWarp + 1, budget / (y * z * kWarp)) * kWarp;
  return {x, y, z};
}

} // namespace reamp::runtime::cuda
