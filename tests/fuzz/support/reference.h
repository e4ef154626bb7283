// The meaning of a generated kernel, in plain C++ that shares nothing with Reamp. Build it with -fwrapv.
//
// It also judges the kernel. A race, a read of unset tile memory, a barrier that only some threads reach
// or a runaway loop ends the process, so neither the generator nor the shrinker can pass off such a
// kernel as a finding.
#pragma once

#include <string.h>

enum class Space { Private, Tile, Buffer };
enum Fence { kTileFence = 1, kGlobalFence = 2, kAllFences = 3 };

/// Accesses of one kind commute, except for writes and for atomics whose result is used.
enum class Access { Read, Write, Add, And, Or, Xor, Min, Max, Exchange, Count };

/// For the faults that have a defined result. They are printed if REAMP_FUZZ_NOTES is set.
void noteOutOfRange();
void noteDivisionByZero();

struct WordHistory;

/// A variable or a data source. Reads outside it give 0, and writes outside it are dropped.
class Root {
public:
  Root(Space space, void* bytes, long size);
  Root(const Root&) = delete;
  Root& operator=(const Root&) = delete;
  ~Root();

  void read(long offset, void* value, long size, Access access);
  void write(long offset, const void* value, long size, Access access);

private:
  bool admit(long offset, long size, Access access);

  Space space_;
  char* bytes_;
  long size_;
  WordHistory* history_;
};

template <class T>
struct Pointer {
  Root* root;
  long offset;
  bool hasLeftView = false;

  T load(Access access = Access::Read) const {
    if (hasLeftView) {
      noteOutOfRange();
    }
    T value;
    root->read(offset, &value, sizeof value, access);
    return value;
  }
  void store(T value, Access access = Access::Write) const {
    if (hasLeftView) {
      noteOutOfRange();
    }
    root->write(offset, &value, sizeof value, access);
  }
  Pointer at(long index) const { return {root, offset + index * static_cast<long>(sizeof(T))}; }
  template <class U>
  Pointer<U> as(long skipped = 0) const {
    return {root, offset + skipped, hasLeftView};
  }
  bool operator==(const Pointer& other) const { return root == other.root && offset == other.offset; }
};

/// A root together with the pointer to its start.
template <class T>
struct Storage : Pointer<T> {
  Storage(Space space, void* bytes, long size) : Pointer<T>{&whole, 0}, whole(space, bytes, size) {}
  Root whole;
};

/// An element's number is computed in 32 bits, so it wraps.
template <class T>
struct View {
  Root* root;
  unsigned first;
  unsigned pitch[4];
  unsigned extent[4]; ///< 1 beyond the rank.

  Pointer<T> at(unsigned a, unsigned b = 0, unsigned c = 0, unsigned d = 0) const {
    Pointer<T> element =
        Pointer<T>{root, 0}.at(first + a * pitch[0] + b * pitch[1] + c * pitch[2] + d * pitch[3]);
    element.hasLeftView = a >= extent[0] || b >= extent[1] || c >= extent[2] || d >= extent[3];
    return element;
  }
  View withoutFirstColumn(int rank) const {
    View rest = *this;
    ++rest.first;
    --rest.extent[rank - 1];
    return rest;
  }
};

struct Shape {
  int rank;
  int domain[4];
  int tile[4]; ///< All 0 without tiles.
};

struct Thread {
  int global[4];
  int local[4];
  int tile[4];
};

void launch(const Shape& shape, void (*call)(const void*, const Thread&), const void* kernel);
void barrier(int site, Fence fence);
/// Counts one iteration of a loop.
void tick();

template <class Kernel>
void launch(const Shape& shape, const Kernel& kernel) {
  launch(
      shape, [](const void* self, const Thread& thread) { (*static_cast<const Kernel*>(self))(thread); },
      &kernel);
}

template <class T>
T lesser(T a, T b) {
  return a < b ? a : b;
}

template <class T>
T greater(T a, T b) {
  return a > b ? a : b;
}

template <class T>
constexpr bool kIsSigned = T(-1) < T(0);

template <class T>
T quotient(T a, T b) {
  if (b == 0) {
    noteDivisionByZero();
    return T(-1);
  }
  return kIsSigned<T> && b == T(-1) ? T(0) - a : a / b;
}

template <class T>
T modulo(T a, T b) {
  if (b == 0) {
    noteDivisionByZero();
    return T(-1);
  }
  return kIsSigned<T> && b == T(-1) ? T(0) : a % b;
}

template <class T>
T shiftLeft(T a, unsigned count) {
  return static_cast<T>(static_cast<unsigned long>(a) << (count % (8 * sizeof(T))));
}

template <class T>
T shiftRight(T a, unsigned count) {
  return a >> (count % (8 * sizeof(T)));
}

template <class T>
T saturate(long double value) {
  const T lowest = kIsSigned<T> ? shiftLeft(T(1), 8 * sizeof(T) - 1) : T(0);
  const T highest = ~lowest;
  if (__builtin_isnan(value)) {
    return 0;
  }
  if (value <= lowest) {
    return lowest;
  }
  return value >= highest ? highest : static_cast<T>(value);
}

inline float floatFromBits(unsigned bits) {
  float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T>
T atomicUpdate(Pointer<T> target, Access operation, T value, bool resultUsed) {
  const Access access = resultUsed ? Access::Exchange : operation;
  const T old = target.load(access);
  const T results[] = {old,         value,       old + value,        old & value,
                       old | value, old ^ value, lesser(old, value), greater(old, value)};
  target.store(results[static_cast<int>(operation)], access);
  return old;
}

template <class T>
T compareExchange(Pointer<T> target, T expected, T value) {
  const T old = target.load(Access::Exchange);
  target.store(old == expected ? value : old, Access::Exchange);
  return old == expected ? ~old : old;
}
