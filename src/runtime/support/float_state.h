// A thread's floating-point modes and flags. A GPU has its own, but a CPU's kernels, and every driver, would
// otherwise round as the program last chose, and end it with the traps that it has unmasked.
#pragma once

#include <cstdint>

namespace reamp::runtime {

struct FloatState {
#ifdef __x86_64__
  static constexpr uint64_t kFlags = 0x3f;
  static constexpr uint64_t kFlushing = 1 << 15 | 1 << 6;
  static constexpr uint64_t kNearestWithoutTraps = 0x1f80;

  static FloatState current() { return {__builtin_ia32_stmxcsr()}; }
  void write() const { __builtin_ia32_ldmxcsr(static_cast<unsigned>(bits)); }
#else
  static constexpr uint64_t kFlags = ~uint64_t{0} << 32;
  static constexpr uint64_t kFlushing = 1 << 24;
  static constexpr uint64_t kNearestWithoutTraps = 0;

  static FloatState current() { return {__builtin_arm_rsr64("fpcr") | __builtin_arm_rsr64("fpsr") << 32}; }
  void write() const {
    __builtin_arm_wsr64("fpcr", bits & ~kFlags);
    __builtin_arm_wsr64("fpsr", bits >> 32);
  }
#endif

  /// Flushing stays the program's choice, since denormals make some processors very slow.
  FloatState forKernels() const { return {(bits & (kFlags | kFlushing)) | kNearestWithoutTraps}; }
  FloatState withoutFlags() const { return {bits & ~kFlags}; }
  bool operator==(const FloatState&) const = default;

  uint64_t bits = 0;
};

/// While one exists, this thread rounds to the nearest and does not trap. The flags that it raises meanwhile
/// are forgotten, since idle lanes raise them too.
class KernelArithmetic {
public:
  KernelArithmetic() {
    if (programs_.forKernels() != programs_) [[unlikely]]
      programs_.forKernels().write();
  }
  KernelArithmetic(const KernelArithmetic&) = delete;
  ~KernelArithmetic() {
    if (FloatState::current() != programs_) [[unlikely]]
      programs_.write();
  }

private:
  FloatState programs_ = FloatState::current();
};

} // namespace reamp::runtime
