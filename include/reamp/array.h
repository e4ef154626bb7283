// Dense, row-major storage that lives on one accelerator_view and is copied deeply.
#pragma once

#include <reamp/array_view.h>

namespace Concurrency {
namespace reamp_detail {

// Where an array lives. With an associated queue it is a staging array.
struct array_place {
  reamp_queue* queue; // Null for the default device.
  reamp_queue* associated;
  reamp_access cpu_access;

  array_place() : queue(nullptr), associated(nullptr), cpu_access(REAMP_ACCESS_AUTO) {}

  array_place(const accelerator_view& view, access_type type)
      : queue(chosen_queue(view)), associated(nullptr), cpu_access(type) {}

  array_place(const accelerator_view& view, const accelerator_view& other)
      : queue(internals::queue_of(view)), associated(internals::queue_of(other)),
        cpu_access(REAMP_ACCESS_AUTO) {}

  explicit array_place(const reamp_source* source)
      : queue(reamp_source_queue(source)), associated(reamp_source_associated_queue(source)),
        cpu_access(reamp_source_cpu_access(source)) {
    if (associated == queue)
      associated = nullptr;
  }

  bool operator==(const array_place& other) const {
    return queue == other.queue && associated == other.associated && cpu_access == other.cpu_access;
  }

  reamp_source* allocate(std::uint64_t bytes) const {
    reamp_source* source = nullptr;
    check(associated ? reamp_source_create_staging(queue, associated, bytes, &source)
                     : reamp_source_create_array(queue, bytes, cpu_access, &source));
    return source;
  }
};

[[noreturn]] __attribute__((cold, noinline)) inline void refuse_moved_array() {
  throw uninitialized_object("array: its elements have been moved to another array");
}

} // namespace reamp_detail

template <class T, int N>
class REAMP_DETAIL_CAPTURED_BY_REFERENCE array {
  static_assert(reamp_detail::check_container<T, N>::value, "");
  static_assert(!std::is_const<T>::value,
                "the elements of an array cannot be const: use a const array [C2338]");

  typedef reamp_detail::window<N> window;
  typedef reamp_detail::array_place place;
  typedef Concurrency::extent<N> shape;
  typedef Concurrency::accelerator_view queue;

public:
  static const int rank = N;
  typedef T value_type;

// Three constructors, one for each way to say where the array lives. `parameters` and `arguments` are in
// parentheses, and the rest is the body.
#define REAMP_DETAIL_UNWRAP(...) __VA_ARGS__
#define REAMP_DETAIL_AT_EACH_PLACE(prefix, lone, parameters, sizes, ...)                                     \
  REAMP_DETAIL_UNWRAP prefix lone array(REAMP_DETAIL_UNWRAP parameters) : array(place(), sizes) {            \
    __VA_ARGS__;                                                                                             \
  }                                                                                                          \
  REAMP_DETAIL_UNWRAP prefix array(REAMP_DETAIL_UNWRAP parameters, const queue& view,                        \
                                   access_type type = access_type_auto)                                      \
      : array(place(view, type), sizes) {                                                                    \
    __VA_ARGS__;                                                                                             \
  }                                                                                                          \
  REAMP_DETAIL_UNWRAP prefix array(REAMP_DETAIL_UNWRAP parameters, const queue& view,                        \
                                   const queue& associated)                                                  \
      : array(place(view, associated), sizes) {                                                              \
    __VA_ARGS__;                                                                                             \
  }

// Nine constructors: without data, from an iterator, and from a range.
#define REAMP_DETAIL_ITERATOR_TEMPLATE                                                                       \
  (template <class Iterator, REAMP_DETAIL_REQUIRES(reamp_detail::is_iterator<Iterator>::value)>)
#define REAMP_DETAIL_WITH_EACH_CONTENT(sizes, ...)                                                           \
  REAMP_DETAIL_AT_EACH_PLACE((), explicit, (__VA_ARGS__), sizes, )                                           \
  REAMP_DETAIL_AT_EACH_PLACE(REAMP_DETAIL_ITERATOR_TEMPLATE, , (__VA_ARGS__, Iterator first), sizes,         \
                             reamp_detail::copy_from_iterator(first, *this, nullptr))                        \
  REAMP_DETAIL_AT_EACH_PLACE(REAMP_DETAIL_ITERATOR_TEMPLATE, , (__VA_ARGS__, Iterator first, Iterator last), \
                             sizes, reamp_detail::copy_from_range(first, last, *this, nullptr))

