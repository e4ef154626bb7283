#include "runtime/core/registry.h"

#include "runtime/support/environment.h"
#include "runtime/support/error.h"

#include <algorithm>

namespace reamp::runtime {
namespace {

constexpr const char* kDefaultVariable = "CPPAMP_DEFAULT_ACCELERATOR";
constexpr const char* kAsGpuVariable = "REAMP_AS_GPU";

bool isCalled(const DeviceInfo& info, const std::string& path) {
  return !path.empty() && (path == info.path || path == info.ampPath);
}

void appendOnce(std::vector<Accelerator*>& list, Accelerator* accelerator) {
  if (std::ranges::count(list, accelerator) == 0)
    list.push_back(accelerator);
}

} // namespace

Registry::Registry(std::vector<Driver> drivers, std::function<bool()> hasGpu)
    : hasGpu_(std::move(hasGpu)), asGpu_(environmentList(kAsGpuVariable, ',')) {
  for (Driver& driver : drivers)
    entries_.emplace_back().driver = std::move(driver);
}

std::list<Registry::Entry>::iterator Registry::entryOf(const std::string& driver) {
  return std::ranges::find(entries_, driver, [](const Entry& entry) { return entry.driver.name; });
}

void Registry::prefer(const std::string& driver) {
  std::lock_guard lock(mutex_);
  entries_.splice(entries_.begin(), entries_, entryOf(driver));
  hasPreference_ = true;
}

std::vector<Accelerator*> Registry::devicesOf(const std::string& driver) {
  std::lock_guard lock(mutex_);
  return openOrFail(*entryOf(driver));
}

const std::vector<Accelerator*>& Registry::open(Entry& entry) {
  if (std::exchange(entry.isOpen, true))
    return entry.accelerators;
  try {
    for (std::unique_ptr<Device>& device : entry.driver.open()) {
      bool posesAsGpu = std::ranges::any_of(asGpu_, std::bind_front(isCalled, std::cref(device->info())));
      entry.accelerators.push_back(new Accelerator(std::move(device), posesAsGpu));
    }
  } catch (const Error& error) {
    entry.status = error.status();
    entry.problem = error.what();
  }
  return entry.accelerators;
}

// A CPU driver fails only through a bad setting, and no other device may quietly stand in for it.
const std::vector<Accelerator*>& Registry::openOrFail(Entry& entry) {
  if (open(entry).empty())
    fail(entry.status, "the ", entry.driver.name, " device is not usable: ", entry.problem);
  return entry.accelerators;
}

std::vector<Accelerator*> Registry::everything() {
  std::vector<Accelerator*> all;
  for (Entry& entry : entries_)
    std::ranges::copy(open(entry), std::back_inserter(all));
  all.push_back(&Accelerator::host());
  return all;
}

std::vector<Accelerator*> Registry::realGpus(Search search) {
  std::vector<Accelerator*> gpus;
  if (!hasGpu_())
    return gpus;
  std::vector<const DeviceInfo*> found;
  for (Entry& entry : entries_) {
    const Driver& driver = entry.driver;
    bool isEnough = search == Search::UntilDiscrete && !std::ranges::all_of(found, &DeviceInfo::isIntegrated);
    if (!driver.isForGpus || (driver.mayAddGpu && (isEnough || !driver.mayAddGpu(found))))
      continue;
    for (Accelerator* candidate : open(entry)) {
      const DeviceInfo& info = candidate->info();
      if (!info.isEmulated && (info.hardwareId.empty() ||
                               std::ranges::count(found, info.hardwareId, &DeviceInfo::hardwareId) == 0)) {
        gpus.push_back(candidate);
        found.push_back(&info);
      }
    }
  }
  return gpus;
}

Accelerator& Registry::lookUp(const std::string& path, const char* origin) {
  if (isCalled(Accelerator::host().info(), path))
    return Accelerator::host();
  std::string reason;
  for (Entry& entry : entries_) {
    const Driver& driver = entry.driver;
    bool isNamed = path == driver.name || path == driver.alias || path.starts_with(driver.name + ":");
    if (!isNamed || path.empty())
      continue;
    for (Accelerator* accelerator : driver.isForGpus ? open(entry) : openOrFail(entry))
      if (isCalled(accelerator->info(), path))
        return *accelerator;
    if (!entry.problem.empty())
      reason = concat(" (", entry.problem, ")");
  }

  std::vector<std::string> known;
  for (Accelerator* accelerator : everything()) {
    const DeviceInfo& info = accelerator->info();
    known.push_back(info.ampPath.empty() ? info.path : concat(info.path, " (", info.ampPath, ")"));
  }
  fail(REAMP_INVALID_ARGUMENT, origin, " is '", path, "', but there is no such device", reason,
       "; the devices are ", listed(known));
}

std::vector<Accelerator*> Registry::posingGpus() {
  std::vector<Accelerator*> gpus;
  for (const std::string& path : asGpu_) {
    Accelerator& accelerator = lookUp(path, kAsGpuVariable);
    if (!accelerator.runsKernels())
      fail(REAMP_INVALID_ARGUMENT, kAsGpuVariable, " is '", path, "', which runs no kernels");
    appendOnce(gpus, &accelerator);
  }
  return gpus;
}

Accelerator& Registry::currentDefault() {
  if (Accelerator* fixed = fixedDefault_)
    return *fixed;
  if (!asGpu_.empty())
    return *posingGpus().front();
  if (std::string path = environmentText(kDefaultVariable).value_or("default"); path != "default")
    return lookUp(path, kDefaultVariable);
  if (std::vector<Accelerator*> gpus = realGpus(Search::UntilDiscrete); !gpus.empty())
    return **std::ranges::max_element(gpus, {}, [](Accelerator* gpu) {
      return std::tuple(!gpu->info().isIntegrated, gpu->info().dedicatedMemory, !gpu->info().hasDisplay);
    });
  if (hasPreference_ && !open(entries_.front()).empty())
    return *entries_.front().accelerators.front();
  auto firstForCpus =
      std::ranges::find_if(entries_, [](const Entry& entry) { return !entry.driver.isForGpus; });
  return *openOrFail(*firstForCpus).front();
}

std::vector<Accelerator*> Registry::list(reamp_listing listing) {
  std::lock_guard lock(mutex_);
  if (listing == REAMP_LIST_EVERYTHING)
    return everything();
  std::vector<Accelerator*> all = asGpu_.empty() ? realGpus(Search::Everywhere) : posingGpus();
  for (Entry& entry : entries_)
    if (!entry.driver.isForGpus)
      for (Accelerator* emulator : openOrFail(entry))
        appendOnce(all, emulator);
  all.push_back(&Accelerator::host());
  return all;
}

std::vector<reamp_driver_problem> Registry::problems() {
  std::lock_guard lock(mutex_);
  std::vector<reamp_driver_problem> problems;
  for (Entry& entry : entries_) {
    if (open(entry).empty())
      problems.push_back({entry.driver.name.c_str(), entry.problem.c_str()});
    if (!std::exchange(entry.knowsOmissions, true) && entry.driver.omissions)
      entry.omissions = entry.driver.omissions();
    for (const std::string& omission : entry.omissions)
      if (omission != entry.problem)
        problems.push_back({entry.driver.name.c_str(), omission.c_str()});
  }
  return problems;
}

Accelerator& Registry::find(const std::string& path) {
  std::lock_guard lock(mutex_);
  return path == "default" ? currentDefault() : lookUp(path, "the device path");
}

bool Registry::setDefault(const std::string& path) {
  Accelerator& accelerator = find(path);
  Accelerator* unset = nullptr;
  return fixedDefault_.compare_exchange_strong(unset, &accelerator);
}

Accelerator& Registry::fixDefault() {
  setDefault("default");
  return *fixedDefault_;
}

void Registry::reset() {
  std::vector<Accelerator*> opened = {&Accelerator::host()};
  {
    std::lock_guard lock(mutex_);
    for (const Entry& entry : entries_)
      std::ranges::copy(entry.accelerators, std::back_inserter(opened));
    fixedDefault_ = nullptr;
  }
  std::ranges::for_each(opened, &Accelerator::reset);
}

} // namespace reamp::runtime
