// The functions that generated kernels call, in C++ AMP.
#pragma once

#include <amp.h>
#include <amp_math.h>

using namespace concurrency;

template <class T>
T lesser(T a, T b) restrict(amp) {
  return b < a ? b : a;
}

template <class T>
T greater(T a, T b) restrict(amp) {
  return a < b ? b : a;
}

template <class Coordinates>
Coordinates four(int a, int b, int c, int d) restrict(cpu, amp) {
  const int values[4] = {a, b, c, d};
  return Coordinates(values);
}

inline float floatFromBits(unsigned bits) restrict(amp) {
  union {
    unsigned bits;
    float value;
  } pun;
  pun.bits = bits;
  return pun.value;
}

template <class T>
void addByCompareExchange(T* target, T value) restrict(amp) {
  T seen = 0;
  while (!atomic_compare_exchange(target, &seen, seen + value)) {
  }
}

template <class T>
T compareExchange(T* target, T expected, T value) restrict(amp) {
  return atomic_compare_exchange(target, &expected, value) ? ~expected : expected;
}
