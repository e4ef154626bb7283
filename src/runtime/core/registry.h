#pragma once

#include "runtime/core/accelerator.h"

namespace reamp::runtime {

/// The devices of a process, and the choice of its default. A driver is opened only when an answer needs it.
class Registry {
public:
  /// `drivers` stand best first. `hasGpu` says whether looking for a GPU is worth opening drivers.
  Registry(std::vector<Driver> drivers, std::function<bool()> hasGpu);

  std::vector<Accelerator*> list(reamp_listing listing);
  std::vector<reamp_driver_problem> problems();

  /// Puts a GPU driver first, and lets its emulator be the default where there is no GPU.
  void prefer(const std::string& driver);
  /// Throws if it has none.
  std::vector<Accelerator*> devicesOf(const std::string& driver);

  Accelerator& find(const std::string& path);
  bool setDefault(const std::string& path);

  /// The default device, which can then no longer be set.
  Accelerator& useDefault() {
    Accelerator* fixed = fixedDefault_.load(std::memory_order_acquire);
    return fixed ? *fixed : fixDefault();
  }

  /// amp_uninitialize.
  void reset();

private:
  struct Entry {
    Driver driver;
    bool isOpen = false;
    std::vector<Accelerator*> accelerators;
    reamp_status status = REAMP_OK;
    std::string problem;
    bool knowsOmissions = false;
    std::vector<std::string> omissions;
  };

  enum class Search { Everywhere, UntilDiscrete };

  Accelerator& fixDefault();

  // These need the lock.
  std::list<Entry>::iterator entryOf(const std::string& driver);
  const std::vector<Accelerator*>& open(Entry& entry);
  const std::vector<Accelerator*>& openOrFail(Entry& entry);
  std::vector<Accelerator*> everything();
  std::vector<Accelerator*> realGpus(Search search);
  Accelerator& lookUp(const std::string& path, const char* origin);
  std::vector<Accelerator*> posingGpus();
  Accelerator& currentDefault();

  ForkSafeMutex& mutex_ = ForkSafeMutex::create();
  std::list<Entry> entries_;
  bool hasPreference_ = false;
  std::function<bool()> hasGpu_;
  std::vector<std::string> asGpu_;
  std::atomic<Accelerator*> fixedDefault_{nullptr};
};

} // namespace reamp::runtime
