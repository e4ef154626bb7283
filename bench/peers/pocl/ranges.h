// How the kernels of kernels.cl are launched, by PoCL and by Reamp. Each takes a, b, output and size.
#pragma once

#include "harness/formulas.h"
#include "harness/peer.h"

namespace bench {

struct Range {
  unsigned rank = 1;
  size_t tile = 0;    ///< Along each axis. With 0, the implementation chooses.
  size_t threads = 0; ///< If not one for each point.
};

using Launching = Prepare(const std::vector<const char*>& names, Range range);

static bool registerKernels(Launching& launching) {
  [[maybe_unused]] const Registration all[] = {
      {"copy", launching({"copyLine"}, {})},
      {"scale", launching({"scale"}, {})},
      {"add", launching({"add"}, {})},
      {"triad", launching({"triad"}, {})},
      {"dot", launching({"dotProduct"}, {1, LINE_TILE, STRIDING_THREADS})},
      {"doubling", launching({"doubleEach"}, {})},
      {"plain blur", launching({"blur"}, {2})},
      {"tiled blur", launching({"blurInTiles"}, {2, TILE})},
      {"convolution", launching({"convolveRows", "convolveColumns"}, {2})},
      {"stencil", launching({"stencil"}, {3})},
      {"plain product", launching({"multiply"}, {2})},
      {"tiled product", launching({"multiplyInTiles"}, {2, TILE})},
      {"transpose", launching({"transpose"}, {2})},
      {"reduction", launching({"reduce"}, {1, LINE_TILE})},
      {"histogram", launching({"histogram"}, {1, BINS, STRIDING_THREADS})},
      {"n-body", launching({"accelerate"}, {})},
      {"Black-Scholes", launching({"price"}, {})},
      {"Mandelbrot", launching({"mandelbrot"}, {2})},
      {"ray tracer", launching({"trace"}, {2})}};
  return true;
}

} // namespace bench