  REAMP_DETAIL_WITH_EACH_CONTENT(sizes, const shape& sizes)
  REAMP_DETAIL_WITH_EACH_CONTENT(shape(e0), int e0)
  REAMP_DETAIL_WITH_EACH_CONTENT(shape(e0, e1), int e0, int e1)
  REAMP_DETAIL_WITH_EACH_CONTENT(shape(e0, e1, e2), int e0, int e1, int e2)
  REAMP_DETAIL_AT_EACH_PLACE((), explicit, (const array_view<const T, N>& from), from.get_extent(),
                             from.copy_to(*this))
#undef REAMP_DETAIL_WITH_EACH_CONTENT
#undef REAMP_DETAIL_ITERATOR_TEMPLATE
#undef REAMP_DETAIL_AT_EACH_PLACE
#undef REAMP_DETAIL_UNWRAP

  array(const array& other) : array(place(other.source()), other.get_extent()) { other.copy_to(*this); }
  array(array&& other) noexcept : window_(other.release()) {}
  ~array() { reamp_source_release(window_.head.source); }

  // Takes over the other's shape and place. Where those are the same already, existing views stay attached.
  array& operator=(const array& other) {
    if (get_extent() != other.get_extent() || !(place(source()) == place(other.source())))
      *this = array(other);
    else if (this != &other)
      other.copy_to(*this);
    return *this;
  }

  array& operator=(array&& other) noexcept {
    const window taken = other.release();
    reamp_source_release(window_.head.source);
    window_ = taken;
    return *this;
  }

  array& operator=(const array_view<const T, N>& from) {
    from.copy_to(*this);
    return *this;
  }

  shape get_extent() const restrict(cpu, amp) { return window_.get_extent(); }
  queue get_accelerator_view() const { return reamp_detail::share_queue(reamp_source_queue(source())); }
  queue get_associated_accelerator_view() const {
    return reamp_detail::share_queue(reamp_source_associated_queue(source()));
  }
  access_type get_cpu_access_type() const {
    return static_cast<access_type>(reamp_source_cpu_access(source()));
  }

