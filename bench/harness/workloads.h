// The problems, and the table of who meets whom on each.
#pragma once

#include "peer.h"

#include <optional>

namespace bench {

struct Workload {
  Problem (*make)();
  bool (*isCorrect)(const Problem& problem, const std::vector<float>& result);
};

struct Contender {
  std::string peer; ///< The library's name.
  std::string device;
  std::string kernel;
};

struct Comparison {
  std::string title;
  Workload workload;
  Contender ours;
  Contender theirs;
  std::optional<double> target; ///< The least ratio of their time to ours.
};

std::vector<Comparison> comparisons();

} // namespace bench
