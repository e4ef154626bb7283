// Included by two files, which must share these kernels.
#pragma once

#include <amp.h>

inline int side() restrict(cpu) {
  return 1;
}
inline int side() restrict(amp) {
  return 2;
}

struct Point {
  float x, y;
};

template <int Factor>
int scaled(int value) {
  concurrency::array_view<Point> view(1);
  concurrency::parallel_for_each(
      view.extent, [=](concurrency::index<1> i) restrict(amp) {
        view[i].y = static_cast<float>(value * Factor * side());
      });
  return static_cast<int>(view[0].y);
}
