// Heat spreads from a few hot discs and drifts in a whirl, on as many ranks as mpirun starts. Rank 0 draws
// it.
//
//   mpirun -n 4 heat_mpi [WIDTH HEIGHT STEPS [PICTURE]]
#include "blur/picture.h"

#include <reamp/algorithms.h>
#include <reamp/mpi.h>

#include <amp_math.h>
#include <cstdio>

using namespace concurrency;
namespace mpi = reamp::mpi;

// Heat that spread into 0 would pass through the denormals, on which many processors are slow.
float startingHeat(index<2> cell, extent<2> whole) restrict(amp) {
  const float y = (cell[0] + 0.5f) / whole[0] * 3;
  const float x = (cell[1] + 0.5f) / whole[1] * 3;
  const float dy = y - fast_math::floor(y) - 0.5f;
  const float dx = x - fast_math::floor(x) - 0.5f;
  return dx * dx + dy * dy < 0.06f ? 1.0f : 0.01f;
}

// The new heat is a mean of the old, so it stays between 0 and 1. Beyond the edge, the halo stays cold.
void step(mpi::halo_exchange<float, 2>& halos, const mpi::partition<2>& split, array_view<float, 2> now,
          array_view<float, 2> next) {
  const index<2> origin = split.field_origin();
  const float perRow = 1.0f / split.whole()[0];
  const float perColumn = 1.0f / split.whole()[1];
  halos.update(
      now, [=](index<2> i) restrict(amp) {
        const float y = (i[0] + origin[0]) * perRow - 0.5f;
        const float x = (i[1] + origin[1]) * perColumn - 0.5f;
        const float whirl = 0.8f * (0.5f - x * x - y * y);
        const float up = now(i[0] - 1, i[1]), down = now(i[0] + 1, i[1]);
        const float left = now(i[0], i[1] - 1), right = now(i[0], i[1] + 1);
        next[i] = 0.2f * (now[i] + up + down + left + right) + whirl * (x * (up - down) - y * (left - right));
      });
}

void draw(const std::vector<float>& heat, extent<2> whole, float hottest, const std::string& path) {
  Picture picture{whole[1], whole[0], {heat, heat, heat}};
  for (int channel = 0; channel < 3; ++channel)
    for (float& value : picture.channels[channel])
      value = 255 * std::clamp(3 * value / hottest - channel, 0.0f, 1.0f);
  writePicture(picture, path);
}

int number(const char* text) {
  char* end = nullptr;
  const long value = std::strtol(text, &end, 10);
  if (*end != 0 || value < 1 || value > 1'000'000)
    throw std::invalid_argument(std::string("'") + text + "' is not a number from 1 to 1000000");
  return static_cast<int>(value);
}

int main(int argc, char** argv) try {
  if (argc == 2 || argc == 3 || argc > 5)
    throw std::invalid_argument("the arguments are WIDTH HEIGHT STEPS [PICTURE]");
  const extent<2> whole = argc > 3 ? extent<2>(number(argv[2]), number(argv[1])) : extent<2>(501, 751);
  const int steps = argc > 3 ? number(argv[3]) : 2000;
  const std::string path = argc > 4 ? argv[4] : "heat.png";

  mpi::job job;
  const mpi::partition<2> split(job, whole, 1);
  mpi::halo_exchange<float, 2> halos(split);
  array_view<float, 2> now(split.field_extent()), next(split.field_extent());
  reamp::fill(now, 0);
  reamp::fill(next, 0);
  const array_view<float, 2> block = split.block_of(now);
  const index<2> origin = split.origin();
  parallel_for_each(
      block.extent, [=](index<2> i) restrict(amp) { block[i] = startingHeat(i + origin, whole); });

  // The first step loads the kernels.
  double start = 0;
  for (int done = 0; done < steps; ++done, std::swap(now, next)) {
    step(halos, split, now, next);
    if (done == 0)
      job.view().wait(), start = MPI_Wtime();
  }
  job.view().wait();
  const auto larger = [](auto a, auto b) restrict(cpu, amp) {
    return a < b ? b : a;
  };
  const double seconds = mpi::all_reduce(job, MPI_Wtime() - start, larger);
  const float hottest = mpi::all_reduce(job, reamp::reduce(split.block_of(now), 0.0f, larger), larger);
  const std::vector<float> heat = mpi::gather(split, now);
  if (job.rank() != 0)
    return 0;

  if (path != "/dev/null")
    draw(heat, whole, hottest, path);
  const bool isSound = hottest <= 1.001f && *std::max_element(heat.begin(), heat.end()) == hottest &&
                       *std::min_element(heat.begin(), heat.end()) >= 0;
  const std::string_view bytes(reinterpret_cast<const char*>(heat.data()), heat.size() * sizeof(float));
  std::printf("%d x %d blocks on %ls\n%.4f ms a step, hottest %.4f, digest %zx: %s\n", split.grid()[1],
              split.grid()[0], job.view().accelerator.description.c_str(),
              seconds * 1000 / std::max(steps - 1, 1), hottest, std::hash<std::string_view>()(bytes),
              isSound ? "correct" : "WRONG");
  return isSound ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "heat_mpi: %s\n", error.what());
  return 1;
}
