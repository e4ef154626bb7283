#pragma once

#include "runtime/device/driver_life.h"
#include "runtime/device/shader_limits.h"
#include "runtime/devices/d3d11/com.h"
#include "runtime/support/error.h"

#include <condition_variable>
#include <set>

namespace reamp::runtime::d3d11 {

/// As in "DXGI_ERROR_DEVICE_HUNG (0x887A0006)".
std::string describe(HRESULT result);

/// What a GPU offers, whoever made the ID3D11Device.
struct Description {
  DeviceInfo info;
  ShaderLimits limits;
};

/// An ID3D11Device, and the lock of its immediate context. That context puts the commands of all streams in
/// one order, and keeps each resource until the commands that use it have finished.
class Context {
public:
  Context(Com<ID3D11Device> device, const Description& description);

  const Com<ID3D11Device>& device() const { return device_; }
  const std::string& path() const { return description_.info.path; }
  const Description& description() const { return description_; }
  uint32_t writableSlots() const { return writableSlots_; }

  /// Needs the lock.
  ID3D11DeviceContext& commands() const { return *commands_.get(); }

  /// Throws if the device is known to be gone.
  void lock();
  void unlock() { mutex_.unlock(); }

  /// As Device::exclude and Device::readmit. They hold nobody up until the program has the device.
  bool exclude(bool mayWait);
  void readmit();

  /// From now on the program may use the immediate context, and bind resources of its own.
  void noteSharing();
  bool isShared() const { return isShared_; }

  bool owns(ID3D11DeviceChild& object) const;
  void checkOwnership(ID3D11DeviceChild& object, const char* function) const;

  bool isRemoved() const;
  void checkPresence() const;

  /// `action` continues "d3d11:0 could not".
  void check(HRESULT result, const auto&... action) const {
    if (FAILED(result)) [[unlikely]]
      failWith(result, concat(action...));
  }

private:
  [[noreturn]] void failWith(HRESULT result, const std::string& action) const;
  bool admitsThisThread() const {
    return !isShared_ || excluders_.empty() || excluders_.contains(GetCurrentThreadId());
  }

  Com<ID3D11Device> device_;
  Com<ID3D11DeviceContext> commands_;
  const Description& description_;
  uint32_t writableSlots_;
  DriverLife life_;
  std::atomic<bool> isShared_{false};
  mutable std::atomic<HRESULT> removal_{S_OK};

  std::mutex mutex_;
  std::condition_variable readmitted_;
  std::set<DWORD> excluders_;
  unsigned exclusions_ = 0;
};

} // namespace reamp::runtime::d3d11
