#pragma once

#include "support/setting.h"

#include <amp.h>
#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

using namespace concurrency;
using Lines = std::vector<std::string>;

/// Gathers what the device prints. A place in this file becomes its distance from the constructor, as in
/// "+2".
class Reports {
public:
  explicit Reports(const char* file = __builtin_FILE(), int line = __builtin_LINE())
      : file_(std::strrchr(file, '/') ? std::strrchr(file, '/') + 1 : file), line_(line) {
    testing::internal::CaptureStderr();
  }

  std::string relative(std::string text) const {
    for (size_t at = 0; (at = text.find(file_ + ":")) != std::string::npos;) {
      const size_t begin = text.rfind(" at ", at) + 4;
      size_t digits = 0;
      const int line = std::stoi(text.substr(at + file_.size() + 1), &digits);
      text.replace(begin, at + file_.size() + 1 + digits - begin, "+" + std::to_string(line - line_));
    }
    return text;
  }

  std::string printed() const { return relative(testing::internal::GetCapturedStderr()); }

  /// Without the summaries. The wait must throw the first of them.
  Lines faults() const {
    std::string thrown;
    try {
      accelerator().default_view.wait();
    } catch (const runtime_exception& error) {
      thrown = relative(error.what());
    }
    Lines lines;
    std::istringstream all(printed());
    for (std::string line; std::getline(all, line);)
      if (line.find("reamp: the kernel at") != 0)
        lines.push_back(line.substr(std::strlen("reamp: ")));
    EXPECT_EQ(thrown.substr(0, thrown.find(" (the kernel at")), lines.empty() ? "" : lines.front());
    return lines;
  }

private:
  std::string file_;
  int line_;
};

#define EXPECT_FAULTS(...) EXPECT_EQ(reports.faults(), (Lines{__VA_ARGS__}))

/// A view of 0, 1, 2 and so on, with its memory.
template <int Rank>
struct Numbers {
  template <class... Sizes>
  explicit Numbers(Sizes... sizes) : values((sizes * ...)), view(sizes..., values) {
    std::iota(values.begin(), values.end(), 0);
  }

  std::vector<int> values;
  array_view<int, Rank> view;
};
