#include "runtime/devices/simd/grains.h"

#include "runtime/device/grid.h"

#include <algorithm>

namespace reamp::runtime {
namespace {

constexpr uint32_t kPointsPerRun = 64;
constexpr uint64_t kCostOfRow = 16 * 4;
/// So few that the interior has left their data in the cache when their edges run.
constexpr uint32_t kPointsPerBand = 16'384;

} // namespace

Grains::Grains(const Launch& launch, CounterCopies& counters)
    : launch_(launch), counters_(counters), fast_(static_cast<const HostProgram*>(launch.interiorProgram)),
      whole_(image::wholeLaunch(launch.image, launch.arguments)) {
  if (!launch.image.isTiled()) {
    if (fast_)
      shape_ = fast_->code().cell;
    shape_[0] *= (kPointsPerRun - 1) / shape_[0] + 1;
  }
  for (unsigned axis = 0; axis < 3; ++axis)
    counts_[axis] = (whole_.end[axis] - 1) / shape_[axis] + 1;
}

uint64_t Grains::cost() const {
  const image::KernelImage& image = launch_.image;
  uint64_t threads = image.isTiled() ? volumeOf(image::tileOf(image, launch_.arguments))
                                     : uint64_t{std::min(whole_.end[0], shape_[0])} * shape_[1];
  return image.threadCost == 0 ? 0 : threads * image.threadCost + kCostOfRow;
}

// Covers the range with at most five boxes: parts of a row and of a plane at each end, and whole planes.
void Grains::operator()(uint64_t begin, uint64_t end) const {
  const uint64_t perRow = counts_[0];
  const uint64_t height = counts_[1];
  while (begin < end) {
    const uint64_t first[] = {begin % perRow, begin / perRow % height, begin / perRow / height};
    const uint64_t left = end - begin;
    const uint64_t columns = std::min(left, perRow - first[0]);
    const uint64_t rows = columns == perRow ? std::min(left / perRow, height - first[1]) : 1;
    const uint64_t planes = columns == perRow && rows == height ? left / (perRow * height) : 1;
    const uint64_t sides[] = {columns, rows, planes};
    image::Box box{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      box.begin[axis] = first[axis] * shape_[axis];
      box.end[axis] = std::min<uint64_t>((first[axis] + sides[axis]) * shape_[axis], whole_.end[axis]);
    }
    run(box);
    begin += columns * rows * planes;
  }
}

void Grains::run(const image::Box& box) const {
  if (!fast_)
    return program().run(launch_.arguments, box);
  const image::Box& interior = headerOf(launch_).interior;
  bool cutsRows = box.begin[0] < interior.begin[0] || box.end[0] > interior.end[0];
  if (!cutsRows || launch_.image.threadCost == 0)
    return runAroundInterior(box);

  const uint32_t rows = std::max(kPointsPerBand / (box.end[0] - box.begin[0]) / shape_[1], 1U) * shape_[1];
  for (uint32_t z = box.begin[2]; z < box.end[2]; ++z)
    for (uint32_t y = box.begin[1]; y < box.end[1]; y += rows)
      runAroundInterior({{box.begin[0], y, z}, {box.end[0], std::min(y + rows, box.end[1]), z + 1}});
}

void Grains::runAroundInterior(image::Box box) const {
  image::Box inner = headerOf(launch_).interior;
  for (unsigned axis = 0; axis < 3; ++axis) {
    inner.begin[axis] = std::max(inner.begin[axis], box.begin[axis]);
    inner.end[axis] = std::min(inner.end[axis], box.end[axis]);
    if (inner.begin[axis] >= inner.end[axis])
      return program().run(launch_.arguments, box);
  }
  fast_->run(counters_.ownArguments(), inner);
  for (unsigned axis : {2, 1, 0}) {
    image::Box before = box;
    image::Box after = box;
    before.end[axis] = box.begin[axis] = inner.begin[axis];
    after.begin[axis] = box.end[axis] = inner.end[axis];
    for (const image::Box& edge : {before, after})
      if (edge.begin[axis] < edge.end[axis])
        program().run(launch_.arguments, edge);
  }
}

} // namespace reamp::runtime
