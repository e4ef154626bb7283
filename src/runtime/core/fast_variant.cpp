#include "runtime/core/fast_variant.h"

#include "os/os.h"
#include "runtime/core/interior.h"
#include "runtime/support/environment.h"
#include "runtime/support/error.h"
#include "runtime/support/thread_pool.h"

#include <algorithm>

namespace reamp::runtime {
namespace {

/// With fewer and no loop, the search for the interior costs more than it saves.
constexpr uint64_t kFewestCpuPoints = 1024;
/// With fewer, a large GPU is better filled by one point a thread.
constexpr uint64_t kFewestGpuThreads = 32'768;
/// Then the numbers of the threads for the edge cannot wrap around.
constexpr uint64_t kMostGpuPoints = INT32_MAX;

std::string wantedVariant() {
  std::string name = environmentText("REAMP_VARIANT").value_or("");
  if (!name.empty() && name != "general" && name != "fast")
    fail(REAMP_INVALID_ARGUMENT, "REAMP_VARIANT is '", name, "', but must be general or fast");
  return name;
}

uint64_t volumeOf(const image::Box& box) {
  uint64_t volume = 1;
  for (unsigned axis = 0; axis < 3; ++axis)
    volume *= box.end[axis] > box.begin[axis] ? box.end[axis] - box.begin[axis] : 0;
  return volume;
}

/// A virtual machine reports all of a cache of which its few cores get a share.
uint64_t usableCacheBytes() {
  constexpr int64_t mostForCore = int64_t{8} << 20;
  constexpr int64_t least = int64_t{32} << 20;
  static const uint64_t bytes =
      std::max(std::min<int64_t>(os::lastCacheSize(), mostForCore * ThreadPool::shared().threads()), least);
  return bytes;
}

} // namespace

FastVariant::FastVariant(const reamp_kernel& kernel, const image::KernelImage& image, const image::Code& code,
                         Accelerator& accelerator)
    : kernel_(kernel), original_(image), image_(image), accelerator_(accelerator),
      isForced_(wantedVariant() == "fast"), fewestPoints_(image.threadCost == 0 ? 0 : kFewestCpuPoints) {
  image_.codes = std::vector{code};
  if (needsGeneralVariant())
    return;
  const uint32_t points = code.cell[0] * code.cell[1] * code.cell[2];
  fewestPoints_ = points == 1 && image.threadCost == 0 ? 0 : kFewestGpuThreads * points;
  for (unsigned axis = 0; axis < 3; ++axis)
    image_.tile[axis] /= code.cell[axis];
}

bool FastVariant::isTurnedOff() {
  return wantedVariant() == "general";
}

const Program* FastVariant::prepare(char* arguments, uint32_t facts) {
  auto& header = *reinterpret_cast<image::LaunchHeader*>(arguments);
  const uint64_t points = uint64_t{header.size[0]} * header.size[1] * header.size[2];
  if ((points < fewestPoints_ && !isForced_) || (code().assumptions & ~facts) ||
      !hasSmallCounters(arguments, points))
    return nullptr;

  const image::Box whole = image::wholeLaunch(original_, arguments);
  header.interior = wholeCellsOf(findInterior(original_.interior, arguments, whole));
  const uint64_t inside = volumeOf(header.interior);
  if (needsGeneralVariant()) {
    allowStreaming(arguments, points);
    return inside == 0 ? nullptr : program();
  }
  // Outside the interior it is a little slower than the general variant.
  const bool gains = 2 * inside > volumeOf(whole) || (isForced_ && inside > 0);
  const Program* loaded = gains && points <= kMostGpuPoints ? program() : nullptr;
  if (loaded)
    shareOutPoints(header, points - inside);
  return loaded;
}

bool FastVariant::hasSmallCounters(const char* arguments, uint64_t points) const {
  return std::ranges::all_of(code().counterSlots, [&](uint32_t slot) {
    const uint64_t bytes = image::boundBytes(image_, arguments, slot);
    return bytes <= image::kMostCounterBytes && (isForced_ || bytes <= points);
  });
}

// An output that the cache cannot keep until its next use is better written past it.
void FastVariant::allowStreaming(char* arguments, uint64_t points) const {
  if (image_.threadCost == 0) // A loop may reach all of each buffer.
    points = UINT64_MAX;
  uint64_t touched = 0;
  for (size_t slot = 0; slot < image_.slots.size(); ++slot)
    touched +=
        std::min<uint64_t>(points, image::bindingOf(arguments, slot).count) * image_.slots[slot].elementSize;
  for (size_t slot = 0; slot < image_.slots.size() && (isForced_ || touched > usableCacheBytes()); ++slot)
    reinterpret_cast<image::SlotBinding*>(arguments + image::bindingOffset(slot))->streamingMask =
        image::kStreamingAlignment - 1;
}

image::Box FastVariant::wholeCellsOf(image::Box box) const {
  for (unsigned axis = 0; axis < 3 && !image_.isTiled(); ++axis) {
    uint32_t cell = code().cell[axis];
    if (axis == 0 && cell > 1 && !needsGeneralVariant())
      cell *= image::kPointSpacing;
    if (axis == 1 && !needsGeneralVariant()) {
      box.end[1] -= (box.end[1] - box.begin[1]) % cell;
      continue;
    }
    box.begin[axis] = (box.begin[axis] + cell - 1) / cell * cell;
    box.end[axis] = box.end[axis] / cell * cell;
  }
  return box;
}

void FastVariant::shareOutPoints(image::LaunchHeader& header, uint64_t edgePoints) const {
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (!image_.isTiled())
      header.size[axis] = header.interior.end[axis] - (axis == 1 ? header.interior.begin[1] : 0);
    header.size[axis] /= code().cell[axis];
  }
  if (image_.isTiled() || edgePoints == 0)
    return;
  const unsigned outermost = image_.rank - 1;
  uint64_t layer = 1;
  for (unsigned axis = 0; axis < outermost; ++axis)
    layer *= header.size[axis];
  // In a single row, whole warps keep the others aligned.
  const uint32_t unit = outermost == 0 ? image::kPointSpacing : 1;
  header.edgeLayers = ((edgePoints - 1) / (layer * unit) + 1) * unit;
  header.size[outermost] += header.edgeLayers;
}

const Program* FastVariant::program() {
  Program* known = program_.load(std::memory_order_acquire);
  if (known || isBeyondDevice_) [[likely]]
    return known;
  try {
    const trace::Call call(trace::Cause::Load, &image_);
    std::unique_ptr<Program> fresh = accelerator_.device().load(kernel_, image_, code());
    return program_.compare_exchange_strong(known, fresh.get()) ? fresh.release() : known;
  } catch (const Error& error) {
    if (error.status() != REAMP_UNSUPPORTED)
      throw;
    isBeyondDevice_ = true; // Only the general variant can be folded to fit a small device.
    return nullptr;
  }
}

} // namespace reamp::runtime
