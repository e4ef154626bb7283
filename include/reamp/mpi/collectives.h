// All ranks call these, in the same order. A mismatch throws on all of them, before anything is written.
#pragma once

#include <reamp/mpi/partition.h>

namespace reamp::mpi {
namespace detail {

// MPI calls a plain function, from within this thread's wait.
template <class T, class Op>
void reduce_across(channel& ranks, T* values, int count, const Op& op) {
  static const Op* current = nullptr;
  current = &op;
  MPI_Op handle;
  MPI_Op_create(
      [](void* earlier, void* later, int* length, MPI_Datatype*) {
        for (int i = 0; i < *length; ++i)
          static_cast<T*>(later)[i] =
              (*current)(static_cast<const T*>(earlier)[i], static_cast<const T*>(later)[i]);
      },
      /*commute=*/0, &handle);
  const datatype element(sizeof(T));
  MPI_Request request;
  MPI_Iallreduce(MPI_IN_PLACE, values, count, element, handle, ranks.communicator, &request);
  ranks.await(request, "reamp::mpi::all_reduce");
  MPI_Op_free(&handle);
}

} // namespace detail

// Combines one value from each rank, in their order. The operator runs on the host.
template <class T, class Op = std::plus<>>
T all_reduce(job& ranks, T value, const Op& op = {}) {
  channel_of(ranks).agree("reamp::mpi::all_reduce", {sizeof(T)});
  detail::reduce_across(channel_of(ranks), &value, 1, op);
  return value;
}

// The same for each element, in place.
template <class T, int N, class Op = std::plus<>>
void all_reduce(job& ranks, const Concurrency::array_view<T, N>& values, const Op& op = {}) {
  Concurrency::extent<N> shape = values.extent;
  std::vector<std::int64_t> sizes{sizeof(T), N, shape.size()};
  sizes.insert(sizes.end(), &shape[0], &shape[0] + N);
  channel_of(ranks).agree("reamp::mpi::all_reduce", sizes);
  std::vector<T> dense(detail::amp_detail::to_dimension("reamp::mpi::all_reduce", shape.size()));
  Concurrency::copy(values, dense.data());
  detail::reduce_across(channel_of(ranks), dense.data(), static_cast<int>(dense.size()), op);
  Concurrency::copy(dense.data(), values);
}

// Gives the root the whole domain in row-major order, from each rank's field. The others get nothing.
template <class Field, int N>
auto gather(const partition<N>& split, const Field& field, int root = 0) {
  using T = std::remove_const_t<typename Field::value_type>;
  detail::channel& ranks = channel_of(split.ranks());
  ranks.agree("reamp::mpi::gather", {sizeof(T), root}, split.misfit(field.extent));
  if (root < 0 || root >= ranks.size)
    detail::amp_detail::refuse("reamp::mpi::gather: there is no rank " + std::to_string(root));

  Concurrency::extent<N> whole = split.whole();
  Concurrency::extent<N> block = split.block();
  std::size_t count = ranks.rank == root ? 1 : 0;
  for (int d = 0; d < N; ++d)
    count *= static_cast<std::size_t>(whole[d]);
  std::vector<T> all(count);
  std::vector<T> own(block.size());
  Concurrency::copy(split.block_of(field), own.data());

  const detail::datatype element(sizeof(T));
  const int tag = ranks.first_tag(1);
  std::vector<MPI_Request> requests;
  MPI_Isend(own.data(), 1, detail::datatype(element, N, &block[0], &block[0], &Concurrency::index<N>()[0]),
            root, tag, ranks.communicator, &requests.emplace_back());
  for (int rank = 0; ranks.rank == root && rank < ranks.size; ++rank)
    MPI_Irecv(all.data(), 1,
              detail::datatype(element, N, &whole[0], &split.block(rank)[0], &split.origin(rank)[0]), rank,
              tag, ranks.communicator, &requests.emplace_back());
  ranks.await(requests, "reamp::mpi::gather");
  return all;
}

} // namespace reamp::mpi
