// Times each workload on the contenders, and prints lines of tab-separated fields for bench/report.py:
//
//   contender  VENUE  NAME  DESCRIPTION
//   absent     VENUE  NAME  REASON
//   time       VENUE  NAME  KERNEL  SIZE  RANK  SECONDS  SPREAD
//
// A wrong result fails the run.
#include "measure.h"
#include "plugins.h"
#include "workloads.h"

#include <charconv>
#include <cstdio>
#include <cstring>
#include <memory>
#include <regex>

namespace bench {
namespace {

struct Options {
  std::string venueName;
  Venue venue = Venue::Cpu;
  std::regex only;
  int repeats = 0;
};

/// One problem. A result that equals the last right one needs no second check.
struct Contest {
  const Workload& workload;
  Problem problem;
  Bytes rightResult{};

  bool accepts(Bytes result, uint64_t launches) {
    if (result.size() != problem.output.size())
      return false;
    if ((workload.accumulates || rightResult.empty() ||
         std::memcmp(result.data(), rightResult.data(), result.size()) != 0) &&
        !workload.isCorrect(problem, result, launches))
      return false;
    rightResult = std::move(result);
    return true;
  }
};

/// Checks the first launch, since later ones may hide a fault, as 32 doublings do.
class CheckedRun {
public:
  CheckedRun(Contest& contest, const Contender& contender)
      : contest_(contest), contender_(contender),
        run_(contender.kernels->at(contest.workload.kernel)(contest.problem, contender.device)) {
    counting().launch();
    check();
  }

  const Contender& contender() const { return contender_; }

  Run counting() {
    return {[this] {
              ++launches_;
              run_.launch();
            },
            run_.wait, run_.result};
  }

  void check() const {
    run_.wait();
    if (!contest_.accepts(run_.result(), launches_))
      throw std::runtime_error(contender_.name + " gave a wrong result");
  }

private:
  Contest& contest_;
  const Contender& contender_;
  Run run_;
  uint64_t launches_ = 0;
};

void measure(const Workload& workload, int size, std::span<const Contender> contenders,
             const Options& options) {
  Contest contest{workload, workload.make(size)};
  std::vector<std::unique_ptr<CheckedRun>> checked;
  std::vector<Run> runs;
  for (const Contender& contender : contenders) {
    if (!contender.kernels->contains(workload.kernel))
      continue;
    checked.push_back(std::make_unique<CheckedRun>(contest, contender));
    runs.push_back(checked.back()->counting());
  }
  const std::vector<Timing> timings = measureInTurns(runs, options.repeats);
  for (size_t i = 0; i < checked.size(); ++i) {
    checked[i]->check();
    std::printf("time\t%s\t%s\t%s\t%d\t%d\t%g\t%.3f\n", options.venueName.c_str(),
                checked[i]->contender().name.c_str(), workload.kernel, size, workload.rank,
                timings[i].medianSeconds, timings[i].spread);
  }
}

int sizeOf(const Workload& workload, const Options& options) {
  if (options.venueName == "checked")
    return workload.sizeOnCpu / (workload.rank == 1 ? 4 : 2);
  return options.venue == Venue::Cpu ? workload.sizeOnCpu : workload.sizeOnGpu;
}

/// Returns false if something went wrong.
bool measureAll(std::span<const Contender> contenders, const Options& options) {
  bool isSound = true;
  for (std::span<const Workload> workloads : {kernelWorkloads(), runtimeWorkloads()}) {
    for (const Workload& workload : workloads) {
      const int size = sizeOf(workload, options);
      if (size == 0 || !std::regex_search(workload.kernel, options.only))
        continue;
      try {
        std::fprintf(stderr, "%s: %s, %d\n", options.venueName.c_str(), workload.kernel, size);
        measure(workload, size, contenders, options);
      } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s FAILED: %s\n", workload.kernel, error.what());
        isSound = false;
      }
    }
  }
  return isSound;
}

/// None if the first, which the others are compared with, is absent.
std::vector<Contender> loadContenders(const char* folder, std::span<char*> names, const Options& options) {
  std::vector<Contender> contenders;
  for (const char* name : names) {
    try {
      const Contender& loaded = contenders.emplace_back(loadContender(folder, name));
      std::printf("contender\t%s\t%s\t%s\n", options.venueName.c_str(), name, loaded.description.c_str());
    } catch (const Unavailable& reason) {
      std::printf("absent\t%s\t%s\t%s\n", options.venueName.c_str(), name, reason.what());
      if (contenders.empty())
        break;
    }
  }
  return contenders;
}

int run(std::span<char*> arguments) {
  constexpr size_t firstContender = 4;
  if (arguments.size() <= firstContender)
    throw std::invalid_argument("usage: reamp-bench FOLDER VENUE KERNELS REPEATS CONTENDER...");
  Options options;
  options.venueName = arguments[1];
  options.venue = options.venueName == "gpu" ? Venue::Gpu : Venue::Cpu;
  options.only = arguments[2];
  const std::string_view repeats = arguments[3];
  if (std::from_chars(repeats.begin(), repeats.end(), options.repeats).ptr != repeats.end() ||
      options.repeats < 1)
    throw std::invalid_argument("the number of repeats must be a whole number from 1");
  const std::vector<Contender> contenders =
      loadContenders(arguments[0], arguments.subspan(firstContender), options);
  return contenders.empty() || measureAll(contenders, options) ? 0 : 1;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  return bench::run(std::span(argv, argc).subspan(1));
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench: %s\n", error.what());
  return 2;
}
