#include "compiler/fast/fast_variant.h"

#include "compiler/fast/dispatch.h"
#include "compiler/fast/point_choice.h"
#include "compiler/fast/steps.h"
#include "compiler/kernel/importer.h"
#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/unrolling.h"
#include "image/launch_abi.h"

#include <llvm/IR/DebugInfo.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

using namespace fast;

constexpr unsigned kLargestFastKernel = 4000;
constexpr unsigned kMostRounds = 4;
constexpr size_t kMostConditions = 500;

/// Loads from a buffer that the kernel does not write may then move past stores.
void markInvariantLoads(KernelForm& kernel) {
  forEachAccess(*kernel.entry, [&](CallInst& call, const Access& access) {
    if (kernel.roots[access.root].kind == RootKind::Slot &&
        !kernel.image.slots[access.root - image::kFirstSlotRoot].written)
      call.setDoesNotAccessMemory();
  });
}

/// An edge test says exactly where the interior ends, and then the accesses behind it seldom cut it further.
void putSimpleConditionsFirst(image::InteriorRules& rules) {
  std::ranges::sort(rules.conditions, {}, [](const image::Condition& condition) {
    unsigned axes = 0;
    for (const image::Term& term : condition.sum)
      if (term.variable >= image::kFirstAxisVariable && term.variable < image::kFirstCounterVariable)
        axes |= 1U << term.variable;
    return std::popcount(axes);
  });
}

void simplifyPoints(Function& function) {
  tidy(function);
  shareIndices(function);
  runPasses(function, "early-cse<memssa>,adce,loop-mssa(licm)");
  tidy(function);
}

/// In a tile, a thread's points lie a whole smaller tile apart. So each warp or vector still makes the
/// accesses that it made before.
bool jamInTile(Function& function, const Points& points, const image::KernelImage& image) {
  if (!jam(function, points))
    return false;
  for (CallInst* index : findOps(function, {Op::LocalId})) {
    const unsigned axis = selectorOf(index);
    index->removeRetAttr(Attribute::Range);
    index->addRangeRetAttr({APInt(32, 0), APInt(32, image.tile[axis] / (axis < 2 ? points.count[axis] : 1))});
  }
  return true;
}

void shrinkTile(KernelForm& kernel, const Points& points) {
  for (unsigned axis : {0, 1})
    kernel.image.tile[axis] /= points.count[axis];
}

/// Gives the points that each thread then has.
Points takePoints(KernelForm& kernel, const Points& wanted) {
  bool isDone =
      kernel.image.isTiled() ? jamInTile(*kernel.entry, wanted, kernel.image) : jam(*kernel.entry, wanted);
  simplifyPoints(*kernel.entry);
  return isDone ? wanted : Points{};
}

std::optional<KernelForm> gpuVariant(const InteriorKernel& interior, const KernelForm& general,
                                     Points points) {
  KernelForm kernel = interior.kernel.clone();
  Function& edge = *Importer(*kernel.module).import(*general.entry);
  StripDebugInfo(*kernel.module);
  tidy(edge);
  // A tile's threads meet at barriers, so at the edge too each must take all its points at once.
  if (kernel.image.isTiled() && !jamInTile(edge, points, kernel.image))
    points = {};
  const Points taken = takePoints(kernel, points);
  if (kernel.image.isTiled() && taken.total() != points.total())
    return std::nullopt;
  if (unrollLoadingLoops(*kernel.entry))
    simplifyPoints(*kernel.entry);
  shrinkTile(kernel, taken);
  kernel.cell = {taken.count[0], taken.count[1], 1};
  dispatchToEdge(kernel, edge, taken);
  tidy(*kernel.entry);
  return kernel;
}

/// Nothing reads them, so it cannot matter when an addition arrives.
void markCounters(KernelForm& kernel) {
  for (auto [number, slot] : enumerate(kernel.image.slots))
    kernel.roots[image::kFirstSlotRoot + number].isCounters = slot.written;
  forEachAccess(*kernel.entry, [&](CallInst& call, const Access& access) {
    kernel.roots[access.root].isCounters &=
        access.op == Op::Atomic && access.atomic == AtomicKind::Add && access.size() == 4 && call.use_empty();
  });
}

} // namespace

std::optional<InteriorKernel> specialiseForInterior(const KernelForm& kernel) {
  if (kernel.image.rank > 3 || kernel.image.hasMessageLog() || kernel.image.usesAddresses ||
      kernel.dependsOnLaunchTile() || kernel.entry->getInstructionCount() > kLargestFastKernel)
    return std::nullopt;
  KernelForm interior = kernel.clone();
  Function& entry = *interior.entry;
  image::InteriorRules& rules = interior.image.interior;
  markInvariantLoads(interior);
  tidy(entry);
  // Each step changes what the next one's analysis would find.
  auto step = [&](function_ref<bool(LinearValues&)> change) {
    if (LinearValues values(entry, rules); !change(values))
      return false;
    tidy(entry);
    return true;
  };
  auto repeat = [&](function_ref<bool(LinearValues&)> change) {
    for (unsigned round = 0; round < kMostRounds && step(change);)
      ++round;
  };
  repeat(unrollHaloLoops);
  repeat([&](LinearValues& values) { return decideEdgeTests(entry, values); });
  step([&](LinearValues& values) { return removeGuards(entry, values); });
  // Without their tests and guards, more loops are short. Then points can share the loads of a window.
  repeat([&](LinearValues&) { return unrollShortLoops(entry); });
  step(countIterations);
  if (kernel.image.isTiled())
    repeat([&](LinearValues& values) { return splitStridingLoop(values, kernel.image.tile[0]); });
  step(countTrips);
  if (rules.conditions.empty() || rules.conditions.size() > kMostConditions ||
      image::kFirstCounterVariable + rules.counters.size() > image::kMaxVariables)
    return std::nullopt;
  putSimpleConditionsFirst(rules);
  const Traits traits = findTraits(interior);
  const bool isJammable = canJam(interior);
  return InteriorKernel{std::move(interior), traits, isJammable};
}

KernelForm cpuFastVariant(const InteriorKernel& interior, const CpuLevel& level, unsigned lanes) {
  KernelForm kernel = interior.kernel.clone();
  markCounters(kernel);
  kernel.walk = chooseWalk(interior.traits, kernel.image);
  const Points points =
      takePoints(kernel, interior.canJam ? chooseCpuPoints(interior.traits, kernel, lanes, level) : Points{});
  kernel.cell = {1, 1, 1};
  if (kernel.image.isTiled()) {
    shrinkTile(kernel, points);
  } else {
    kernel.cell = {points.count[0], points.count[1], 1};
    kernel.cell[kernel.walk.laneAxis] *= lanes;
  }
  return kernel;
}

std::vector<KernelForm> gpuFastVariants(const InteriorKernel& interior, const KernelForm& general) {
  std::vector<KernelForm> variants;
  auto add = [&](const Points& points) {
    if (std::optional<KernelForm> variant = gpuVariant(interior, general, points))
      variants.push_back(std::move(*variant));
  };
  const Points points =
      interior.canJam && canJam(general) ? chooseGpuPoints(interior.traits, general.image) : Points{};
  if (points.total() > 1)
    add(points);
  // With a loop, even a domain that has too few points to share out takes long enough to matter.
  auto isSingle = [](const KernelForm& variant) { return variant.cell == std::array{1U, 1U, 1U}; };
  if (interior.traits.loads > 0 && (variants.empty() || interior.traits.hasLoop) &&
      none_of(variants, isSingle))
    add({});
  return variants;
}

} // namespace reamp::compiler
