#pragma once

#include <reamp/mpi/job.h>

namespace reamp::mpi {

enum class edges { open, periodic };

// Splits an extent into one block for each rank. A rank keeps its block in a field, with a halo all around.
template <int N>
class partition {
  static_assert(N <= 6, "a partition has at most 6 dimensions");

  using extent = Concurrency::extent<N>;
  using index = Concurrency::index<N>;

public:
  // All ranks construct it, with the same arguments.
  partition(job& ranks, const extent& whole, int halo = 0, edges kind = edges::open)
      : job_(&ranks), whole_(whole), halo_(halo), edges_(kind) {
    std::vector<std::int64_t> arguments{N, halo, static_cast<int>(kind)};
    arguments.insert(arguments.end(), &whole_[0], &whole_[0] + N);
    channel_of(ranks).agree("reamp::mpi::partition", arguments);
    extent trial;
    if (halo >= 0)
      choose_grid(0, ranks.size(), trial);
    if (grid_[0] == 0)
      detail::amp_detail::refuse(
          "reamp::mpi::partition: the extent " + detail::amp_detail::describe(&whole_[0], N) +
          " cannot be split into " + std::to_string(ranks.size()) +
          " blocks that are not empty, and no thinner than a halo of " + std::to_string(halo));
  }

  job& ranks() const { return *job_; }
  extent whole() const { return whole_; }
  int halo() const { return halo_; }
  // The blocks along each dimension. The ranks count through them in row-major order.
  extent grid() const { return grid_; }

  // Where a rank's block begins in the whole.
  index origin() const { return origin(job_->rank()); }
  index origin(int rank) const { return corner(place_of(rank)); }

  extent block() const { return block(job_->rank()); }
  extent block(int rank) const { return extent() + (corner(place_of(rank) + 1) - origin(rank)); }

  // Of this rank's fields. An index of a field plus field_origin() is one of the whole.
  extent field_extent() const { return block() + 2 * halo_; }
  index field_origin() const { return origin() - halo_; }

  template <class Field>
  auto block_of(Field&& field) const {
    if (const std::string problem = misfit(field.extent); !problem.empty())
      detail::amp_detail::refuse("reamp::mpi::partition: " + problem);
    return field.section(index() + halo_, block());
  }

  // The rank that many blocks away, or MPI_PROC_NULL beyond an open edge.
  int neighbour(const index& steps) const {
    const index place = place_of(job_->rank()) + steps;
    if (edges_ == edges::open && !grid_.contains(place))
      return MPI_PROC_NULL;
    int rank = 0;
    for (int d = 0; d < N; ++d)
      rank = rank * grid_[d] + (place[d] % grid_[d] + grid_[d]) % grid_[d];
    return rank;
  }

  // What is wrong with a field of that extent, if anything.
  std::string misfit(extent given) const {
    extent wanted = field_extent();
    return given == wanted
               ? ""
               : "the field of rank " + std::to_string(job_->rank()) + " has the extent " +
                     detail::amp_detail::describe(&given[0], N) + ", but its block and halo have " +
                     detail::amp_detail::describe(&wanted[0], N);
  }

private:
  // The grid with the smallest cuts. Among equals it cuts the early dimensions, and so leaves rows long.
  void choose_grid(int dimension, int ranks, extent& trial) {
    if (dimension == N) {
      if (ranks == 1 && (grid_[0] == 0 || cuts_of(trial) < cuts_of(grid_) * (1 - 1e-9)))
        grid_ = trial;
      return;
    }
    for (int& count = trial[dimension] = ranks; count > 0; --count)
      if (ranks % count == 0 && whole_[dimension] / count >= (std::max)(halo_, 1))
        choose_grid(dimension + 1, ranks / count, trial);
  }

  double cuts_of(const extent& grid) const {
    double share = 0;
    for (int d = 0; d < N; ++d)
      share += (grid[d] - 1.0) / whole_[d];
    return share;
  }

  index place_of(int rank) const {
    if (rank < 0 || rank >= job_->size())
      detail::amp_detail::refuse("reamp::mpi::partition: there is no rank " + std::to_string(rank));
    index place;
    for (int d = N; d-- > 0; rank /= grid_[d])
      place[d] = rank % grid_[d];
    return place;
  }

  index corner(const index& place) const {
    index point;
    for (int d = 0; d < N; ++d)
      point[d] = static_cast<int>(std::int64_t{whole_[d]} * place[d] / grid_[d]);
    return point;
  }

  job* job_;
  extent whole_;
  int halo_;
  edges edges_;
  extent grid_;
};

} // namespace reamp::mpi
