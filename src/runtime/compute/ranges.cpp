#include "runtime/compute/ranges.h"

#include "runtime/support/error.h"

namespace reamp::runtime::compute {
namespace {

/// The source's, or else the largest that divides the range, with rows as long as they can be.
Size3 chooseGroup(const image::KernelImage& image, const Size3& global) {
  auto divides = [&](const Size3& group) {
    return group[0] != 0 && volumeOf(group) <= image.mostThreads && global[0] % group[0] == 0 &&
           global[1] % group[1] == 0 && global[2] % group[2] == 0;
  };
  if (image.requiredTile[0] != 0)
    return image.requiredTile;
  if (divides(image.suggestedTile))
    return image.suggestedTile;
  Size3 group{};
  uint32_t budget = image::kMaxUntiledBlock;
  for (unsigned axis = 0; axis < 3; budget /= group[axis++])
    for (group[axis] = budget; global[axis] % group[axis] != 0;)
      --group[axis];
  return group;
}

} // namespace

image::GridHeader gridOfGroups(const Kernel& kernel, const Size3& groups) {
  const Size3& group = kernel.image().requiredTile;
  if (group[0] == 0)
    fail(REAMP_INVALID_ARGUMENT, kernel.describe(),
         " has no group size of its own; use reamp_dispatch_range");
  const uint32_t dimensions = group[2] != 1 || groups[2] != 1 ? 3 : group[1] != 1 || groups[1] != 1 ? 2 : 1;
  return {{group[0], group[1], group[2]}, {groups[0], groups[1], groups[2]}, {}, dimensions, 0};
}

image::GridHeader gridOfRange(const Kernel& kernel, std::span<const size_t> global, const size_t* offset,
                              const size_t* local) {
  auto refuse = [&](const auto&... reason) {
    fail(REAMP_INVALID_DOMAIN, "the range of ", kernel.describe(), " ", reason...);
  };
  if (global.empty() || global.size() > 3)
    refuse("has ", global.size(), " dimensions, but must have 1 to 3");
  image::GridHeader grid{{1, 1, 1}, {1, 1, 1}, {}, static_cast<uint32_t>(global.size()), 0};
  Size3 size{1, 1, 1};
  for (size_t axis = 0; axis < global.size(); ++axis) {
    const size_t first = offset ? offset[axis] : 0;
    if (global[axis] == 0 || global[axis] > INT32_MAX || first > INT32_MAX - global[axis])
      refuse("has ", global[axis], " work-items from ", first, " on in dimension ", axis,
             ", but needs at least one, and all below ", INT32_MAX);
    if (first != 0 && kernel.image().language == image::Language::Hlsl)
      refuse("has an offset, which a shader cannot take");
    size[axis] = global[axis];
    grid.offset[axis] = first;
  }
  const Size3 chosen = local ? Size3{1, 1, 1} : chooseGroup(kernel.image(), size);
  for (size_t axis = 0; axis < 3; ++axis) {
    const size_t side = local && axis < global.size() ? local[axis] : chosen[axis];
    if (side == 0 || size[axis] % side != 0)
      refuse("has ", size[axis], " work-items in dimension ", axis, ", which groups of ", side,
             " do not divide");
    grid.tile[axis] = side;
    grid.tiles[axis] = size[axis] / side;
  }
  return grid;
}

} // namespace reamp::runtime::compute
