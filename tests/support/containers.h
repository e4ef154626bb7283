// Helpers for the tests of arrays, views and textures.
#pragma once

#include <amp.h>

#include <numeric>
#include <vector>

using Ints = std::vector<int>;

inline Ints countFrom(int first, int count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

template <class Container>
Ints contentsOf(const Container& container) {
  Ints values(container.extent.size());
  copy(container, values.begin());
  return values;
}

inline concurrency::accelerator_view cpuView() {
  return concurrency::accelerator(concurrency::accelerator::cpu_accelerator).default_view;
}
