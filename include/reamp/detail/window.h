// The addressing that array and array_view share: which elements of a source they see, on the host and
// in a kernel. The bytes are those that reamp/abi.h describes.
#pragma once

#include <reamp/detail/intrinsics.h>
#include <reamp/detail/shape_checks.h>
#include <reamp/detail/status.h>
#include <reamp/extent.h>

namespace Concurrency {
namespace reamp_detail {

// A window is plain data, and its owner counts the reference to the source. A function that returns a
// window has added a reference for it, and checks its arguments only on the host.
template <int N>
struct window {
  // The runtime stamps a const view too.
  mutable reamp_view head;
  // The N extents, and then the pitch of each dimension but the last.
  int shape[N >= 1 ? 2 * N - 1 : 1];

  extent<N> get_extent() const restrict(cpu, amp) { return extent<N>(shape); }

  unsigned pitch(int dimension) const restrict(cpu, amp) {
    return dimension < N - 1 ? static_cast<unsigned>(shape[N + dimension]) : 1;
  }

  unsigned position(const index<N>& point) const restrict(cpu, amp) {
    unsigned sum = head.first;
    for (int d = 0; d < N; ++d)
      sum += static_cast<unsigned>(point[d]) * pitch(d);
    return sum;
  }

  reamp_view_ref reference(std::size_t element_size) const {
    const reamp_view_ref result = {&head, N, static_cast<std::uint32_t>(element_size)};
    return result;
  }

  void set_dense_shape(const extent<N>& sizes) restrict(cpu, amp) {
    unsigned elements = 1;
    for (int d = N - 1; d > 0; --d) {
      elements *= static_cast<unsigned>(sizes[d]);
      shape[N + d - 1] = static_cast<int>(elements);
    }
    for (int d = 0; d < N; ++d)
      shape[d] = sizes[d];
  }

  // The whole of a source that is yet to be made.
  static window dense(const extent<N>& sizes) {
    window result;
    result.head = reamp_view();
    result.set_dense_shape(sizes);
    return result;
  }

  template <class T>
  static window over(const extent<N>& sizes, T* data) restrict(cpu) {
    window result = dense(sizes);
    const std::uint64_t bytes = container_bytes("array_view", result.shape, N, sizeof(T));
    check(reamp_source_create_over_host(data, bytes, !std::is_const<T>::value, &result.head.source));
    return result;
  }

  template <class T>
  static window over(const extent<N>& sizes, T* data) restrict(amp) {
    window result;
    result.head.origin.pointer = const_cast<char*>(reinterpret_cast<const char*>(data));
    result.head.first = 0;
    result.set_dense_shape(sizes);
    return result;
  }

  // Where position 0 lies. On the host, that must have been made accessible first.
  char* origin() const restrict(cpu) { return reamp_view_host_origin(&head); }
  char* origin() const restrict(amp) { return head.origin.pointer; }

  // A writable element counts as written, since the caller gets a T&.
  template <class T>
  REAMP_DETAIL_INLINE T& element(const index<N>& point, bool of_array) const restrict(cpu) {
    const int writes = !std::is_const<T>::value;
    if (!reamp_view_is_on_host(&head, writes)) {
      // The runtime gets a copy, because a window whose address escapes must live in memory.
      window copy;
      copy.assign(*this);
      check((of_array ? reamp_array_access_host : reamp_view_access_host)(copy.reference(sizeof(T)), writes));
      __atomic_store_n(&head.host_stamp, copy.head.host_stamp, __ATOMIC_RELEASE);
    }
    return reinterpret_cast<T*>(origin())[position(point)];
  }

  template <class T>
  T& element(const index<N>& point, bool) const restrict(amp) {
    return *static_cast<T*>(
        __reamp_element(reinterpret_cast<T*>(origin()) + position(point), &point, shape, N));
  }

  template <class T>
  T& unfetched_element(const index<N>& point) const restrict(amp) {
    return element<T>(point, false);
  }

  template <class T>
  T& unfetched_element(const index<N>& point) const restrict(cpu) {
    if (!__atomic_load_n(&reamp_source_get_head(head.source)->host_data, __ATOMIC_ACQUIRE))
      check(reamp_source_allocate_host(head.source));
    return reinterpret_cast<T*>(origin())[position(point)];
  }

  void retain() const restrict(cpu) { reamp_source_retain(head.source); }
  void retain() const restrict(amp) {}
  REAMP_DETAIL_INLINE void drop() const restrict(cpu) { reamp_source_drop(head.source); }
  void drop() const restrict(amp) {}

  void copy_head(const reamp_view& from) restrict(cpu) {
    head.origin = from.origin;
    head.source = from.source;
    head.first = from.first;
    head.host_stamp = reamp_view_stamp(&from);
  }

  void copy_head(const reamp_view& from) restrict(amp) {
    head.origin.pointer = from.origin.pointer;
    head.first = from.first;
  }

