// Copies among containers and iterators. Each function takes a place for the copy's event, or null to wait.
#pragma once

#include <reamp/detail/container_traits.h>
#include <reamp/detail/internals.h>
#include <reamp/detail/shape_checks.h>
#include <reamp/detail/status.h>

namespace Concurrency {
namespace reamp_detail {

template <class Container>
reamp_view_ref elements_of(const Container& container) {
  return internals::window_of(container).reference(sizeof(typename Container::value_type));
}

template <class Container>
reamp_view_ref writable_elements_of(const Container& container) {
  static_assert(!std::is_const<typename Container::value_type>::value,
                "the destination of a copy cannot be an array_view of const elements [C2338]");
  return elements_of(container);
}

inline void report_finished(reamp_event** event) {
  if (event)
    check(reamp_event_create_ready(event));
}

// Room for elements, which need not have a default constructor.
template <class T>
class element_buffer {
public:
  explicit element_buffer(std::size_t count) : bytes_(new char[count * sizeof(T) + alignof(T)]) {}

  T* data() const {
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(bytes_.get()) % alignof(T);
    return reinterpret_cast<T*>(bytes_.get() + padding);
  }

  template <class Value>
  void set(std::size_t i, Value&& value) {
    ::new (static_cast<void*>(data() + i)) T(std::forward<Value>(value));
  }

private:
  std::unique_ptr<char[]> bytes_;
};

// The runtime reads and writes the memory behind these iterators directly. Others go through a buffer.
template <class Iterator, class T>
using writes_in_place = typename is_one_of<Iterator, T*, typename std::vector<T>::iterator>::type;
template <class Iterator, class T>
using reads_in_place = typename is_one_of<Iterator, T*, const T*, typename std::vector<T>::iterator,
                                          typename std::vector<T>::const_iterator>::type;

// Does not dereference a pointer, so that a null one reaches the runtime's check.
template <class T>
T* address_behind(T* pointer) {
  return pointer;
}

template <class Iterator>
typename Iterator::pointer address_behind(const Iterator& iterator) {
  return iterator.operator->();
}

template <class T, class Iterator>
void copy_in(Iterator first, std::size_t count, reamp_view_ref to, reamp_event** event, std::true_type) {
  check(reamp_copy_from_host(reamp_detail::address_behind(first), count, to, event));
}

template <class T, class Iterator>
void copy_in(Iterator first, std::size_t count, reamp_view_ref to, reamp_event** event, std::false_type) {
  element_buffer<T> buffer(count);
  for (std::size_t i = 0; i < count; ++i) {
    // No step follows the last element, since on a stream it would consume one more.
    if (i != 0)
      ++first;
    buffer.set(i, *first);
  }
  check(reamp_copy_from_host(buffer.data(), count, to, event));
}

[[noreturn]] inline void refuse_long_range(std::size_t capacity) {
  refuse("copy: the range has more than the " + std::to_string(capacity) + " elements of its destination");
}

template <class T, class Iterator>
auto copy_range_in(Iterator first, Iterator last, std::size_t capacity, reamp_view_ref to,
                   reamp_event** event, int) -> decltype(void(static_cast<std::ptrdiff_t>(last - first))) {
  const std::ptrdiff_t distance = static_cast<std::ptrdiff_t>(last - first);
  if (distance < 0)
    refuse("copy: the end of the range lies before its beginning");
  const std::size_t count = static_cast<std::size_t>(distance);
  if (count > capacity)
    refuse_long_range(capacity);
  if (count == 0)
    return report_finished(event);
  reamp_detail::copy_in<T>(first, count, to, event, reads_in_place<Iterator, T>());
}

template <class T, class Iterator>
void copy_range_in(Iterator first, Iterator last, std::size_t capacity, reamp_view_ref to,
                   reamp_event** event, long) {
  element_buffer<T> buffer(capacity);
  std::size_t count = 0;
  for (; first != last; ++first) {
    if (count == capacity)
      refuse_long_range(capacity);
    buffer.set(count++, *first);
  }
  check(reamp_copy_from_host(buffer.data(), count, to, event));
}

template <class T, class Iterator>
void copy_out(reamp_view_ref from, std::size_t, Iterator out, reamp_event** event, std::true_type) {
  check(reamp_copy_to_host(from, reamp_detail::address_behind(out), event));
}

// Always waits, so that the user's iterator runs, and throws, on the user's thread.
template <class T, class Iterator>
void copy_out(reamp_view_ref from, std::size_t count, Iterator out, reamp_event** event, std::false_type) {
  const element_buffer<T> buffer(count);
  const T* elements = buffer.data();
  check(reamp_copy_to_host(from, buffer.data(), nullptr));
  for (std::size_t i = 0; i < count; ++i) {
    *out = elements[i];
    ++out;
  }
  report_finished(event);
}

template <class Source, class Destination>
void copy_container(const Source& from, const Destination& to, reamp_event** event) {
  check(reamp_copy(reamp_detail::elements_of(from), reamp_detail::writable_elements_of(to), event));
}

template <class Iterator, class Destination>
void copy_from_iterator(Iterator first, const Destination& to, reamp_event** event) {
  typedef typename std::remove_const<typename Destination::value_type>::type element;
  reamp_detail::copy_in<element>(first, to.get_extent().size(), reamp_detail::writable_elements_of(to), event,
                                 reads_in_place<Iterator, element>());
}

template <class Iterator, class Destination>
void copy_from_range(Iterator first, Iterator last, const Destination& to, reamp_event** event) {
  typedef typename std::remove_const<typename Destination::value_type>::type element;
  reamp_detail::copy_range_in<element>(first, last, to.get_extent().size(),
                                       reamp_detail::writable_elements_of(to), event, 0);
}

template <class Source, class Iterator>
void copy_to_iterator(const Source& from, Iterator out, reamp_event** event) {
  typedef typename std::remove_const<typename Source::value_type>::type element;
  reamp_detail::copy_out<element>(reamp_detail::elements_of(from), from.get_extent().size(), out, event,
                                  writes_in_place<Iterator, element>());
}

} // namespace reamp_detail
} // namespace Concurrency
