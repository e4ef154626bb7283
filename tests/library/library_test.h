// Helpers that the tests of the AMP headers share.
#pragma once

#include "support/containers.h"
#include "support/setting.h"

#include <gtest/gtest.h>

#include <cstdlib>

using namespace concurrency;

template <int N>
void addOn(const accelerator_view& target, const array_view<int, N>& view, int amount) {
  parallel_for_each(target, view.extent, [=](index<N> i) restrict(amp) { view[i] += amount; });
}

template <int N>
void addOnDevice(const array_view<int, N>& view, int amount) {
  addOn(accelerator().default_view, view, amount);
}

inline void fillOnDevice(const array_view<int>& view, int first) {
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { view[i] = first + i[0]; });
}

/// What a kernel sees in the view.
inline Ints readOnDevice(const array_view<const int>& view) {
  array<int> seen(view.extent);
  parallel_for_each(view.extent, [ =, &seen ](index<1> i) restrict(amp) { seen[i] = view[i]; });
  return seen;
}

inline bool kernelsUseHostMemory() {
  return accelerator().device_path == accelerator::direct3d_warp && !std::getenv("REAMP_SEPARATE_MEMORY");
}

#define SKIP_WITHOUT_SEPARATE_MEMORY()                                                                       \
  if (kernelsUseHostMemory())                                                                                \
  GTEST_SKIP() << "kernels on this device write host memory in place"
