#include "runtime/core/exit_rescue.h"

#include "runtime/core/source.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

namespace reamp::runtime {
namespace {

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

void rescue() {
  Watchlist& list = watchlist();
  std::lock_guard lock(list.mutex);
  auto [accelerator, generation] = list.acceleratorsAndGenerations.back();
  list.acceleratorsAndGenerations.pop_back();
  if (generation != forkGeneration())
    return;
  for (Source* source : list.sources) {
    // Another thread may hold the source while it waits for the list.
    std::unique_lock sourceLock(*source, std::try_to_lock);
    try {
      if (sourceLock)
        source->evacuate(*accelerator);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the write-back will say so.
    }
  }
}

} // namespace

void rescueAtExit(Source& source, Accelerator& accelerator) {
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

void cancelRescue(Source& source) noexcept {
  std::lock_guard lock(watchlist().mutex);
  watchlist().sources.erase(&source);
}

} // namespace reamp::runtime
