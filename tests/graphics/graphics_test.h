// Helpers that the tests of textures share.
#pragma once

#include <amp_graphics.h>
#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <random>
#include <typeinfo>

using namespace concurrency;
using namespace concurrency::graphics;

using Ints = std::vector<int>;

inline Ints countFrom(int first, int count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

template <class Texture>
Ints contentsOf(const Texture& texels) {
  Ints values(texels.extent.size());
  copy(texels, values.begin());
  return values;
}

template <class T>
unsigned bytesIn(const std::vector<T>& values) {
  return static_cast<unsigned>(values.size() * sizeof(T));
}

inline accelerator_view cpuView() {
  return accelerator(accelerator::cpu_accelerator).default_view;
}

inline void expectError(const runtime_exception& error, const std::type_info& type, const char* words) {
  EXPECT_STREQ(typeid(error).name(), type.name()) << error.what();
  EXPECT_PRED_FORMAT2(testing::IsSubstring, words, error.what());
}

/// The expression must throw exactly that type, with those words.
#define EXPECT_REFUSED(Exception, words, ...)                                                                \
  try {                                                                                                      \
    static_cast<void>(__VA_ARGS__);                                                                          \
    ADD_FAILURE() << "nothing was thrown";                                                                   \
  } catch (const runtime_exception& error) {                                                                 \
    expectError(error, typeid(Exception), words);                                                            \
  }
