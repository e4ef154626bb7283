// The ranks' own communicator, on which no wait outlasts a rank that has left.
//
// All ranks make the same waits in the same order. One that leaves tells the two beside it how many it made.
// If any rank goes on after that, so does the neighbour of one that left, and that ends the job.
#pragma once

// Open MPI's and MPICH's C++ classes would need a library of their own.
#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX 1
#endif
#ifndef MPICH_SKIP_MPICXX
#define MPICH_SKIP_MPICXX 1
#endif

#include <amp.h>
#include <mpi.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace reamp::mpi::detail {

namespace amp_detail = Concurrency::reamp_detail;

[[noreturn]] inline void end_job(const std::string& reason) {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  std::fflush(stdout);
  std::fprintf(stderr, "reamp: rank %d ends the job: %s\n", rank, reason.c_str());
  MPI_Abort(MPI_COMM_WORLD, 1);
  std::_Exit(1);
}

class datatype {
public:
  explicit datatype(std::size_t bytes) {
    MPI_Type_contiguous(static_cast<int>(bytes), MPI_BYTE, &handle_);
    MPI_Type_commit(&handle_);
  }

  // A box within a larger one.
  datatype(const datatype& element, int rank, const int* whole, const int* sizes, const int* origin) {
    MPI_Type_create_subarray(rank, whole, sizes, origin, MPI_ORDER_C, element, &handle_);
    MPI_Type_commit(&handle_);
  }

  datatype(const datatype&) = delete;
  datatype& operator=(const datatype&) = delete;
  ~datatype() { MPI_Type_free(&handle_); }

  operator MPI_Datatype() const { return handle_; }

private:
  MPI_Datatype handle_;
};

class channel {
public:
  explicit channel(MPI_Comm parent) {
    MPI_Comm_dup(parent, &communicator);
    MPI_Comm_set_errhandler(communicator, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(communicator, &rank);
    MPI_Comm_size(communicator, &size);
    for (int side : {0, 1})
      MPI_Irecv(&waits_of_[side], 1, MPI_UINT64_T, neighbour(side), farewell_tag, communicator,
                &farewells_[side]);
  }
  channel(const channel&) = delete;
  channel& operator=(const channel&) = delete;

  // Leaves the requests null.
  void await(std::vector<MPI_Request>& requests, const char* operation) {
    ++waits_;
    const auto own = static_cast<std::ptrdiff_t>(requests.size());
    requests.insert(requests.end(), farewells_.begin(), farewells_.end());
    const auto is_open = [](MPI_Request request) { return request != MPI_REQUEST_NULL; };
    for (int finished = 0;
         check_neighbours(operation), std::any_of(requests.begin(), requests.begin() + own, is_open);) {
      MPI_Waitany(static_cast<int>(requests.size()), requests.data(), &finished, MPI_STATUS_IGNORE);
      std::copy(requests.begin() + own, requests.end(), farewells_.begin());
    }
    requests.clear();
  }

  void await(MPI_Request request, const char* operation) {
    std::vector<MPI_Request> requests{request};
    await(requests, operation);
  }

  // Throws on every rank, unless all give the same numbers and none has a problem.
  void agree(const char* operation, std::vector<std::int64_t> numbers, const std::string& problem = "") {
    constexpr std::size_t count = 16;
    numbers.resize(count - 1);
    numbers.push_back(static_cast<std::int64_t>(std::hash<std::string>()(operation) >> 1));
    std::array<std::int64_t, 2 * count + 1> most{};
    for (std::size_t i = 0; i < count; ++i) {
      most[i] = numbers[i];
      most[count + i] = -numbers[i];
    }
    most.back() = problem.empty() ? -1 : rank;
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, most.data(), most.size(), MPI_INT64_T, MPI_MAX, communicator, &request);
    await(request, operation);

    const auto refuse = [&](const std::string& reason) { amp_detail::refuse(operation + (": " + reason)); };
    if (most[count - 1] != -most[2 * count - 1])
      refuse("another rank is in another operation");
    if (most.back() >= 0)
      refuse(problem.empty() ? "rank " + std::to_string(most.back()) + " has a view of the wrong extent"
                             : problem);
    for (std::size_t i = 0; i < count; ++i)
      if (most[i] != -most[count + i])
        refuse("the ranks give different sizes or arguments");
  }

  // The first of `count` tags for the exchange that begins now. They go round the range that every MPI has.
  int first_tag(int count) {
    if (next_tag_ + count > least_tags)
      next_tag_ = farewell_tag + 1;
    return std::exchange(next_tag_, next_tag_ + count);
  }

  // After a failure it does not wait for the others.
  void leave(bool has_failed) {
    for (int side : {0, 1})
      MPI_Send(&waits_, 1, MPI_UINT64_T, neighbour(side), farewell_tag, communicator);
    for (MPI_Request& farewell : farewells_)
      if (has_failed && farewell != MPI_REQUEST_NULL)
        MPI_Cancel(&farewell);
    MPI_Waitall(2, farewells_.data(), MPI_STATUSES_IGNORE);
    if (has_failed)
      return;
    check_neighbours("the last operation");
    MPI_Comm_free(&communicator);
  }

  MPI_Comm communicator;
  int rank = 0;
  int size = 1;

private:
  static constexpr int farewell_tag = 0;
  static constexpr int least_tags = 32768;

  int neighbour(int side) const {
    const int other = side == 0 ? rank - 1 : rank + 1;
    return other < 0 || other == size ? MPI_PROC_NULL : other;
  }

  void check_neighbours(const char* operation) const {
    for (int side : {0, 1})
      if (farewells_[side] == MPI_REQUEST_NULL && waits_of_[side] < waits_)
        end_job("rank " + std::to_string(neighbour(side)) + " has left before " + operation);
  }

  std::uint64_t waits_ = 0;
  int next_tag_ = farewell_tag + 1;
  std::array<std::uint64_t, 2> waits_of_{UINT64_MAX, UINT64_MAX};
  std::array<MPI_Request, 2> farewells_{};
};

} // namespace reamp::mpi::detail
