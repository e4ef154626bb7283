#pragma once

#include <reamp/mpi/channel.h>

#include <sched.h>

namespace reamp::mpi {
namespace detail {

// Starts and ends MPI, unless the program has started it.
class library {
public:
  library() {
    int has_started = 0;
    int has_ended = 0;
    MPI_Initialized(&has_started);
    MPI_Finalized(&has_ended);
    if (has_ended)
      amp_detail::refuse("reamp::mpi::job: MPI has been finalized, and cannot start again");
    is_own_ = !has_started;
    if (int level = 0; is_own_)
      MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &level);
    outer_handler_ = std::set_terminate(report_exception);
  }
  library(const library&) = delete;
  library& operator=(const library&) = delete;

  // MPI_Finalize would wait for the others. Until it exits, the program can still say what went wrong.
  ~library() {
    std::set_terminate(outer_handler_);
    if (is_own_ && is_failing())
      std::atexit([] { end_job("it has left through an exception"); });
    else if (is_own_)
      MPI_Finalize();
  }

  bool is_failing() const { return std::uncaught_exceptions() > exceptions_; }

private:
  [[noreturn]] static void report_exception() {
    try {
      if (const std::exception_ptr thrown = std::current_exception())
        std::rethrow_exception(thrown);
    } catch (const std::exception& error) {
      end_job(error.what());
    } catch (...) {
      end_job("nothing caught an exception");
    }
    end_job("std::terminate was called");
  }

  bool is_own_ = false;
  int exceptions_ = std::uncaught_exceptions();
  std::terminate_handler outer_handler_ = nullptr;
};

// The most ranks of a machine that may run on one of this rank's CPUs.
inline int count_sharers(MPI_Comm machine) {
  constexpr int most_cpus = 8192;
  std::array<cpu_set_t, most_cpus / CPU_SETSIZE> allowed{};
  const bool is_known = sched_getaffinity(0, sizeof allowed, allowed.data()) == 0;
  std::vector<int> own(most_cpus);
  for (int cpu = 0; cpu < most_cpus; ++cpu)
    own[cpu] = !is_known || CPU_ISSET_S(cpu, sizeof allowed, allowed.data());
  std::vector<int> users(most_cpus);
  MPI_Allreduce(own.data(), users.data(), most_cpus, MPI_INT, MPI_SUM, machine);
  int most = 1;
  for (int cpu = 0; cpu < most_cpus; ++cpu)
    most = (std::max)(most, own[cpu] * users[cpu]);
  return most;
}

inline Concurrency::accelerator choose_device(int local_rank) {
  using Concurrency::accelerator;
  const char* named = std::getenv("CPPAMP_DEFAULT_ACCELERATOR");
  if (!named || !*named) {
    std::vector<accelerator> gpus;
    for (const accelerator& device : accelerator::get_all())
      if (!device.is_emulated)
        gpus.push_back(device);
    if (!gpus.empty())
      accelerator::set_default(gpus[local_rank % gpus.size()].device_path);
  }
  return accelerator();
}

} // namespace detail

// This process's part in the job. It gives the rank its default device and its share of the machine's cores.
class job {
public:
  explicit job(MPI_Comm ranks = MPI_COMM_WORLD) : channel_(ranks), device_(settle_on_machine()) {}
  ~job() { channel_.leave(library_.is_failing()); }

  int rank() const { return channel_.rank; }
  int size() const { return channel_.size; }
  // Among the ranks on this machine.
  int local_rank() const { return local_rank_; }
  int local_size() const { return local_size_; }
  Concurrency::accelerator_view view() const { return device_.default_view; }

  [[noreturn]] void abort(const std::string& reason) const { detail::end_job(reason); }

private:
  friend detail::channel& channel_of(job& own) { return own.channel_; }

  Concurrency::accelerator settle_on_machine() try {
    MPI_Comm machine;
    MPI_Comm_split_type(channel_.communicator, MPI_COMM_TYPE_SHARED, rank(), MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank_);
    MPI_Comm_size(machine, &local_size_);
    const int sharers = detail::count_sharers(machine);
    MPI_Comm_free(&machine);
    detail::amp_detail::check(reamp_share_processors(sharers, local_size_));
    return detail::choose_device(local_rank_);
  } catch (const std::exception& error) {
    detail::end_job(error.what());
  }

  detail::library library_;
  detail::channel channel_;
  int local_rank_ = 0;
  int local_size_ = 1;
  Concurrency::accelerator device_;
};

} // namespace reamp::mpi
