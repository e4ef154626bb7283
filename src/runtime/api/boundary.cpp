#include "runtime/api/boundary.h"

#include "os/os.h"
#include "runtime/devices/drivers.h"
#include "runtime/support/per_thread.h"

namespace reamp::runtime {
namespace {

struct LastError {
  std::string text;
};

thread_local const char* lastError = "";
thread_local int32_t lastRemovalReason = 0;

reamp_status record(reamp_status status, const char* message) noexcept {
  try {
    lastError = (perThread<LastError>().text = message).c_str();
  } catch (const std::bad_alloc&) {
    lastError = "out of host memory";
  }
  return status;
}

} // namespace

Registry& registry() {
  static auto* instance = [] {
    trace::start();
    return new Registry(builtInDrivers(), os::mayHaveGpu);
  }();
  return *instance;
}

Queue& defaultQueue() {
  return registry().useDefault().defaultQueue();
}

reamp_status recordFailure() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    lastRemovalReason = error.removalReason();
    return record(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return record(REAMP_OUT_OF_MEMORY, "out of host memory");
  } catch (const std::exception& error) {
    return record(REAMP_FAILED, error.what());
  } catch (...) {
    return record(REAMP_FAILED, "an unknown exception was thrown");
  }
}

} // namespace reamp::runtime

using namespace reamp::runtime;

const char* reamp_last_error() {
  return lastError;
}

int32_t reamp_last_removal_reason() {
  return lastRemovalReason;
}

uint32_t reamp_api_version() {
  return REAMP_API_VERSION;
}

const char* reamp_release() {
  return REAMP_VERSION_TEXT;
}

reamp_status reamp_uninitialize() {
  return guarded([] { registry().reset(); });
}
