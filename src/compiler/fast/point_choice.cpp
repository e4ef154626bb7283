#include "compiler/fast/point_choice.h"

#include "image/launch_abi.h"

namespace reamp::compiler::fast {
namespace {

// In instructions. What stands around a loop runs seldom, so a kernel with one may grow further.
constexpr unsigned kCodeBudget = 800;
constexpr unsigned kCodeBudgetWithLoop = 1600;
constexpr unsigned kCodeBudgetOfTileRow = 2400;

constexpr unsigned kGpuRegistersCarried = 32;
/// So many loads in flight from each thread saturate a GPU's memory.
constexpr unsigned kGpuUsualPoints = 4;
constexpr unsigned kGpuSharingRows = 8;

constexpr unsigned kCpuSharingRows = 4;
constexpr unsigned kCpuRowsInLoop = 8;
constexpr unsigned kCpuColumnsInLoop = 2;
constexpr unsigned kMostGroupsOfTileRow = 16;
constexpr unsigned kWordsOfCacheLine = 16;

/// At most `most`, within the budget for code and for the `registers` that loops carry.
unsigned affordable(const Traits& traits, unsigned most, unsigned registers) {
  const unsigned copies = (traits.hasLoop ? kCodeBudgetWithLoop : kCodeBudget) / std::max(traits.cost, 1U);
  return std::bit_floor(std::max(std::min({most, copies, registers / std::max(traits.carried, 1U)}), 1U));
}

/// Divides a tile along one axis, whose length stays a multiple of `unit`.
Points dividing(const image::KernelImage& image, unsigned axis, unsigned most, unsigned unit) {
  Points points;
  while (points.count[axis] * 2 <= most && image.tile[axis] % (points.count[axis] * 2 * unit) == 0)
    points.count[axis] *= 2;
  points.spacing[axis] = image.tile[axis] / points.count[axis];
  return points;
}

bool sharesRowsInLoop(const Traits::Axis& axis) {
  return axis.sharesInLoop && axis.sharesRows && !axis.hasDivergentLoop;
}

Points gpuPointsInTile(const Traits& traits, const image::KernelImage& image) {
  const unsigned axis = image.tile[1] > 1;
  if (traits.axes[axis].hasDivergentLoop || (traits.loadsInLoop && !traits.axes[axis].sharesInLoop))
    return {};
  const unsigned warps = image.tile[0] * image.tile[1] * image.tile[2] / image::kPointSpacing;
  const unsigned most = axis == 0 ? std::min(warps / 2, kGpuUsualPoints) : std::min(warps, kGpuSharingRows);
  return dividing(image, axis, affordable(traits, most, kGpuRegistersCarried),
                  axis == 0 ? image::kPointSpacing : 1);
}

Points cpuPointsInTile(const Traits& traits, const image::KernelImage& image, unsigned lanes,
                       unsigned registers) {
  const unsigned axis = image.tile[1] > 1;
  if (traits.axes[axis].hasDivergentLoop || image.tile[0] < lanes)
    return {};
  if (axis == 1)
    return dividing(image, 1, affordable(traits, traits.axes[1].sharesRows ? kCpuRowsInLoop : 1, registers),
                    1);
  if (traits.axes[0].sharesInLoop)
    return dividing(image, 0, affordable(traits, kCpuColumnsInLoop, registers), lanes);
  // With a whole row in one group, tests of a thread's place fold, and a loop reads the row's data together.
  const unsigned groups = traits.hasBarrier ? kCodeBudgetOfTileRow / std::max(traits.cost, 1U) : 1;
  const Points points = dividing(image, 0, std::min(groups, kMostGroupsOfTileRow), lanes);
  return points.spacing[0] == lanes || traits.loadsInLoop ? points : Points{};
}

} // namespace

Points chooseGpuPoints(const Traits& traits, const image::KernelImage& image) {
  if (image.isTiled())
    return gpuPointsInTile(traits, image);
  const unsigned axis = image.rank > 1;
  const Traits::Axis& along = traits.axes[axis];
  Points points{.spacing = {image::kPointSpacing, 1}};
  // A loop that is unrolled has its loads in flight already, and a row is seldom long enough to spare
  // threads.
  if (along.hasDivergentLoop || (traits.hasLoop && (axis == 0 || !along.sharesInLoop)))
    return points;
  const bool takesColumns = axis == 1 && sharesRowsInLoop(traits.axes[0]);
  const bool takesManyRows = image.rank == 2 && along.sharesRows && !takesColumns;
  points.count[axis] =
      affordable(traits, takesManyRows ? kGpuSharingRows : kGpuUsualPoints, kGpuRegistersCarried);
  if (takesColumns)
    points.count[0] =
        affordable(traits, kGpuUsualPoints * points.count[1], kGpuRegistersCarried) / points.count[1];
  return points;
}

Walk chooseWalk(const Traits& traits, const image::KernelImage& image) {
  const auto& [first, second] = traits.axes;
  if (image.isTiled() || image.rank == 1)
    return {.tileWidth = image.tile[0]};
  const unsigned laneAxis = first.jumping > first.contiguous && second.contiguous > second.jumping;
  // Going across the lanes, a loop finds in the cache what the cell before it loaded.
  return {laneAxis, sharesRowsInLoop(traits.axes[1 - laneAxis]) ? 1 - laneAxis : laneAxis};
}

Points chooseCpuPoints(const Traits& traits, const KernelForm& kernel, unsigned lanes,
                       const CpuLevel& level) {
  const unsigned laneAxis = kernel.walk.laneAxis;
  const Traits::Axis& along = traits.axes[laneAxis];
  const Traits::Axis& across = traits.axes[1 - laneAxis];
  const unsigned registersOfValue = std::max(lanes / level.registerLanes, 1U);
  const unsigned registers = level.registers / 2 / registersOfValue;
  if (kernel.image.isTiled())
    return cpuPointsInTile(traits, kernel.image, lanes, registers);

  Points points;
  points.spacing[laneAxis] = lanes;
  if (kernel.image.rank > 1 && !across.hasDivergentLoop) {
    unsigned& rows = points.count[1 - laneAxis];
    // What jumps from lane to lane then uses all of each cache line that it touches.
    if (along.jumping > 0 && across.contiguous > 0)
      rows = affordable(traits, kWordsOfCacheLine, traits.hasLoop ? registers : kWordsOfCacheLine);
    else if (across.sharesRows)
      rows = affordable(traits, traits.hasLoop ? kCpuRowsInLoop : kCpuSharingRows, registers);
  }
  if (sharesRowsInLoop(along))
    points.count[laneAxis] =
        std::max(affordable(traits, kCpuColumnsInLoop * points.total(), registers) / points.total(), 1U);
  return points;
}

} // namespace reamp::compiler::fast
