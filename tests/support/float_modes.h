#pragma once

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/// Flips some of this thread's floating-point modes from their defaults, while it exists.
class FloatModes {
public:
#ifdef __x86_64__
  static constexpr unsigned kFlush = 1 << 15 | 1 << 6;
  static constexpr unsigned kRoundDown = 1 << 13;
  static constexpr unsigned kTrapInvalidZeroAndOverflow = 1 << 7 | 1 << 9 | 1 << 10;
  static unsigned read() { return _mm_getcsr() & ~_MM_EXCEPT_MASK; }
  static void write(unsigned bits) { _mm_setcsr(bits | (_mm_getcsr() & _MM_EXCEPT_MASK)); }
#else
  static constexpr unsigned kFlush = 1 << 24;
  static constexpr unsigned kRoundDown = 1 << 23;
  static constexpr unsigned kTrapInvalidZeroAndOverflow = 1 << 8 | 1 << 9 | 1 << 10;
  static unsigned read() { return __builtin_arm_rsr64("fpcr"); }
  static void write(unsigned bits) { __builtin_arm_wsr64("fpcr", bits); }
#endif

  explicit FloatModes(unsigned flipped) { write(saved_ ^ flipped); }
  FloatModes(const FloatModes&) = delete;
  FloatModes& operator=(const FloatModes&) = delete;
  ~FloatModes() { write(saved_); }

private:
  unsigned saved_ = read();
};