  REAMP_DETAIL_PROPERTY(extent, shape);
  REAMP_DETAIL_PROPERTY(accelerator_view, queue);
  REAMP_DETAIL_PROPERTY(associated_accelerator_view, queue);
  REAMP_DETAIL_PROPERTY(cpu_access_type, access_type);

// Elements and views, which are read-only where `cv` is const.
#define REAMP_DETAIL_ARRAY_ACCESS(cv)                                                                        \
  REAMP_DETAIL_INLINE cv T& operator[](const index<N>& point) cv restrict(cpu, amp) {                        \
    return handle().template element<cv T>(point, true);                                                     \
  }                                                                                                          \
  REAMP_DETAIL_INLINE cv T& operator()(const index<N>& point) cv restrict(cpu, amp) {                        \
    return (*this)[point];                                                                                   \
  }                                                                                                          \
  REAMP_DETAIL_INLINE cv T& operator()(int i0, int i1) cv restrict(cpu, amp) {                               \
    return (*this)[index<N>(i0, i1)];                                                                        \
  }                                                                                                          \
  REAMP_DETAIL_INLINE cv T& operator()(int i0, int i1, int i2) cv restrict(cpu, amp) {                       \
    return (*this)[index<N>(i0, i1, i2)];                                                                    \
  }                                                                                                          \
  REAMP_DETAIL_INLINE typename reamp_detail::subscript<cv T, N>::type operator[](int i0)                     \
      cv restrict(cpu, amp) {                                                                                \
    return reamp_detail::subscript<cv T, N>::of(handle(), i0, true);                                         \
  }                                                                                                          \
  REAMP_DETAIL_INLINE typename reamp_detail::subscript<cv T, N>::type operator()(int i0)                     \
      cv restrict(cpu, amp) {                                                                                \
    return (*this)[i0];                                                                                      \
  }                                                                                                          \
  cv T* data() cv restrict(cpu, amp) {                                                                       \
    return is_addressable() ? __builtin_addressof((*this)[index<N>()]) : nullptr;                            \
  }                                                                                                          \
  array_view<cv T, N> section(const index<N>& origin, const shape& sizes) cv restrict(cpu, amp) {            \
    return reamp_detail::adopt_window<cv T>(handle().section(origin, sizes));                                \
  }                                                                                                          \
  array_view<cv T, N> section(const index<N>& origin) cv restrict(cpu, amp) {                                \
    return section(origin, window_.extent_after(origin));                                                    \
  }                                                                                                          \
  array_view<cv T, N> section(const shape& sizes) cv restrict(cpu, amp) {                                    \
    return section(index<N>(), sizes);                                                                       \
  }                                                                                                          \
  array_view<cv T, N> section(int i0, int e0) cv restrict(cpu, amp) {                                        \
    return section(index<N>(i0), shape(e0));                                                                 \
  }                                                                                                          \
  array_view<cv T, N> section(int i0, int i1, int e0, int e1) cv restrict(cpu, amp) {                        \
    return section(index<N>(i0, i1), shape(e0, e1));                                                         \
  }                                                                                                          \
  array_view<cv T, N> section(int i0, int i1, int i2, int e0, int e1, int e2) cv restrict(cpu, amp) {        \
    return section(index<N>(i0, i1, i2), shape(e0, e1, e2));                                                 \
  }                                                                                                          \
  template <int K>                                                                                           \
  array_view<cv T, K> view_as(const Concurrency::extent<K>& sizes) cv restrict(cpu, amp) {                   \
    return reamp_detail::adopt_window<cv T>(handle().reshape(sizes));                                        \
  }                                                                                                          \
  template <class U>                                                                                         \
  array_view<cv U, 1> reinterpret_as() cv restrict(cpu, amp) {                                               \
    return reamp_detail::adopt_window<cv U>(handle().template reinterpret<T, U>());                          \
  }

  REAMP_DETAIL_ARRAY_ACCESS()
  REAMP_DETAIL_ARRAY_ACCESS(const)
#undef REAMP_DETAIL_ARRAY_ACCESS

  void copy_to(array& to) const { reamp_detail::copy_container(*this, to, nullptr); }
  void copy_to(const array_view<T, N>& to) const { reamp_detail::copy_container(*this, to, nullptr); }

  operator std::vector<T>() const {
    std::vector<T> elements(get_extent().size());
    reamp_detail::copy_to_iterator(*this, elements.data(), nullptr);
    return elements;
  }

private:
  friend struct reamp_detail::internals;

  array(const place& where, const shape& sizes) : window_(window::dense(sizes)) {
    window_.head.source = where.allocate(reamp_detail::container_bytes("array", window_.shape, N, sizeof(T)));
  }

  array(reamp_detail::adopt_reference, const window& counted) noexcept : window_(counted) {}

  const window& handle() const restrict(amp) { return window_; }
  const window& handle() const restrict(cpu) {
    if (!window_.head.source)
      reamp_detail::refuse_moved_array();
    return window_;
  }

  reamp_source* source() const { return handle().head.source; }

  bool is_addressable() const restrict(amp) { return true; }
  bool is_addressable() const restrict(cpu) { return get_cpu_access_type() != access_type_none; }

  // Leaves an array with no elements and an extent of zeros.
  window release() noexcept {
    const window owned = window_;
    window_ = window::dense(shape());
    return owned;
  }

  window window_;
};

template <class T, int N>
const int array<T, N>::rank;

} // namespace Concurrency
