#include "runtime/devices/cuda/context.h"

#include <algorithm>

namespace reamp::runtime::cuda {
namespace {

// After these the context can do no more work: the driver has shut down; an ECC, NVLink or contained fault;
// a bad address; the watchdog; a destroyed context; an assertion; the kinds of exception in a kernel.
constexpr int kFatalResults[] = {4, 214, 220, 226, 700, 702, 709, 710, 714, 715, 716, 717, 718, 719};

// No code for this GPU; no JIT compiler; PTX too new; the JIT is disabled; too many registers for the block.
constexpr int kUnsupportedResults[] = {209, 221, 222, 223, 701};

} // namespace

Context::Context(const DriverApi& api, int ordinal) : api_(api), path_(concat("cuda:", ordinal)) {
  check(api_.deviceGet(&device_, ordinal), "be opened");
  auto number = [this](Attribute which) { return static_cast<uint32_t>(attribute(which)); };
  gridLimits_ = {{number(Attribute::MaxGridX), number(Attribute::MaxGridY), number(Attribute::MaxGridZ)},
                 number(Attribute::Multiprocessors)};
  maxPitch_ = number(Attribute::MaxPitch);
}

int Context::attribute(Attribute attribute) const {
  int value = 0;
  check(api_.deviceGetAttribute(&value, attribute, device_), "report attribute ",
        static_cast<int>(attribute));
  return value;
}

// The driver and CUDA's runtime number their errors alike.
void Context::throwError(Result result, const std::string& action) const {
  throw Error(statusOf(result), concat(path_, " could not ", action, " (", api_.describe(result), ")"),
              static_cast<int>(result));
}

reamp_status Context::statusOf(Result result) {
  if (result == Result::OutOfMemory)
    return REAMP_OUT_OF_MEMORY;
  if (std::ranges::count(kFatalResults, static_cast<int>(result)) != 0)
    return REAMP_DEVICE_REMOVED;
  return std::ranges::count(kUnsupportedResults, static_cast<int>(result)) != 0 ? REAMP_UNSUPPORTED
                                                                                : REAMP_FAILED;
}

ContextHandle Context::handle() {
  if (generation_ != forkGeneration())
    fail(REAMP_DEVICE_REMOVED, path_, " cannot be used in the child of a fork");
  ContextHandle handle = handle_.load(std::memory_order_acquire);
  if (!handle) {
    // Threads that race here get the same context.
    check(api_.primaryCtxRetain(&handle, device_), "start");
    handle_ = handle;
  }
  return handle;
}

bool Context::reaches(Context& other) {
  std::lock_guard lock(mutex_);
  if (const auto known = reached_.find(&other); known != reached_.end())
    return known->second;
  int isPossible = 0;
  if (api_.deviceCanAccessPeer(&isPossible, device_, other.device_) != Result::Success || isPossible == 0)
    return reached_[&other] = false;
  // It fails beyond eight peers on some systems. The program's own CUDA code may have asked already.
  Scope scope(*this);
  const Result result = api_.ctxEnablePeerAccess(other.handle(), 0);
  return reached_[&other] = result == Result::Success || result == Result::PeerAccessAlreadyEnabled;
}

Context::Scope::Scope(Context& context) : api_(context.api_) {
  ContextHandle own = context.handle();
  ContextHandle current = nullptr;
  context.check(api_.ctxGetCurrent(&current), "be selected");
  if (current == own)
    return;
  context.check(api_.ctxSetCurrent(own), "be selected");
  displaced_ = current;
}

Context::Scope::~Scope() {
  if (displaced_)
    api_.ctxSetCurrent(displaced_);
}

} // namespace reamp::runtime::cuda
