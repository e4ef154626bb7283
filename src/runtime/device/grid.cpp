#include "runtime/device/grid.h"

#include "runtime/support/error.h"

#include <bit>
#include <utility>

namespace reamp::runtime {
namespace {

constexpr uint32_t kWarp = 32;
constexpr uint32_t kSmallestBlock = 64;
constexpr uint32_t kMaxBlockDepth = 64;

std::vector<int32_t> indexOfThread(const Size3& position, std::span<const int32_t> domain) {
  std::vector<int32_t> index(domain.size());
  uint32_t rest = position[2];
  for (size_t axis = 0; axis < domain.size(); ++axis) {
    size_t d = domain.size() - 1 - axis;
    index[d] = axis < 2 ? position[axis] : std::exchange(rest, rest / domain[d]) % domain[d];
  }
  return index;
}

} // namespace

std::string describeThread(const image::KernelImage& image, const Size3& position,
                           std::span<const int32_t> domain, const char* closure) {
  if (!image.isGrid())
    return concat("thread (", listed(indexOfThread(position, domain)), ")");
  const auto& grid = *reinterpret_cast<const image::GridHeader*>(closure);
  auto along = [&](const auto& number) {
    std::vector<uint32_t> numbers(grid.dimensions);
    for (unsigned axis = 0; axis < grid.dimensions; ++axis)
      numbers[axis] = number(axis);
    return concat("(", listed(numbers), ")");
  };
  if (image.language == image::Language::Cuda)
    return concat("thread ", along([&](unsigned axis) { return position[axis] % grid.tile[axis]; }),
                  " of block ", along([&](unsigned axis) { return position[axis] / grid.tile[axis]; }));
  return concat(image.language == image::Language::OpenCl ? "work-item " : "thread ",
                along([&](unsigned axis) { return position[axis] + grid.offset[axis]; }));
}

Size3 chooseBlock(const Size3& size, uint32_t multiprocessors, uint32_t mostThreads) {
  uint32_t budget = std::bit_floor(std::min(mostThreads, image::kMaxUntiledBlock));
  while (budget > kSmallestBlock && volumeOf(size) / budget < 2 * multiprocessors)
    budget /= 2;
  const uint32_t warp = std::min(kWarp, budget);

  // A narrow row is taken whole, so that a warp goes on into the next.
  bool isNarrow = size[0] < std::min(2 * warp, budget);
  uint32_t x = isNarrow ? size[0] : warp;
  uint32_t y = std::min(size[1], budget / x);
  // Axis 2 may be 2^32 - 1 long. With a power of two, the surplus threads' numbers cannot wrap around.
  uint32_t z = std::bit_floor(std::min({size[2], budget / (x * y), kMaxBlockDepth}));
  if (!isNarrow)
    x = std::min((size[0] - 1) / warp + 1, budget / (y * z * warp)) * warp;
  return {x, y, z};
}

} // namespace reamp::runtime