  // Adds no reference.
  void assign(const window& from) restrict(cpu, amp) {
    copy_head(from.head);
    for (int i = 0; i < 2 * N - 1; ++i)
      shape[i] = from.shape[i];
  }

  window section(const index<N>& start, const extent<N>& sizes) const restrict(cpu, amp) {
    require_inside(start, sizes);
    window result;
    result.assign(*this);
    result.head.first = position(start);
    for (int d = 0; d < N; ++d)
      result.shape[d] = sizes[d];
    retain();
    return result;
  }

  extent<N> extent_after(const index<N>& start) const restrict(cpu, amp) {
    extent<N> rest;
    for (int d = 0; d < N; ++d)
      rest[d] = static_cast<int>(static_cast<unsigned>(shape[d]) - static_cast<unsigned>(start[d]));
    return rest;
  }

  template <class T, int Lower = N - 1>
  REAMP_DETAIL_INLINE window<Lower> project(int row, bool of_array) const restrict(cpu, amp) {
    begin_projection(row, sizeof(T), !std::is_const<T>::value, of_array);
    window<Lower> result;
    result.copy_head(head);
    result.head.first += static_cast<unsigned>(row) * pitch(0);
    for (int d = 0; d < Lower; ++d)
      result.shape[d] = shape[d + 1];
    for (int d = 0; d < Lower - 1; ++d)
      result.shape[Lower + d] = shape[N + d + 1];
    return result;
  }

  // The elements must be contiguous, for this and for reinterpret.
  template <int K>
  window<K> reshape(const extent<K>& sizes) const restrict(cpu, amp) {
    window<K> result;
    result.copy_head(head);
    result.set_dense_shape(sizes);
    result.require_at_most(get_extent().size());
    retain();
    return result;
  }

  template <class From, class To>
  window<1> reinterpret() const restrict(cpu, amp) {
    const std::uint64_t bytes = std::uint64_t(get_extent().size()) * sizeof(From);
    require_whole_elements(bytes, sizeof(To));
    window<1> result;
    result.copy_head(head);
    result.shape[0] = static_cast<int>(bytes / sizeof(To));
    if (sizeof(From) != sizeof(To))
      result.restart_at(std::uint64_t(head.first) * sizeof(From), sizeof(To));
    retain();
    return result;
  }

  // Puts as much of the distance from the origin as possible into `first`, as reamp/abi.h asks.
  void restart_at(std::uint64_t bytes, std::size_t element_size) restrict(cpu, amp) {
    bytes += take_origin();
    const std::uint64_t wanted = bytes / element_size;
    const std::uint64_t highest = max_elements - static_cast<unsigned>(shape[0]);
    head.first = static_cast<unsigned>(wanted < highest ? wanted : highest);
    advance_origin(bytes - std::uint64_t(head.first) * element_size);
  }

  // A kernel cannot tell where its origin lies in the source, so there it only moves forward.
  std::uint64_t take_origin() restrict(amp) { return 0; }
  std::uint64_t take_origin() restrict(cpu) {
    const std::uint64_t offset = head.origin.offset;
    head.origin.offset = 0;
    return offset;
  }

  void advance_origin(std::uint64_t bytes) restrict(cpu) { head.origin.offset += bytes; }
  void advance_origin(std::uint64_t bytes) restrict(amp) { head.origin.pointer += bytes; }

  void begin_projection(int row, std::size_t, bool, bool) const restrict(amp) {
    __reamp_projection(origin(), row, shape[0]);
  }
  REAMP_DETAIL_INLINE void begin_projection(int row, std::size_t element_size, bool writes,
                                            bool of_array) const restrict(cpu) {
    if (static_cast<unsigned>(row) >= static_cast<unsigned>(shape[0]))
      refuse_projection(row, shape, N);
    if (!reamp_view_is_on_host(&head, writes)) {
      // A stamp would open an array that the host may not index.
      const bool closed = of_array && reamp_source_cpu_access(head.source) == REAMP_ACCESS_NONE;
      window copy;
      copy.assign(*this);
      reamp_view_note_projection(copy.reference(element_size), writes);
      __atomic_store_n(&head.host_stamp, closed ? 0 : copy.head.host_stamp, __ATOMIC_RELEASE);
    }
    reamp_source_borrow(head.source);
  }

  void require_inside(index<N>, extent<N>) const restrict(amp) {}
  void require_inside(index<N> start, extent<N> sizes) const restrict(cpu) {
    check_section(&start[0], &sizes[0], shape, N);
  }

  void require_at_most(unsigned) const restrict(amp) {}
  void require_at_most(unsigned count) const restrict(cpu) { check_fits("view_as", shape, N, count); }

  static void require_whole_elements(std::uint64_t, std::size_t) restrict(amp) {}
  static void require_whole_elements(std::uint64_t bytes, std::size_t element_size) restrict(cpu) {
    check_reinterpretation(bytes, element_size);
  }
};

} // namespace reamp_detail
} // namespace Concurrency
