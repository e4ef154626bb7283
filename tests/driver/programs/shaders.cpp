// A kernel for each way in which shader code can differ from the simplest.
#include <amp.h>
#include <amp_math.h>

using namespace concurrency;

void triad(array_view<float> a, array_view<const float> b, array_view<const float> c, float scale) {
  parallel_for_each(a.extent, [=](index<1> i) restrict(amp) { a[i] = b[i] + scale * c[i]; });
}

void tiled(array_view<int, 2> data, array_view<int> least) {
  parallel_for_each(
      data.extent.tile<32, 32>(), [=](tiled_index<32, 32> t) restrict(amp) {
        tile_static int block[32][32];
        tile_static int greatest;
        int own[8] = {};
        for (int round = 0; round < data(0, 0); ++round) {
          own[round % 8] += data[t.global];
          block[t.local[0]][t.local[1]] = greatest = own[data[t.global]];
          t.barrier.wait();
          data[t.global] = atomic_fetch_max(&greatest, block[t.local[1]][t.local[0]]);
          all_memory_fence(t.barrier);
          atomic_fetch_min(&least[0], round);
          t.barrier.wait_with_global_memory_fence();
        }
      });
}

void math(array_view<double> data) {
  parallel_for_each(
      data.extent, [=](index<1> i) restrict(amp) {
        const float x = static_cast<float>(data[i]);
        data[i] = precise_math::exp(data[i]) + precise_math::sqrt(data[i]) + precise_math::sin(x) +
                  fast_math::rsqrt(x) + static_cast<double>(static_cast<long>(x) % i[0]);
      });
}

template <int Count>
struct Lookup {
  array_view<float> gl;
  float größe[Count];

  void operator()(index<1> i) const restrict(amp) { gl[i] = größe[i[0]]; }
};

template <int Count>
void lookUp(const Lookup<Count>& lookup) {
  parallel_for_each(lookup.gl.extent, lookup);
}

template void lookUp(const Lookup<8>&);
template void lookUp(const Lookup<4080>&);
