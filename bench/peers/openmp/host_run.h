#pragma once

#include "harness/peer.h"

#include <memory>

namespace bench {

/// Runs `Loop(problem, output)`.
template <class T, void Loop(const Problem&, T*)>
Run prepareLoop(const Problem& problem, const std::string&) {
  const auto output = std::make_shared<std::vector<T>>(problem.elements(), kUnwritten);
  return {[&problem, output] { Loop(problem, output->data()); }, [] {},
          [output] { return std::vector<float>(output->begin(), output->end()); }};
}

} // namespace bench
