#include "runtime/core/cached_copies.h"

#include "runtime/core/source.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

namespace reamp::runtime {
namespace {

/// So that the search for the oldest is made seldom.
constexpr size_t kLeastShareEvicted = 8;

struct Watchlist {
  ForkSafeMutex& mutex = ForkSafeMutex::create();
  std::unordered_set<Source*> sources;
  /// One for each handler that has been registered and has not yet run.
  std::vector<std::pair<Accelerator*, uint32_t>> acceleratorsAndGenerations;
};

Watchlist& watchlist() {
  static auto* instance = new Watchlist;
  return *instance;
}

/// A source's holder may be waiting for the list, or be this thread.
std::unique_lock<Source> holdIfFree(Source& source) {
  return source.isHeldByThisThread() ? std::unique_lock<Source>()
                                     : std::unique_lock(source, std::try_to_lock);
}

void rescue() {
  Watchlist& list = watchlist();
  std::lock_guard lock(list.mutex);
  auto [accelerator, generation] = list.acceleratorsAndGenerations.back();
  list.acceleratorsAndGenerations.pop_back();
  if (generation != forkGeneration())
    return;
  const trace::Call call(trace::Cause::Exit);
  for (Source* source : list.sources) {
    try {
      if (const auto held = holdIfFree(*source); held && source->programMemory() && source->isWritable())
        source->evacuate(*accelerator);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the write-back will say so.
    }
  }
}

} // namespace

void noteCachedCopy(Source& source, Accelerator& accelerator) {
  Watchlist& list = watchlist();
  std::lock_guard lock(list.mutex);
  std::pair entry(&accelerator, forkGeneration());
  if (std::ranges::count(list.acceleratorsAndGenerations, entry) == 0) {
    list.acceleratorsAndGenerations.push_back(entry);
    if (std::atexit(rescue) != 0)
      list.acceleratorsAndGenerations.pop_back();
  }
  list.sources.insert(&source);
}

void forgetCachedCopies(Source& source) noexcept {
  std::lock_guard lock(watchlist().mutex);
  watchlist().sources.erase(&source);
}

bool evictCachedCopies(Accelerator& accelerator, uint64_t bytes) {
  // Where the device's memory is the host's, or too small in any case, moving data out is no use.
  if (const DeviceInfo& info = accelerator.info();
      info.isSynchronous || (info.dedicatedMemory != 0 && bytes > info.dedicatedMemory))
    return false;
  Watchlist& list = watchlist();
  std::lock_guard lock(list.mutex);
  std::vector<std::pair<uint64_t, Source*>> byAge;
  for (Source* source : list.sources)
    if (const auto held = holdIfFree(*source))
      if (const Replica* replica = source->findReplica(&accelerator);
          replica && source->home() != &accelerator)
        byAge.emplace_back(replica->lastUse, source);
  std::ranges::sort(byAge);

  const trace::Call call(trace::Cause::Eviction);
  uint64_t freed = 0;
  for (size_t i = 0; i < byAge.size() && (freed <= bytes || i < byAge.size() / kLeastShareEvicted); ++i)
    if (Source& source = *byAge[i].second; const auto held = holdIfFree(source))
      freed += source.evict(accelerator);
  const bool hadIdleMemory = accelerator.memory().trim();
  return freed != 0 || hadIdleMemory;
}

} // namespace reamp::runtime
