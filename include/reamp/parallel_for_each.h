// Launches: a kernel is called once for each point of a domain.
#pragma once

#include <reamp/accelerator_view.h>
#include <reamp/detail/kernel_entry.h>
#include <reamp/tiled_index.h>

namespace Concurrency {
namespace reamp_detail {

// A mutable lambda, or an operator() that is not const, works on a copy that is the thread's own. Like the
// kernel's way to the device, that copy runs no constructor.
template <class Kernel, class Position, class = void>
struct thread_kernel {
  thread_kernel() restrict(amp) {}

  Kernel& of(const Kernel& shared) restrict(amp) {
    __builtin_memcpy(bytes, static_cast<const void*>(__builtin_addressof(shared)), sizeof(Kernel));
    return *reinterpret_cast<Kernel*>(bytes);
  }

  alignas(Kernel) char bytes[sizeof(Kernel)];
};

template <class Kernel, class Position>
struct thread_kernel<Kernel, Position,
                     decltype(void(std::declval<const Kernel&>().operator()(std::declval<Position&>())))> {
  const Kernel& of(const Kernel& shared) restrict(amp) { return shared; }
};

// These name the kernel's operator, or a lambda that cannot be called would become a function pointer.
//
// A tile of X by Y by Z threads. An axis that the rank does not reach has size 1.
template <int Rank, int X, int Y, int Z>
struct kernel_thread {
  typedef tiled_index<Rank == 3   ? Z
                      : Rank == 2 ? Y
                                  : X,
                      Rank == 3   ? Y
                      : Rank == 2 ? X
                                  : 0,
                      Rank == 3 ? X : 0>
      position;

  template <class Kernel>
  static void run(const Kernel& kernel, const int*) restrict(amp) {
    // In AMP's order, of which a lower rank takes the end.
    const int global[] = {Rank > 2 ? __reamp_global_id(2) : 0, Rank > 1 ? __reamp_global_id(1) : 0,
                          __reamp_global_id(0)};
    const int local[] = {Rank > 2 ? __reamp_local_id(2) : 0, Rank > 1 ? __reamp_local_id(1) : 0,
                         __reamp_local_id(0)};
    const int tile[] = {Rank > 2 ? __reamp_tile_id(2) : 0, Rank > 1 ? __reamp_tile_id(1) : 0,
                        __reamp_tile_id(0)};
    const int origin[] = {tile[0] * Z, tile[1] * Y, tile[2] * X};
    const int skipped = 3 - Rank;
    position where(index<Rank>(global + skipped), index<Rank>(local + skipped), index<Rank>(tile + skipped),
                   index<Rank>(origin + skipped), tile_barrier{});
    static_cast<void>(thread_kernel<Kernel, decltype(where)>().of(kernel).operator()(where));
  }
};

template <int Rank>
struct kernel_thread<Rank, 0, 0, 0> {
  template <class Kernel>
  static void run(const Kernel& kernel, const int* domain) restrict(amp) {
    int point[Rank];
    point[Rank - 1] = __reamp_global_id(0);
    if (Rank > 1)
      point[Rank > 1 ? Rank - 2 : 0] = __reamp_global_id(1);
    if (Rank > 2) {
      // Axis 2 counts through all the earlier dimensions.
      unsigned rest = static_cast<unsigned>(__reamp_global_id(2));
      for (int d = Rank - 3; d > 0; --d) {
        point[d] = static_cast<int>(rest % static_cast<unsigned>(domain[d]));
        rest /= static_cast<unsigned>(domain[d]);
      }
      point[0] = static_cast<int>(rest);
    }
    index<Rank> where(point);
    static_cast<void>(thread_kernel<Kernel, decltype(where)>().of(kernel).operator()(where));
  }
};

// The runtime reads the kernel object in place, so no copy of a view outlives the call.
template <int X, int Y, int Z, int N, class Kernel>
void launch(reamp_queue* queue, extent<N> domain, const Kernel& kernel) {
  static_assert(std::is_class<Kernel>::value, "a kernel must be a lambda or a function object [C3576]");
  check(reamp_launch(queue, compiled_kernel<N, X, Y, Z, Kernel>(), __builtin_addressof(kernel),
                     sizeof(Kernel), &domain[0], N));
}

template <int D0, int D1, int D2, class Kernel>
void launch_tiles(reamp_queue* queue, const tiled_extent<D0, D1, D2>& domain, const Kernel& kernel) {
  constexpr int x = D2 != 0 ? D2 : D1 != 0 ? D1 : D0;
  constexpr int y = D2 != 0 ? D1 : D1 != 0 ? D0 : 1;
  constexpr int z = D2 != 0 ? D0 : 1;
  reamp_detail::launch<x, y, z, tile_rank<D0, D1, D2>::value>(queue, domain, kernel);
}

template <int N>
std::true_type is_extent(const extent<N>*);
std::false_type is_extent(...);

template <class Domain>
struct is_domain : decltype(reamp_detail::is_extent(static_cast<Domain*>(nullptr))){};

// reamp++ refuses each instantiation, and says why.
template <class Domain>
struct illegal_domain {};

} // namespace reamp_detail

template <int N, class Kernel>
void parallel_for_each(const extent<N>& domain, const Kernel& kernel) {
  reamp_detail::launch<0, 0, 0>(nullptr, domain, kernel);
}

template <int N, class Kernel>
void parallel_for_each(const accelerator_view& view, const extent<N>& domain, const Kernel& kernel) {
  reamp_detail::launch<0, 0, 0>(reamp_detail::chosen_queue(view), domain, kernel);
}

// One pair for each rank, so that a call which names the tile's sizes can pass a plain extent.
#define REAMP_DETAIL_TILED_LAUNCH(sizes, ...)                                                                \
  template <__VA_ARGS__, class Kernel>                                                                       \
  void parallel_for_each(const tiled_extent<REAMP_DETAIL_LIST sizes>& domain, const Kernel& kernel) {        \
    reamp_detail::launch_tiles(nullptr, domain, kernel);                                                     \
  }                                                                                                          \
  template <__VA_ARGS__, class Kernel>                                                                       \
  void parallel_for_each(const accelerator_view& view, const tiled_extent<REAMP_DETAIL_LIST sizes>& domain,  \
                         const Kernel& kernel) {                                                             \
    reamp_detail::launch_tiles(reamp_detail::chosen_queue(view), domain, kernel);                            \
  }
#define REAMP_DETAIL_LIST(...) __VA_ARGS__
REAMP_DETAIL_TILED_LAUNCH((D0), int D0)
REAMP_DETAIL_TILED_LAUNCH((D0, D1), int D0, int D1)
REAMP_DETAIL_TILED_LAUNCH((D0, D1, D2), int D0, int D1, int D2)
#undef REAMP_DETAIL_LIST
#undef REAMP_DETAIL_TILED_LAUNCH

template <class Domain, class Kernel, REAMP_DETAIL_REQUIRES(!reamp_detail::is_domain<Domain>::value)>
void parallel_for_each(const Domain&, const Kernel&) {
  reamp_detail::illegal_domain<Domain>();
}

template <class Domain, class Kernel, REAMP_DETAIL_REQUIRES(!reamp_detail::is_domain<Domain>::value)>
void parallel_for_each(const accelerator_view&, const Domain&, const Kernel&) {
  reamp_detail::illegal_domain<Domain>();
}

} // namespace Concurrency
