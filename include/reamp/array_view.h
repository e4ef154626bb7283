// A shallow, counted window on an array, on host memory, or on memory of its own. The runtime moves the
// elements to wherever they are used. With a const T the view is read-only.
#pragma once

#include <reamp/accelerator_view.h>
#include <reamp/detail/kernel_entry.h>
#include <reamp/detail/subscript.h>
#include <reamp/detail/transfers.h>
#include <reamp/detail/window.h>

namespace Concurrency {

template <class T, int N>
class REAMP_DETAIL_CAPTURED_BY_VALUE array_view {
  static_assert(reamp_detail::check_container<T, N>::value, "");

  typedef typename std::remove_const<T>::type plain_type;
  typedef reamp_detail::window<N> window;
  typedef Concurrency::extent<N> shape;

  // U with the constness of T.
  template <class U>
  using like_element = typename std::conditional<std::is_const<T>::value, const U, U>::type;

public:
  static const int rank = N;
  typedef T value_type;

  array_view(const array_view& other) restrict(cpu, amp) noexcept { share(other.window_); }
  REAMP_DETAIL_INLINE ~array_view() restrict(cpu, amp) { window_.drop(); }

  array_view& operator=(const array_view& other) restrict(cpu, amp) noexcept {
    // The old source goes last, since `other` may be this view.
    const array_view old(reamp_detail::adopt_reference(), window_);
    share(other.window_);
    return *this;
  }

  template <class U, REAMP_DETAIL_REQUIRES(std::is_const<T>::value&& std::is_same<U, plain_type>::value)>
  array_view(const array_view<U, N>& writable) restrict(cpu, amp) {
    share(reamp_detail::internals::window_of(writable));
  }

  array_view(like_element<array<plain_type, N>>& source) restrict(cpu, amp) {
    share(reamp_detail::internals::window_of(source));
  }

  // The view keeps the elements alive.
  array_view(array<plain_type, N>&& source) { share(reamp_detail::internals::window_of(source)); }

  array_view(const shape& sizes, T* data) restrict(cpu, amp) { window_.assign(window::over(sizes, data)); }
  array_view(int e0, T* data) restrict(cpu, amp) : array_view(shape(e0), data) {}
  array_view(int e0, int e1, T* data) restrict(cpu, amp) : array_view(shape(e0, e1), data) {}
  array_view(int e0, int e1, int e2, T* data) restrict(cpu, amp) : array_view(shape(e0, e1, e2), data) {}

  template <class U, int Size, REAMP_DETAIL_REQUIRES(reamp_detail::is_one_of<U, T, plain_type>::value)>
  explicit array_view(U (&data)[Size]) restrict(cpu, amp) : array_view(shape(Size), static_cast<T*>(data)) {}

#define REAMP_DETAIL_CONTAINER_TEMPLATE                                                                      \
  template <class Container, REAMP_DETAIL_REQUIRES(reamp_detail::is_container_of<Container, T>::value)>

  REAMP_DETAIL_CONTAINER_TEMPLATE
  array_view(const shape& sizes, Container&& source) : array_view(sizes, data_of(source, sizes)) {}

  REAMP_DETAIL_CONTAINER_TEMPLATE
  array_view(int e0, Container&& source) : array_view(shape(e0), source) {}

  REAMP_DETAIL_CONTAINER_TEMPLATE
  array_view(int e0, int e1, Container&& source) : array_view(shape(e0, e1), source) {}

  REAMP_DETAIL_CONTAINER_TEMPLATE
  array_view(int e0, int e1, int e2, Container&& source) : array_view(shape(e0, e1, e2), source) {}

  REAMP_DETAIL_CONTAINER_TEMPLATE
  explicit array_view(Container&& source)
      : array_view(reamp_detail::to_dimension("array_view", static_cast<std::uint64_t>(source.size())),
                   source) {}
#undef REAMP_DETAIL_CONTAINER_TEMPLATE

  explicit array_view(const shape& sizes) : window_(window::dense(sizes)) {
    static_assert(!std::is_const<T>::value, "a read-only array_view needs a data source [C2338]");
    const std::uint64_t bytes = reamp_detail::container_bytes("array_view", window_.shape, N, sizeof(T));
    reamp_detail::check(reamp_source_create_homeless(bytes, &window_.head.source));
  }

  explicit array_view(int e0) : array_view(shape(e0)) {}
  explicit array_view(int e0, int e1) : array_view(shape(e0, e1)) {}
  explicit array_view(int e0, int e1, int e2) : array_view(shape(e0, e1, e2)) {}

  shape get_extent() const restrict(cpu, amp) { return window_.get_extent(); }
  REAMP_DETAIL_PROPERTY(extent, shape);

  accelerator_view get_source_accelerator_view() const {
    reamp_queue* home = reamp_source_queue(window_.head.source);
    if (!home)
      reamp_detail::refuse("source_accelerator_view: the array_view has no data source");
    return reamp_detail::share_queue(home);
  }
  REAMP_DETAIL_PROPERTY(source_accelerator_view, accelerator_view);

  REAMP_DETAIL_INLINE T& operator[](const index<N>& point) const restrict(cpu, amp) {
    return window_.template element<T>(point, false);
  }
  REAMP_DETAIL_INLINE T& operator()(const index<N>& point) const restrict(cpu, amp) { return (*this)[point]; }
  REAMP_DETAIL_INLINE T& operator()(int i0, int i1) const restrict(cpu, amp) {
    return (*this)[index<N>(i0, i1)];
  }
  REAMP_DETAIL_INLINE T& operator()(int i0, int i1, int i2) const restrict(cpu, amp) {
    return (*this)[index<N>(i0, i1, i2)];
  }

