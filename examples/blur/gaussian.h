// The 3x3 Gaussian (1 2 1, 2 4 2, 1 2 1)/16 as two kernels. Beyond the border, the nearest pixel repeats.
#pragma once

#include <amp.h>

namespace gaussian {

using concurrency::accelerator_view;
using concurrency::array_view;

inline int clampIndex(int i, int size) restrict(cpu, amp) {
  return i < 0 ? 0 : i >= size ? size - 1 : i;
}

inline float weight(int dy, int dx) restrict(cpu, amp) {
  return (dy == 0 ? 2 : 1) * (dx == 0 ? 2 : 1) / 16.0f;
}

inline void blurPlain(const accelerator_view& device, array_view<const float, 2> input,
                      array_view<float, 2> output) {
  const int height = input.extent[0];
  const int width = input.extent[1];

  output.discard_data();
  concurrency::parallel_for_each(
      device, output.extent, [=](concurrency::index<2> pixel) restrict(amp) {
        float sum = 0;
        for (int dy = -1; dy <= 1; ++dy)
          for (int dx = -1; dx <= 1; ++dx)
            sum +=
                weight(dy, dx) * input(clampIndex(pixel[0] + dy, height), clampIndex(pixel[1] + dx, width));
        output[pixel] = sum;
      });
}

const int kTile = 16;
const int kHalo = kTile + 2;

inline void blurTiled(const accelerator_view& device, array_view<const float, 2> input,
                      array_view<float, 2> output) {
  const int height = input.extent[0];
  const int width = input.extent[1];
  const auto wholeTiles = output.extent.tile<kTile, kTile>().pad();

  output.discard_data();
  concurrency::parallel_for_each(
      device, wholeTiles, [=](concurrency::tiled_index<kTile, kTile> t) restrict(amp) {
        tile_static float halo[kHalo][kHalo];
        for (int y = t.local[0]; y < kHalo; y += kTile)
          for (int x = t.local[1]; x < kHalo; x += kTile)
            halo[y][x] = input(clampIndex(t.tile_origin[0] + y - 1, height),
                               clampIndex(t.tile_origin[1] + x - 1, width));
        t.barrier.wait();

        float sum = 0;
        for (int dy = -1; dy <= 1; ++dy)
          for (int dx = -1; dx <= 1; ++dx)
            sum += weight(dy, dx) * halo[t.local[0] + 1 + dy][t.local[1] + 1 + dx];
        if (t.global[0] < height && t.global[1] < width)
          output[t.global] = sum;
      });
}

} // namespace gaussian
