// Every rank runs all of these. With an argument, the last rank fails in that way instead.
#include "kernels/kernel_checks.h"

#include <gmock/gmock.h>
#include <reamp/mpi.h>

using namespace concurrency;
namespace mpi = reamp::mpi;

namespace {

mpi::job* job = nullptr;

#define EXPECT_REFUSED(statement, text)                                                                      \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<runtime_exception>(testing::HasSubstr(text)))

template <int N>
index<N> pointAt(unsigned number, extent<N> shape) restrict(cpu, amp) {
  index<N> point;
  for (int d = N; d-- > 0; number /= shape[d])
    point[d] = number % shape[d];
  return point;
}

/// Mixes the whole window around a cell, so that each cell of the halo counts.
template <int N, class Read>
unsigned mixWindow(index<N> centre, int halo, const Read& read) restrict(cpu, amp) {
  const extent<N> window = extent<N>() + (2 * halo + 1);
  unsigned state = 0;
  for (unsigned number = 0; number < window.size(); ++number)
    state = mix(state, read(centre + pointAt(number, window) - halo));
  return state;
}

template <int N>
struct PlainField {
  unsigned operator()(index<N> point) const {
    size_t place = 0;
    for (int d = 0; d < N; ++d)
      place = place * whole[d] + (point[d] + whole[d]) % whole[d];
    return wraps || whole.contains(point) ? cells[place] : 0;
  }

  extent<N> whole;
  bool wraps;
  Words cells;
};

template <int N>
void expectSameAsOneProcess(extent<N> whole, int halo, mpi::edges edges) {
  constexpr int steps = 3;
  PlainField<N> plain{whole, edges == mpi::edges::periodic, randomWords(whole.size())};
  const mpi::partition<N> split(*job, whole, halo, edges);
  const Words zeros(split.field_extent().size());
  Words first = zeros, second = zeros;
  array_view<unsigned, N> now(split.field_extent(), first), next(split.field_extent(), second);
  copy(array_view<const unsigned, N>(whole, plain.cells).section(split.origin(), split.block()),
       split.block_of(now));

  mpi::halo_exchange<unsigned, N> halos(split);
  for (int step = 0; step < steps; ++step, std::swap(now, next)) {
    halos.update(now, [=](index<N> i) restrict(amp) { next[i] = mixWindow(i, halo, now); });
    const extent<N> window = extent<N>() + (2 * halo + 1);
    plain.cells = tabulate<unsigned>(whole.size(), [&](int cell) {
      unsigned state = 0;
      for (unsigned number = 0; number < window.size(); ++number)
        state = mix(state, plain(pointAt(cell, whole) + pointAt(number, window) - halo));
      return state;
    });
  }
  const int root = job->size() - 1;
  expectEqual(mpi::gather(split, now, root), job->rank() == root ? plain.cells : Words());
}

TEST(Halos, GiveTheFieldOfOneProcess) {
  for (const mpi::edges edges : {mpi::edges::open, mpi::edges::periodic}) {
    expectSameAsOneProcess(extent<1>(103), 3, edges);
    expectSameAsOneProcess(extent<2>(37, 41), 1, edges);
    expectSameAsOneProcess(extent<2>(5, 9), 2, edges);
    expectSameAsOneProcess(extent<2>(7, 5), 0, edges);
    expectSameAsOneProcess(extent<3>(7, 10, 11), 1, edges);
  }
}

TEST(Halos, RefuseAFieldOfAnotherExtent) {
  const mpi::partition<2> split(*job, extent<2>(8, 8), 1);
  mpi::halo_exchange<unsigned, 2> halos(split);
  const array_view<unsigned, 2> wrong(split.block());
  EXPECT_REFUSED(halos.start(wrong), "but its block and halo have");
  EXPECT_REFUSED(halos.finish(), "no exchange has been started");
  const array_view<unsigned, 2> given(job->rank() == 0 ? split.block() : split.field_extent());
  EXPECT_REFUSED(mpi::gather(split, given), "rank 0 has ");
}

TEST(Partition, CutsAsLittleAsItCan) {
  const int ranks = job->size();
  EXPECT_EQ(mpi::partition<2>(*job, extent<2>(10, 1000)).grid(), extent<2>(1, ranks));
  EXPECT_EQ(mpi::partition<2>(*job, extent<2>(99, 99)).grid(),
            ranks == 4 ? extent<2>(2, 2) : extent<2>(ranks, 1));
  EXPECT_REFUSED(mpi::partition<1>(*job, extent<1>(3 * ranks - 1), 3), "no thinner than a halo of 3");
}

TEST(AllReduce, CombinesInTheOrderOfTheRanks) {
  const int rank = job->rank(), ranks = job->size();
  EXPECT_EQ(mpi::all_reduce(*job, 1 << rank), (1 << ranks) - 1);
  EXPECT_EQ(mpi::all_reduce(*job, rank + 0.5, [](double, double later) { return later; }), ranks - 0.5);
  std::vector<int> numbers{1, 7, rank, 7};
  const array_view<int, 2> view(2, 2, numbers);
  mpi::all_reduce(*job, view.section(0, 0, 2, 1));
  EXPECT_EQ(contents(view), (std::vector{ranks, 7, ranks * (ranks - 1) / 2, 7}));
  if (ranks == 1)
    return;
  EXPECT_REFUSED(mpi::all_reduce(*job, view[0].section(0, rank == 0 ? 1 : 2)), "different sizes");
  EXPECT_REFUSED(mpi::partition<1>(*job, extent<1>(50 + rank)), "different sizes");
  EXPECT_EQ(view(0, 0), ranks);
}

void act(const std::string& way) {
  uint32_t threads = 0;
  if (way == "threads" && reamp_thread_count(&threads) == REAMP_OK)
    std::printf("%u threads on %ls\n", threads, job->view().accelerator.device_path.c_str());
  const mpi::partition<1> split(*job, extent<1>(100), 1);
  mpi::halo_exchange<unsigned, 1> halos(split);
  Words cells(split.field_extent().size());
  const array_view<unsigned> field(cells);
  halos.start(field);
  if (job->rank() == job->size() - 1) {
    if (way == "throw" || way == "catch")
      throw std::runtime_error("the disk is full");
    if (way == "exit")
      std::exit(0);
    if (way == "return")
      return;
  }
  halos.finish();
  mpi::all_reduce(*job, 1);
}

int run(int argc, char** argv) {
  mpi::job own;
  job = &own;
  testing::InitGoogleTest(&argc, argv);
  if (argc == 1)
    return RUN_ALL_TESTS();
  act(argv[1]);
  return 0;
}

} // namespace

int main(int argc, char** argv) {
  if (argc == 1 || argv[1] != std::string("catch"))
    return run(argc, argv);
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "caught: %s\n", error.what());
  }
}
