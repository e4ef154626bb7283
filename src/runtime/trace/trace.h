// The timeline that REAMP_TRACE asks for. While it is off, each hook costs the test of one flag.
#pragma once

#include "runtime/device/device.h"
#include "runtime/trace/trace_file.h"

#include <atomic>

namespace reamp::runtime::trace {

inline std::atomic<bool> isSwitchedOn{false};

inline bool isOn() {
  return __builtin_expect(isSwitchedOn.load(std::memory_order_relaxed), false);
}

/// Opens the file, if one is asked for.
void start();

/// As in "blur.cpp:41", without the folder.
std::string nameOf(const image::KernelImage& kernel);

/// What the program asked for.
enum class Cause { Nothing, Launch, Load, Access, Synchronize, Refresh, Copy, Wait, Release, Exit, Eviction };

/// The word for it in the trace.
const char* wordFor(Cause cause);

/// The time that a thread of the host spends in the runtime, and the reason for what happens meanwhile.
class Call {
public:
  explicit Call(Cause cause, const image::KernelImage* kernel = nullptr) : cause_(cause), kernel_(kernel) {
    if (isOn())
      begin();
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() {
    if (began_ != 0) [[unlikely]]
      end();
  }

  /// This thread's innermost, or one with Cause::Nothing.
  static const Call& current();

  /// Most accesses and releases need nothing of a device, and are left out unless this is called.
  static void noteWork();

  Cause cause() const { return cause_; }
  const image::KernelImage* kernel() const { return kernel_; }

private:
  Call() = default;
  void begin();
  void end() noexcept;

  Cause cause_ = Cause::Nothing;
  bool hasWorked_ = false;
  const image::KernelImage* kernel_ = nullptr;
  int64_t began_ = 0;
  Call* outer_ = nullptr;
};

/// `stream` may be null on a synchronous device.
void runTimed(const DeviceInfo& device, Stream* stream, Label label, const std::function<void()>& command);

/// Runs one command of a device.
void timed(const DeviceInfo& device, Stream* stream, const auto& describe, const auto& command) {
  if (isOn())
    runTimed(device, stream, describe(), command);
  else
    command();
}

/// To be called before a stream is destroyed.
void forget(Stream* stream) noexcept;

} // namespace reamp::runtime::trace
