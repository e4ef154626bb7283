#pragma once

#include "harness/peer.h"

#include <memory>

namespace bench {

/// For a contender that works on the host's memory.
template <class A, class B, class Output>
Prepare onHost(void (*loop)(const A* a, const B* b, Output* output, int size)) {
  return [loop](const Problem& problem, const std::string&) {
    const auto output = std::make_shared<Bytes>(problem.output);
    return Run{[&problem, output, loop] {
                 loop(dataOf<A>(problem.a), dataOf<B>(problem.b), dataOf<Output>(*output), problem.size);
               },
               [] {}, [output] { return *output; }};
  };
}

} // namespace bench
