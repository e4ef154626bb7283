// Helpers that the tests of textures share.
#pragma once

#include "support/containers.h"

#include <amp_graphics.h>
#include <gtest/gtest.h>

#include <cstring>
#include <random>
#include <typeinfo>

using namespace concurrency;
using namespace concurrency::graphics;

template <class T>
unsigned bytesIn(const std::vector<T>& values) {
  return static_cast<unsigned>(values.size() * sizeof(T));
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
