#pragma once

#include "harness/formulas.h"
#include "harness/peer.h"

#include <amp.h>

#include <memory>
#include <tuple>

namespace bench {

using namespace concurrency;

inline accelerator_view queueOf(const std::string& device) {
  return accelerator(std::wstring(device.begin(), device.end())).default_view;
}

/// A line takes all the bytes. Otherwise each side is `size` long.
template <class View, class Data>
View viewOf(Data& bytes, int size) {
  using Element = typename View::value_type;
  extent<View::rank> shape;
  for (int d = 0; d < View::rank; ++d)
    shape[d] = View::rank == 1 ? static_cast<int>(bytes.size() / sizeof(Element)) : size;
  return View(shape, dataOf<Element>(bytes));
}

/// The views move their data at the first launch, and then leave it in place.
template <class Output, class... Inputs>
Prepare onDevice(void (*launch)(const accelerator_view&, Output, Inputs...)) {
  return [launch](const Problem& problem, const std::string& device) {
    struct Data {
      Bytes bytes;
      Output view;
      explicit Data(const Problem& problem)
          : bytes(problem.output), view(viewOf<Output>(bytes, problem.size)) {}
    };
    const auto output = std::make_shared<Data>(problem);
    accelerator_view queue = queueOf(device);
    [[maybe_unused]] int taken = 0;
    const std::tuple<Inputs...> inputs{viewOf<Inputs>(taken++ == 0 ? problem.a : problem.b, problem.size)...};
    return Run{
        [=] { std::apply([&](const auto&... each) { launch(queue, output->view, each...); }, inputs); },
        [=]() mutable { queue.wait(); },
        [=] {
          output->view.synchronize();
          return output->bytes;
        }};
  };
}

} // namespace bench
