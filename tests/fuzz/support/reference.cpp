#include "reference.h"

#include <ucontext.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

namespace {

constexpr int kNobody = -1;
constexpr int kSeveral = -2;
constexpr int kFinished = -1;
constexpr int kMaxIterations = 20000;
constexpr size_t kStackSize = 128 << 10;

struct Fiber {
  std::unique_ptr<char[]> stack{new char[kStackSize]};
  ucontext_t context{};
  Thread thread{};
  int site = 0;
  int fence = 0;
  int iterations = 0;
};

/// The running launch. Without tiles, each thread is a tile of its own.
struct Machine {
  void (*call)(const void*, const Thread&) = nullptr;
  const void* kernel = nullptr;
  ucontext_t scheduler{};
  Fiber* fiber = nullptr;
  int tile = 0;
  int thread = 0;
  int tileEpoch = 0;
  int globalEpoch = 0;
  bool wasOutOfRange = false;
  bool hasDividedByZero = false;
} machine;

[[noreturn]] void reject(const char* reason) {
  std::fprintf(stderr, "invalid kernel: %s\n", reason);
  std::exit(3);
}

void note(bool& isNoted, const char* fault) {
  if (!std::exchange(isNoted, true) && std::getenv("REAMP_FUZZ_NOTES") != nullptr) {
    std::fprintf(stderr, "%s\n", fault);
  }
}

/// Who has accessed a word in one way: which tile, and which thread in the last epoch that had any.
struct Visitors {
  int tile = kNobody;
  int epoch = 0;
  int thread = kNobody;

  bool raceWithCurrent(int now) const {
    return tile != kNobody && (tile != machine.tile || (epoch == now && thread != machine.thread));
  }

  void addCurrent(int now) {
    const bool first = tile == kNobody;
    tile = first || tile == machine.tile ? machine.tile : kSeveral;
    thread = first || epoch != now || thread == machine.thread ? machine.thread : kSeveral;
    epoch = now;
  }
};

void runFiber() {
  machine.call(machine.kernel, machine.fiber->thread);
  machine.fiber->site = kFinished;
}

void startFiber(Fiber& fiber) {
  getcontext(&fiber.context);
  fiber.context.uc_stack = {.ss_sp = fiber.stack.get(), .ss_flags = 0, .ss_size = kStackSize};
  fiber.context.uc_link = &machine.scheduler;
  makecontext(&fiber.context, runFiber, 0);
}

void runTile(Fiber* fibers, int count) {
  for (int i = 0; i < count; ++i) {
    startFiber(fibers[i]);
  }
  do {
    for (machine.thread = 0; machine.thread < count; ++machine.thread) {
      machine.fiber = &fibers[machine.thread];
      swapcontext(&machine.scheduler, &machine.fiber->context);
      if (machine.fiber->site != fibers[0].site) {
        reject("the threads of a tile reach different barriers");
      }
    }
    machine.tileEpoch += (fibers[0].fence & kTileFence) != 0 ? 1 : 0;
    machine.globalEpoch += (fibers[0].fence & kGlobalFence) != 0 ? 1 : 0;
  } while (fibers[0].site != kFinished);
}

Thread locate(const Shape& shape, const std::array<int, 4>& tileSize, int tile, int thread) {
  Thread result{};
  for (int d = shape.rank - 1; d >= 0; --d) {
    const int tiles = shape.domain[d] / tileSize[d];
    result.tile[d] = tile % tiles;
    result.local[d] = thread % tileSize[d];
    result.global[d] = result.tile[d] * tileSize[d] + result.local[d];
    tile /= tiles;
    thread /= tileSize[d];
  }
  return result;
}

} // namespace

void noteOutOfRange() {
  note(machine.wasOutOfRange, "out-of-range access");
}

void noteDivisionByZero() {
  note(machine.hasDividedByZero, "division by zero");
}

struct WordHistory {
  std::array<Visitors, static_cast<size_t>(Access::Count)> visitors;
  int setInTile = kNobody;
};

Root::Root(Space space, void* bytes, long size)
    : space_(space), bytes_(static_cast<char*>(bytes)), size_(size),
      history_(space == Space::Private ? nullptr : new WordHistory[size / 4]) {}

Root::~Root() {
  delete[] history_;
}

bool Root::admit(long offset, long size, Access access) {
  if (offset < 0 || offset + size > size_) {
    noteOutOfRange();
    return false;
  }
  const int now = space_ == Space::Tile ? machine.tileEpoch : machine.globalEpoch;
  for (long word = offset / 4; history_ != nullptr && word < (offset + size) / 4; ++word) {
    WordHistory& history = history_[word];
    if (space_ == Space::Tile && history.setInTile != machine.tile) {
      history = {.visitors = {}, .setInTile = machine.tile};
    }
    for (size_t other = 0; other < history.visitors.size(); ++other) {
      const auto earlier = static_cast<Access>(other);
      const bool commutes = access == earlier && access != Access::Write && access != Access::Exchange;
      if (!commutes && history.visitors[other].raceWithCurrent(now)) {
        reject(access == Access::Write || earlier == Access::Write ? "a race"
                                                                   : "atomics whose order matters");
      }
    }
    history.visitors[static_cast<size_t>(access)].addCurrent(now);
  }
  return true;
}

void Root::read(long offset, void* value, long size, Access access) {
  memset(value, 0, size);
  if (space_ == Space::Tile && offset >= 0 && offset + size <= size_) {
    for (long word = offset / 4; word < (offset + size) / 4; ++word) {
      if (history_[word].setInTile != machine.tile) {
        reject("a read of tile memory that was never written");
      }
    }
  }
  if (admit(offset, size, access)) {
    memcpy(value, bytes_ + offset, size);
  }
}

void Root::write(long offset, const void* value, long size, Access access) {
  if (admit(offset, size, access)) {
    memcpy(bytes_ + offset, value, size);
  }
}

void launch(const Shape& shape, void (*call)(const void*, const Thread&), const void* kernel) {
  static std::vector<Fiber> fibers(1024);
  const bool tiled = shape.tile[0] != 0;
  std::array<int, 4> tileSize{};
  int tiles = 1;
  int threads = 1;
  for (int d = 0; d < shape.rank; ++d) {
    tileSize[d] = tiled ? shape.tile[d] : 1;
    tiles *= shape.domain[d] / tileSize[d];
    threads *= tileSize[d];
  }
  machine = {.call = call, .kernel = kernel, .fiber = fibers.data()};
  for (; machine.tile < tiles; ++machine.tile) {
    for (int i = 0; i < threads; ++i) {
      fibers[i].thread = locate(shape, tileSize, machine.tile, i);
      fibers[i].iterations = 0;
    }
    if (tiled) {
      runTile(fibers.data(), threads);
    } else {
      runFiber();
    }
  }
}

void barrier(int site, Fence fence) {
  machine.fiber->site = site;
  machine.fiber->fence = fence;
  swapcontext(&machine.fiber->context, &machine.scheduler);
}

void tick() {
  if (++machine.fiber->iterations > kMaxIterations) {
    reject("too many iterations");
  }
}
