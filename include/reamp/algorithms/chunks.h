// How an algorithm divides its elements, and where the parts run. A GPU gives each chunk to a tile. A CPU's
// core is fastest when it goes through a chunk alone.
#pragma once

#include <amp.h>

namespace reamp::detail {

using Concurrency::accelerator_view;
using Concurrency::array;
using Concurrency::array_view;
using Concurrency::extent;
using Concurrency::index;
using Concurrency::tile_barrier;
using Concurrency::tiled_index;

struct place {
  accelerator_view view;
  bool is_cpu;
};

inline unsigned lesser(unsigned a, unsigned b) restrict(cpu, amp) {
  return a < b ? a : b;
}

struct chunk {
  int number;
  unsigned first;
  unsigned length;
};

// The division depends on the number of elements alone, and so does the order of a sum.
struct chunks {
  unsigned total;
  unsigned size;

  // At most `most`, each of whole units.
  static chunks of(unsigned total, unsigned unit, unsigned most) {
    return {total, ((total - 1) / unit / most + 1) * unit};
  }

  int count() const { return static_cast<int>((total - 1) / size + 1); }
  int whole() const { return static_cast<int>(total / size); }

  chunk operator[](int number) const restrict(cpu, amp) {
    const unsigned before = static_cast<unsigned>(number) * size;
    return {number, before, lesser(size, total - before)};
  }
};

constexpr int tile_threads = 256;
constexpr int core_lanes = 16;

// So that two rows of a tile's threads stay within tile_static memory.
template <class T>
constexpr bool fits_tiles = sizeof(T) <= 32;

// The neighbours that one thread takes. An odd number keeps the threads in different banks of the tile's
// memory.
template <class T>
constexpr int thread_items = sizeof(T) <= 4    ? 15
                             : sizeof(T) <= 8  ? 7
                             : sizeof(T) <= 16 ? 3
                                               : 1;

template <class T>
constexpr unsigned tile_items = tile_threads * thread_items<T>;

// Small chunks keep all of a GPU busy to the end. But one tile takes a few sooner than more launches would.
template <class T>
chunks chunks_for(const place& where, unsigned total, unsigned most_tiles = 65536) {
  return where.is_cpu    ? chunks::of(total, 16384, 1024)
         : fits_tiles<T> ? chunks::of(total, tile_items<T>, total <= 3 * tile_items<T> ? 1 : most_tiles)
                         : chunks::of(total, 32, 65536);
}

// A pass that goes backwards leaves in the cache what the next one needs first.
enum direction { backwards = -1, forwards = 1 };

// Calls kernel(chunk, thread, barrier) in a GPU's tile for each.
template <class Kernel>
void for_each_chunk_in_tile(const place& where, const chunks& parts, const Kernel& kernel,
                            direction order = forwards) {
  const int first = order == forwards ? 0 : parts.count() - 1;
  const int step = order;
  parallel_for_each(
      where.view, extent<1>(parts.count() * tile_threads).tile<tile_threads>(),
      [=](tiled_index<tile_threads> t) restrict(amp) {
        kernel(parts[first + step * t.tile[0]], static_cast<unsigned>(t.local[0]), t.barrier);
      });
}

// The same in the lanes of a CPU's cores, for `count` chunks like the first.
template <int Lanes, class Kernel>
void launch_on_cores(const place& where, chunk first, int count, const Kernel& kernel) {
  if (count == 0)
    return;
  parallel_for_each(
      where.view, extent<1>(count * Lanes).tile<Lanes>(), [=](tiled_index<Lanes> t) restrict(amp) {
        const chunk own{first.number + t.tile[0], first.first + t.tile[0] * first.length, first.length};
        kernel(own, static_cast<unsigned>(t.local[0]), t.barrier);
      });
}

// The short chunk at the end has a launch of its own. Where all have one length, the compiler can prove their
// loops in range.
template <int Lanes, class Kernel>
void for_each_chunk_on_core(const place& where, const chunks& parts, const Kernel& kernel) {
  launch_on_cores<Lanes>(where, parts[0], parts.whole(), kernel);
  launch_on_cores<Lanes>(where, parts[parts.whole()], parts.count() - parts.whole(), kernel);
}

// Lets a kernel that takes a chunk alone stand for that of a tile of one thread.
template <class Kernel>
auto alone(const Kernel& kernel) {
  return [=](const chunk& part, unsigned, const tile_barrier&) restrict(amp) {
    kernel(part);
  };
}

// Calls kernel(chunk) in one thread for each.
template <bool AlsoOnGpus, class Kernel>
void for_each_chunk(const place& where, const chunks& parts, const Kernel& kernel) {
  if constexpr (AlsoOnGpus)
    if (!where.is_cpu)
      return parallel_for_each(
          where.view,
          extent<1>(parts.count()), [=](index<1> number) restrict(amp) { kernel(parts[number[0]]); });
  for_each_chunk_on_core<1>(where, parts, alone(kernel));
}

// Room for a T that needs no constructor.
template <class T>
struct alignas(T) alignas(unsigned) slot {
  T& operator*() restrict(cpu, amp) { return *reinterpret_cast<T*>(words); }
  const T& operator*() const restrict(cpu, amp) { return *reinterpret_cast<const T*>(words); }

  unsigned words[(sizeof(T) + 3) / 4];
};

// What comes before the first element, if anything does.
template <class T>
struct start {
  start() = default;
  explicit start(const T& given) : exists(1) {
    __builtin_memcpy(value.words, static_cast<const void*>(std::addressof(given)), sizeof(T));
  }

  slot<T> value{};
  int exists = 0;
};

} // namespace reamp::detail