  REAMP_DETAIL_INLINE typename reamp_detail::subscript<T, N>::type operator[](int i0) const
      restrict(cpu, amp) {
    return reamp_detail::subscript<T, N>::of(window_, i0, false);
  }

  REAMP_DETAIL_INLINE typename reamp_detail::subscript<T, N>::type operator()(int i0) const
      restrict(cpu, amp) {
    return (*this)[i0];
  }

  // On the host this neither waits nor fetches.
  T& get_ref(const index<N>& point) const restrict(cpu, amp) {
    return window_.template unfetched_element<T>(point);
  }

  T* data() const restrict(cpu, amp) {
    static_assert(N == 1, "data() needs an array_view of rank 1 [C2338]");
    return __builtin_addressof((*this)[index<N>()]);
  }

  array_view section(const index<N>& origin, const shape& sizes) const restrict(cpu, amp) {
    return array_view(reamp_detail::adopt_reference(), window_.section(origin, sizes));
  }

  array_view section(const index<N>& origin) const restrict(cpu, amp) {
    return section(origin, window_.extent_after(origin));
  }

  array_view section(const shape& sizes) const restrict(cpu, amp) { return section(index<N>(), sizes); }
  array_view section(int i0, int e0) const restrict(cpu, amp) { return section(index<N>(i0), shape(e0)); }

  array_view section(int i0, int i1, int e0, int e1) const restrict(cpu, amp) {
    return section(index<N>(i0, i1), shape(e0, e1));
  }

  array_view section(int i0, int i1, int i2, int e0, int e1, int e2) const restrict(cpu, amp) {
    return section(index<N>(i0, i1, i2), shape(e0, e1, e2));
  }

  template <int K>
  array_view<T, K> view_as(const Concurrency::extent<K>& sizes) const restrict(cpu, amp) {
    static_assert(N == 1, "view_as needs an array_view of rank 1 [C2338]");
    return reamp_detail::adopt_window<T>(window_.reshape(sizes));
  }

  template <class U>
  array_view<like_element<U>, 1> reinterpret_as() const restrict(cpu, amp) {
    static_assert(N == 1, "reinterpret_as needs an array_view of rank 1 [C2338]");
    return reamp_detail::adopt_window<like_element<U>>(window_.template reinterpret<T, U>());
  }

  void copy_to(array<plain_type, N>& to) const { reamp_detail::copy_container(*this, to, nullptr); }
  void copy_to(const array_view<plain_type, N>& to) const {
    reamp_detail::copy_container(*this, to, nullptr);
  }

  void refresh() const { reamp_detail::check(reamp_view_refresh(reamp_detail::elements_of(*this))); }

  void discard_data() const restrict(amp) { require_writable(); }
  void discard_data() const restrict(cpu) {
    require_writable();
    reamp_detail::check(reamp_view_discard(reamp_detail::elements_of(*this)));
  }

  void synchronize() const { access_at(nullptr, access_type_read); }
  completion_future synchronize_async() const { return access_async_at(nullptr, access_type_read); }

  void synchronize_to(const accelerator_view& target) const {
    access_at(reamp_detail::internals::queue_of(target), access_type_read);
  }

  completion_future synchronize_to_async(const accelerator_view& target) const {
    return access_async_at(reamp_detail::internals::queue_of(target), access_type_read);
  }

  void synchronize(access_type type) const {
    require_writable();
    access_at(nullptr, type);
  }

  completion_future synchronize_async(access_type type) const {
    require_writable();
    return access_async_at(nullptr, type);
  }

  void synchronize_to(const accelerator_view& target, access_type type) const {
    require_writable();
    access_at(reamp_detail::internals::queue_of(target), type);
  }

  completion_future synchronize_to_async(const accelerator_view& target, access_type type) const {
    require_writable();
    return access_async_at(reamp_detail::internals::queue_of(target), type);
  }

private:
  friend struct reamp_detail::internals;

  array_view(reamp_detail::adopt_reference, const window& counted) restrict(cpu, amp) {
    window_.assign(counted);
  }

  const window& handle() const restrict(cpu, amp) { return window_; }

  void share(const window& other) restrict(cpu, amp) {
    other.retain();
    window_.assign(other);
  }

  template <class Container>
  static T* data_of(Container& source, shape sizes) {
    reamp_detail::check_fits("array_view", &sizes[0], N, static_cast<std::uint64_t>(source.size()));
    return source.data();
  }

  static void require_writable() restrict(cpu, amp) {
    static_assert(!std::is_const<T>::value,
                  "a read-only array_view has no discard_data, and its synchronize functions take no "
                  "access_type [C2039]");
  }

  // A null queue stands for the source's home.
  void access_at(reamp_queue* queue, access_type type, reamp_event** event = nullptr) const {
    reamp_detail::check(reamp_view_synchronize(reamp_detail::elements_of(*this), queue, type, event));
  }

  completion_future access_async_at(reamp_queue* queue, access_type type) const {
    reamp_event* event = nullptr;
    access_at(queue, type, &event);
    return reamp_detail::adopt_event(event);
  }

  window window_;
};

template <class T, int N>
const int array_view<T, N>::rank;

} // namespace Concurrency
