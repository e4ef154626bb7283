// Turns the containers that a program passes into lines: dense views of rank 1, in row-major order.
#pragma once

#include <reamp/algorithms/chunks.h>

namespace reamp::detail {

namespace amp_detail = Concurrency::reamp_detail;

template <class T, int N>
array_view<T, N> view_of(const array_view<T, N>& view) {
  return view;
}

template <class T, int N>
array_view<T, N> view_of(array<T, N>& whole) {
  return whole;
}

template <class T, int N>
array_view<const T, N> view_of(const array<T, N>& whole) {
  return whole;
}

template <class Container>
using view_type = decltype(detail::view_of(std::declval<Container&>()));

template <class Container>
using element_of = std::remove_const_t<typename view_type<Container>::value_type>;

template <class Container>
using input_type = array_view<const element_of<Container>, view_type<Container>::rank>;

template <class Container>
input_type<Container> input_of(Container& container) {
  return detail::view_of(container);
}

template <class Container>
auto output_of(Container& container) {
  static_assert(!std::is_const_v<typename view_type<Container>::value_type>,
                "this algorithm writes to the container, whose elements are const");
  return detail::view_of(container);
}

template <class View>
const auto& window_of(const View& view) {
  return amp_detail::internals::window_of(view);
}

// Unless the program has chosen, it is where the first array lives, or else the default device.
template <class... Views>
place place_for(const accelerator_view& chosen, const Views&... views) {
  reamp_queue* queue = amp_detail::chosen_queue(chosen);
  for (reamp_queue* home : {reamp_source_queue(detail::window_of(views).head.source)...})
    if (!queue && home && reamp_device_get_info(reamp_queue_device(home))->runs_kernels)
      queue = home;
  const accelerator_view view = queue ? amp_detail::share_queue(queue) : chosen;
  const reamp_device_info& device =
      *reamp_device_get_info(reamp_queue_device(amp_detail::internals::queue_of(view)));
  // It may be posing as a GPU.
  return {view, device.is_emulated || device.path == std::string("simd")};
}

template <class A, class B>
void require_same_extent(const char* algorithm, const A& a, const B& b) {
  static_assert(A::rank == B::rank, "the containers of this algorithm must have the same rank");
  if (a.extent != b.extent)
    amp_detail::refuse(std::string("reamp::") + algorithm + ": the extents " +
                       amp_detail::describe(detail::window_of(a).shape, A::rank) + " and " +
                       amp_detail::describe(detail::window_of(b).shape, B::rank) + " differ");
}

// From the first element's first byte to the last one's end, in the source.
template <class T, int N>
std::pair<std::uint64_t, std::uint64_t> bytes_of(const array_view<T, N>& view) {
  const auto& window = detail::window_of(view);
  const std::uint64_t last = window.position(index<N>(window.shape) - 1);
  return {window.head.origin.offset + std::uint64_t{window.head.first} * sizeof(T),
          window.head.origin.offset + (last + 1) * sizeof(T)};
}

template <class A, class B>
bool may_overlap(const A& a, const B& b) {
  return detail::window_of(a).head.source == detail::window_of(b).head.source &&
         detail::bytes_of(a).first < detail::bytes_of(b).second &&
         detail::bytes_of(b).first < detail::bytes_of(a).second;
}

template <class T, int N>
array_view<const T, N> snapshot_of(const array_view<const T, N>& view) {
  const array_view<T, N> snapshot(view.extent);
  Concurrency::copy(view, snapshot);
  return snapshot;
}

// For an algorithm that may write an element's result in its place, but in no other's.
template <class T, class U, int N>
array_view<const T, N> safe_from(const array_view<U, N>& out, const array_view<const T, N>& in) {
  const int* shape = detail::window_of(in).shape;
  const bool is_in_place = sizeof(T) == sizeof(U) && detail::bytes_of(in) == detail::bytes_of(out) &&
                           std::equal(shape, shape + 2 * N - 1, detail::window_of(out).shape);
  return detail::may_overlap(in, out) && !is_in_place ? detail::snapshot_of(in) : in;
}

template <class T, int N>
bool is_dense(const array_view<T, N>& view) {
  const auto [begin, end] = detail::bytes_of(view);
  return end - begin == std::uint64_t{view.extent.size()} * sizeof(T);
}

template <class T, int N>
array_view<T> flattened(const array_view<T, N>& dense) {
  const extent<1> length(amp_detail::to_dimension("an algorithm of reamp", dense.extent.size()));
  return amp_detail::adopt_window<T>(detail::window_of(dense).reshape(length));
}

template <class T, int N>
array_view<const T> line_of(const array_view<const T, N>& view) {
  return detail::flattened(detail::is_dense(view) ? view : detail::snapshot_of(view));
}

enum class old_values { needed, overwritten };

// A section with gaps is worked on in a dense copy, which `deliver` puts back.
template <class T, int N>
class written_line {
public:
  written_line(const array_view<T, N>& view, old_values old)
      : view_(view), dense_(is_dense(view) ? view : array_view<T, N>(view.extent)), line_(flattened(dense_)) {
    if (old == old_values::overwritten)
      dense_.discard_data();
    else if (!is_dense(view))
      Concurrency::copy(view, dense_);
  }

  const array_view<T>& line() const { return line_; }

  void deliver() const {
    if (!is_dense(view_))
      Concurrency::copy(dense_, view_);
  }

private:
  array_view<T, N> view_;
  array_view<T, N> dense_;
  array_view<T> line_;
};

} // namespace reamp::detail
