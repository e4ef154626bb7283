#include "runtime/device/driver_life.h"

#include "runtime/support/error.h"

#include <cstdlib>

namespace reamp::runtime {
namespace {

std::atomic<DriverLife*> newest{nullptr};

} // namespace

struct ExitHandlers {
  static void drain(DriverLife& life) noexcept {
    try {
      if (life.isAlive())
        life.drain_();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): a lost device runs nothing any more.
    }
  }

  // It is registered once for each driver, and handlers run newest first.
  static void endNewest() {
    DriverLife* life = newest;
    while (life && life->hasEnded_)
      life = life->older_;
    if (life) {
      drain(*life);
      life->hasEnded_ = true;
    }
  }

  // A driver that compiles in the background makes static objects after any handler could be registered, and
  // so loses them before it runs. Only a thread's own objects are destroyed earlier still.
  ~ExitHandlers() {
    for (DriverLife* life = newest; life; life = life->older_)
      drain(*life);
  }
};

void DriverLife::check() const {
  if (!isAlive()) [[unlikely]]
    fail(REAMP_DEVICE_REMOVED, path_,
         generation_ == forkGeneration() ? " has shut down, since the program is ending"
                                         : " cannot be used in the child of a fork");
}

Device::Lease DriverLife::connect(Device& own,
                                  const std::function<std::unique_ptr<Device>()>& makeSuccessor) {
  if (!isLost_ || !isAlive())
    return {&own, nullptr};
  std::call_once(succeeded_, [&] { successor_ = makeSuccessor(); });
  return successor_->connect(false);
}

void DriverLife::endAtExit(std::function<void()> drain) {
  drain_ = std::move(drain);
  older_ = newest;
  while (!newest.compare_exchange_weak(older_, this)) {
  }
  if (std::atexit(ExitHandlers::endNewest) != 0)
    throw std::bad_alloc();
  if (os::isFirstToEndAtExit()) [[maybe_unused]]
    static thread_local ExitHandlers onMainThread;
}

} // namespace reamp::runtime
