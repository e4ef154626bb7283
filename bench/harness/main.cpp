// Runs each comparison and prints a Markdown table. A wrong result fails the run; a missed target does not.
#include "measure.h"
#include "plugins.h"

#include <charconv>
#include <cstdio>
#include <fstream>
#include <set>

namespace bench {
namespace {

struct Options {
  std::filesystem::path folder;
  std::string only;
  int repeats = 15;
};

std::optional<Options> parseOptions(std::span<char*> arguments) {
  if (arguments.size() % 2 == 0)
    return {};
  Options options;
  options.folder = arguments[0];
  for (size_t i = 1; i < arguments.size(); i += 2) {
    const std::string_view name = arguments[i], value = arguments[i + 1];
    if (name == "--only")
      options.only = value;
    else if (name != "--repeats" || value.empty() ||
             std::from_chars(value.begin(), value.end(), options.repeats).ptr != value.end() ||
             options.repeats < 1)
      return {};
  }
  return options;
}

std::string cpuModel() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);)
    if (line.starts_with("model name"))
      return line.substr(line.find(':') + 2);
  return "unknown";
}

std::string rowName(const Comparison& comparison) {
  return comparison.title + " on " + comparison.ours.device;
}

std::string peerName(const Comparison& comparison) {
  const Contender& theirs = comparison.theirs;
  if (theirs.peer == comparison.ours.peer)
    return theirs.peer + " on " + theirs.device;
  return theirs.kernel == comparison.ours.kernel ? theirs.peer : theirs.peer + ", " + theirs.kernel;
}

class Table {
public:
  explicit Table(Options options) : options_(std::move(options)) {
    std::puts("| Work | Peer | Reamp, ms | Peer, ms | Reamp's speed | Target |\n|---|---|--:|--:|--:|---|");
  }

  /// Returns false if the comparison went wrong.
  bool addRow(const Comparison& comparison) {
    std::printf("| %s | %s ", rowName(comparison).c_str(), peerName(comparison).c_str());
    std::fflush(stdout);
    try {
      printTimings(comparison, measure(comparison));
    } catch (const Unavailable& reason) {
      std::printf("| | | | not run: %s |\n", reason.what());
    } catch (const std::exception& error) {
      std::printf("| | | | FAILED: %s |\n", error.what());
      return false;
    }
    return true;
  }

  void printNotes() const {
    std::printf("\n- CPU: %s\n", cpuModel().c_str());
    for (const std::string& description : descriptions_)
      std::printf("- %s\n", description.c_str());
    std::printf(
        "- Each time is one launch with its data in place: the median of %d batches, taken in turns, and in "
        "brackets the distance between the quartiles. Every timed result was checked.\n",
        options_.repeats);
  }

private:
  std::vector<Timing> measure(const Comparison& comparison) {
    const Contender contenders[] = {comparison.ours, comparison.theirs};
    const LoadedKernel kernels[] = {loadKernel(options_.folder, contenders[0]),
                                    loadKernel(options_.folder, contenders[1])};

    const Problem problem = comparison.workload.make();
    std::vector<Run> runs;
    for (size_t i = 0; i < std::size(contenders); ++i) {
      descriptions_.insert(contenders[i].peer + ": " + kernels[i].description);
      runs.push_back(kernels[i].prepare(problem, contenders[i].device));
    }
    std::vector<Timing> timings = measureInTurns(runs, options_.repeats);

    for (size_t i = 0; i < runs.size(); ++i) {
      const std::vector<float> result = runs[i].result();
      if (result.size() != problem.elements() || !comparison.workload.isCorrect(problem, result))
        throw std::runtime_error(contenders[i].peer + " gave a wrong result");
    }
    return timings;
  }

  static void printTimings(const Comparison& comparison, const std::vector<Timing>& timings) {
    for (const Timing& timing : timings)
      std::printf("| %.4g (%.0f%%) ", timing.medianSeconds * 1000, timing.spread * 100);
    const double speed = timings[1].medianSeconds / timings[0].medianSeconds;
    std::printf("| %.2f× ", speed);
    if (comparison.target)
      std::printf("| %g×, %s |\n", *comparison.target, speed >= *comparison.target ? "met" : "MISSED");
    else
      std::puts("| none |");
  }

  Options options_;
  std::set<std::string> descriptions_;
};

int runComparisons(const Options& options) {
  std::vector<Comparison> chosen = comparisons();
  std::erase_if(chosen,
                [&](const Comparison& row) { return rowName(row).find(options.only) == std::string::npos; });
  if (chosen.empty()) {
    std::fprintf(stderr, "bench: no row's name contains '%s'\n", options.only.c_str());
    return 2;
  }

  Table table(options);
  bool sound = true;
  for (const Comparison& comparison : chosen)
    sound &= table.addRow(comparison);
  table.printNotes();
  return sound ? 0 : 1;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
  const auto options = bench::parseOptions(std::span(argv, argc).subspan(1));
  if (!options) {
    std::fputs("usage: bench/run [--only TEXT] [--repeats N]\n", stderr);
    return 2;
  }
  return bench::runComparisons(*options);
}
