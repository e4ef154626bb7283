#include "page.h"
#include "recording.h"

#include <cstring>
#include <fstream>
#include <iostream>

namespace {

namespace fs = std::filesystem;
using namespace reamp::profile;

const char* const kHelp = R"(usage: reamp profile [OPTION...] -- PROGRAM [ARGUMENT...]
       reamp profile [OPTION...] --read TRACE

Runs a program, prints where its time goes, and writes a page with a timeline. It ends with the program's status.

  -o PAGE             The default is reamp-profile.html
  --trace FILE        Keep the trace too, for Perfetto
  --separate-memory   Let the device simd make the copies that a GPU would
  --read TRACE        Run nothing, and read what REAMP_TRACE wrote. It may be repeated
  --help              Print this text
)";

class UsageError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Options {
  fs::path page = "reamp-profile.html";
  fs::path keptTrace;
  std::vector<fs::path> traces;
  char** command = nullptr;
  bool separatesMemory = false;
  bool wantsHelp = false;
};

Options parseOptions(char** words) {
  Options options;
  for (; *words && **words == '-' && std::strcmp(*words, "--") != 0; ++words) {
    const std::string option = *words;
    auto value = [&] {
      ++words;
      if (!*words || **words == '\0')
        throw UsageError(option + " needs a file");
      return *words;
    };
    if (option == "-o")
      options.page = value();
    else if (option == "--trace")
      options.keptTrace = value();
    else if (option == "--read")
      options.traces.emplace_back(value());
    else if (option == "--separate-memory")
      options.separatesMemory = true;
    else if (option == "--help" || option == "-h")
      options.wantsHelp = true;
    else
      throw UsageError("there is no option '" + option + "'");
  }
  options.command = *words && **words == '-' ? words + 1 : words;
  if (!options.wantsHelp && (*options.command != nullptr) == !options.traces.empty())
    throw UsageError("name either a program or a trace");
  return options;
}

[[noreturn]] void failToWrite(const fs::path& file) {
  throw std::runtime_error("cannot write " + file.string() + ": " + std::strerror(errno));
}

/// A long run must not be in vain, and a slip must not destroy an input.
void checkOutput(const fs::path& file, const Options& options) {
  std::vector<fs::path> inputs = options.traces;
  if (*options.command)
    inputs.emplace_back(*options.command);
  std::error_code absent;
  for (const fs::path& input : inputs)
    if (fs::equivalent(file, input, absent))
      throw std::runtime_error(file.string() + " is an input, so it is not overwritten");
  const bool wasThere = fs::exists(fs::symlink_status(file, absent));
  if (!std::ofstream(file, std::ios::app))
    failToWrite(file);
  if (!wasThere)
    fs::remove(file);
}

Profile readAll(const std::vector<fs::path>& traces, const fs::path& keptTrace) {
  std::ofstream kept(keptTrace);
  kept << R"({"otherData":{"reampTraceVersion":)" << kTraceVersion
       << R"(},"displayTimeUnit":"ns","traceEvents":[)";
  const char* separator = "\n";
  Profile profile;
  for (const fs::path& trace : traces)
    readTrace(trace, [&](Json& event) {
      if (kept)
        kept << std::exchange(separator, ",\n") << event;
      profile.add(event);
    });
  if (!keptTrace.empty() && !(kept << "\n]}\n" << std::flush))
    failToWrite(keptTrace);
  return profile;
}

void present(const std::vector<fs::path>& traces, const Options& options) {
  const Profile profile = readAll(traces, options.keptTrace);
  const Report report(profile);
  printReport(report, std::cout);
  if (!(std::ofstream(options.page) << pageOf(profile, report) << std::flush))
    failToWrite(options.page);
  std::cout << "\nThe timeline is in " << options.page.string() << '\n';
}

int profileAsAsked(const Options& options) {
  checkOutput(options.page, options);
  if (!options.keptTrace.empty())
    checkOutput(options.keptTrace, options);
  if (!options.traces.empty()) {
    present(options.traces, options);
    return 0;
  }
  if (options.separatesMemory)
    setenv("REAMP_SEPARATE_MEMORY", "1", 1);
  const Recording recording;
  const int status = recording.run(options.command);
  if (recording.traces().empty()) {
    std::cerr << "reamp profile: " << *options.command << " ended with status " << status
              << " and never used Reamp\n";
    return status == 0 ? 1 : status;
  }
  present(recording.traces(), options);
  return status;
}

} // namespace

int main(int, char** argv) {
  try {
    const Options options = parseOptions(argv + 1);
    if (!options.wantsHelp)
      return profileAsAsked(options);
    std::cout << kHelp;
    return 0;
  } catch (const UsageError& error) {
    std::cerr << "reamp profile: " << error.what() << "\n\n" << kHelp;
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "reamp profile: error: " << error.what() << '\n';
    return 1;
  }
}
