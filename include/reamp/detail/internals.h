// The one friend through which the library's classes reach each other's private parts.
#pragma once

#include <reamp/detail/namespace.h>
#include <reamp/runtime.h>

namespace Concurrency {
namespace reamp_detail {

template <int N>
struct window;

// Marks a constructor that takes over a reference, where others would add one.
struct adopt_reference {};

struct internals {
  template <class Class, class... Arguments>
  static Class make(const Arguments&... arguments) restrict(cpu, amp) {
    return Class(arguments...);
  }

  template <class View>
  static reamp_queue* queue_of(const View& view) {
    return view.handle();
  }

  template <class Container>
  static const window<Container::rank>& window_of(const Container& container) restrict(cpu, amp) {
    return container.handle();
  }
};

} // namespace reamp_detail
} // namespace Concurrency
