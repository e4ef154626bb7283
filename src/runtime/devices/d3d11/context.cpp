#include "runtime/devices/d3d11/context.h"

#include "image/dxbc/validator.h"

namespace reamp::runtime::d3d11 {

std::string describe(HRESULT result) {
#define REAMP_NAMED(code)                                                                                    \
  {                                                                                                          \
    code, #code                                                                                              \
  }
  constexpr std::pair<HRESULT, const char*> names[] = {REAMP_NAMED(E_FAIL),
                                                       REAMP_NAMED(E_INVALIDARG),
                                                       REAMP_NAMED(E_NOTIMPL),
                                                       REAMP_NAMED(E_OUTOFMEMORY),
                                                       REAMP_NAMED(DXGI_ERROR_DEVICE_HUNG),
                                                       REAMP_NAMED(DXGI_ERROR_DEVICE_REMOVED),
                                                       REAMP_NAMED(DXGI_ERROR_DEVICE_RESET),
                                                       REAMP_NAMED(DXGI_ERROR_DRIVER_INTERNAL_ERROR),
                                                       REAMP_NAMED(DXGI_ERROR_INVALID_CALL),
                                                       REAMP_NAMED(DXGI_ERROR_UNSUPPORTED)};
#undef REAMP_NAMED
  char number[sizeof "0x12345678"];
  std::snprintf(number, sizeof number, "0x%08lX", static_cast<unsigned long>(result));
  const auto* known = std::ranges::find(names, result, &std::pair<HRESULT, const char*>::first);
  return known == std::end(names) ? number : concat(known->second, " (", number, ")");
}

Context::Context(Com<ID3D11Device> device, const Description& description)
    : device_(std::move(device)), description_(description),
      writableSlots_(device_->GetFeatureLevel() >= D3D_FEATURE_LEVEL_11_1
                         ? image::dxbc::kUnorderedSlots
                         : image::dxbc::kUnorderedSlotsOf110),
      life_(description.info.path) {
  device_->GetImmediateContext(commands_.put());
}

void Context::lock() {
  life_.check();
  if (FAILED(removal_))
    checkPresence();
  std::unique_lock lock(mutex_);
  readmitted_.wait(lock, [&] { return admitsThisThread(); });
  lock.release();
}

bool Context::exclude(bool mayWait) {
  std::unique_lock lock(mutex_);
  if (!mayWait && !admitsThisThread())
    return false;
  readmitted_.wait(lock, [&] { return admitsThisThread(); });
  excluders_.insert(GetCurrentThreadId());
  ++exclusions_;
  return true;
}

void Context::readmit() {
  std::lock_guard lock(mutex_);
  if (--exclusions_ == 0)
    excluders_.clear();
  readmitted_.notify_all();
}

void Context::noteSharing() {
  std::lock_guard lock(mutex_);
  isShared_ = true;
}

bool Context::owns(ID3D11DeviceChild& object) const {
  Com<ID3D11Device> owner;
  object.GetDevice(owner.put());
  return identityOf(owner.get()) == identityOf(device_.get());
}

void Context::checkOwnership(ID3D11DeviceChild& object, const char* function) const {
  if (!owns(object))
    fail(REAMP_INVALID_ARGUMENT, function,
         ": the object belongs to another ID3D11Device than the accelerator_view");
}

bool Context::isRemoved() const {
  life_.check();
  if (SUCCEEDED(removal_))
    if (const HRESULT reason = device_->GetDeviceRemovedReason(); FAILED(reason))
      removal_ = reason;
  return FAILED(removal_);
}

void Context::checkPresence() const {
  if (isRemoved())
    throw Error::removal(concat(path(), " was removed, with its data: ", describe(removal_),
                                removal_ == DXGI_ERROR_DEVICE_HUNG
                                    ? "; Windows ends a kernel that runs for two seconds, unless the "
                                      "accelerator_view has no timeout"
                                    : ""),
                         removal_);
}

void Context::failWith(HRESULT result, const std::string& action) const {
  checkPresence();
  fail(result == E_OUTOFMEMORY ? REAMP_OUT_OF_MEMORY : REAMP_FAILED, path(), " could not ", action, ": ",
       describe(result));
}

} // namespace reamp::runtime::d3d11
