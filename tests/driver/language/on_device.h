#pragma once

#include <amp.h>

/// The result of calling an amp function object in a kernel of one thread.
template <class Function>
auto onDevice(Function function) -> int {
  int result = -12345;
  concurrency::array_view<int> view(1, &result);
  concurrency::parallel_for_each(
      view.extent, [=](concurrency::index<1> i) restrict(amp) { view[i] = function(); });
  view.synchronize();
  return result;
}

#define ON_DEVICE(...) onDevice([=]() restrict(amp) { return static_cast<int>(__VA_ARGS__); })
