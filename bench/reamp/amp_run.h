#pragma once

#include "harness/peer.h"

#include <amp.h>

#include <memory>

namespace bench {

inline concurrency::accelerator_view queueOf(const std::string& device) {
  return concurrency::accelerator(std::wstring(device.begin(), device.end())).default_view;
}

inline concurrency::array_view<const float, 2> inputOf(const Problem& problem, int which) {
  return {problem.size, problem.size, problem.inputs[which]};
}

/// Runs `launch(queue, output)`. Views move their data at the first launch, and then leave it in place.
template <class T, class Launch>
Run ampRun(const Problem& problem, const std::string& device, Launch launch) {
  struct Output {
    std::vector<T> values;
    concurrency::array_view<T, 2> view;
    explicit Output(const Problem& problem)
        : values(problem.elements(), kUnwritten), view(problem.size, problem.size, values) {}
  };
  const auto output = std::make_shared<Output>(problem);
  concurrency::accelerator_view queue = queueOf(device);
  output->view.synchronize_to(queue);

  return {[=] { launch(queue, output->view); }, [=]() mutable { queue.wait(); },
          [=] {
            output->view.synchronize();
            return std::vector<float>(output->values.begin(), output->values.end());
          }};
}

} // namespace bench
