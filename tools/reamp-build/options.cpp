#include "options.h"

#include "text/decoding.h"

#include <optional>

namespace reamp::project {

const char* const kBuildHelp = R"(usage: reamp build FILE [OPTION...] [-- COMPILER-OPTION...]

Builds a Visual Studio solution (.sln) or project (.vcxproj), and changes none of its files.

  -o OUTPUT             The program's path, or a folder if there are several programs
  -c, --config NAME     Such as Debug or 'Debug|Win32'. The default is Release, for x64 if there is one
  --platform NAME       Such as Win32. It only chooses settings: the program has 64 bits
  --target TRIPLE       x86_64-w64-mingw32 builds for Windows, and not for this machine
  --project NAME        Build only this project of the solution, and what it needs. It may be repeated
  -p NAME=VALUE         Set an MSBuild property
  --encoding NAME       The code page of the files that are neither UTF-8 nor UTF-16, in place of a guess
  --build-dir FOLDER    The default is reamp-build/CONFIGURATION beside FILE
  --cmake               Write a CMakeLists.txt beside FILE, or to OUTPUT, and build nothing
  -j N                  Run at most N jobs at a time
  -v, --verbose         Show each command
  --help                Print this text
)";

namespace {

/// Knows `-j 4`, `-j4`, `--config Debug` and `--config=Debug`.
class OptionReader {
public:
  explicit OptionReader(std::span<char* const> arguments) : rest_(arguments) {}

  bool atEnd() const { return rest_.empty(); }

  std::string next() {
    std::string word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  bool takeFlag(std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, rest_.front()) != 0 && !next().empty();
  }

  std::optional<std::string> takeValue(std::initializer_list<std::string_view> names) {
    for (std::string_view name : names) {
      const std::string start = std::string(name) + (name.size() > 2 ? "=" : "");
      if (takeFlag({name})) {
        if (atEnd() || *rest_.front() == '\0')
          throw BuildUsageError(std::string(name) + " needs a value");
        return next();
      }
      if (std::string_view(rest_.front()).starts_with(start))
        return next().substr(start.size());
    }
    return std::nullopt;
  }

private:
  std::span<char* const> rest_;
};

void readOption(OptionReader& reader, BuildOptions& options) {
  Request& request = options.request;
  if (reader.takeFlag({"--"})) {
    while (!reader.atEnd())
      options.compilerOptions.push_back(reader.next());
  } else if (reader.takeFlag({"--help", "-h"})) {
    options.wantsHelp = true;
  } else if (reader.takeFlag({"--cmake"})) {
    options.writesCmake = true;
  } else if (reader.takeFlag({"-v", "--verbose"})) {
    options.ninjaOptions.emplace_back("-v");
  } else if (auto output = reader.takeValue({"-o"})) {
    options.output = *output;
  } else if (auto name = reader.takeValue({"-c", "--config", "--configuration"})) {
    request.configuration = name->substr(0, name->find('|'));
    if (name->find('|') != std::string::npos)
      request.platform = name->substr(name->find('|') + 1);
  } else if (auto platform = reader.takeValue({"--platform"})) {
    request.platform = *platform;
  } else if (auto target = reader.takeValue({"--target"})) {
    if (*target != kWindowsTarget)
      throw BuildUsageError("--target takes only " + kWindowsTarget + ", not '" + *target + "'");
    options.compilerOptions.push_back("--target=" + *target);
  } else if (auto project = reader.takeValue({"--project"})) {
    request.projects.push_back(*project);
  } else if (auto property = reader.takeValue({"-p"})) {
    if (property->find('=') == std::string::npos)
      throw BuildUsageError("-p needs NAME=VALUE, not '" + *property + "'");
    request.reading.properties[property->substr(0, property->find('='))] =
        property->substr(property->find('=') + 1);
  } else if (auto encoding = reader.takeValue({"--encoding"})) {
    if (!text::isKnownEncoding(*encoding))
      throw BuildUsageError("there is no encoding '" + *encoding + "'; 'iconv -l' lists them");
    request.reading.codePage = *encoding;
    options.compilerOptions.push_back("-finput-charset=" + *encoding);
  } else if (auto folder = reader.takeValue({"--build-dir"})) {
    options.buildFolder = std::filesystem::absolute(*folder).lexically_normal();
  } else if (auto jobs = reader.takeValue({"-j"})) {
    if (jobs->find_first_not_of("0123456789") != std::string::npos)
      throw BuildUsageError("-j needs a number, not '" + *jobs + "'");
    options.ninjaOptions.push_back("-j" + *jobs);
  } else if (std::string word = reader.next(); word.starts_with('-') || word.empty()) {
    throw BuildUsageError("there is no option '" + word + "'");
  } else if (!request.file.empty()) {
    throw BuildUsageError("it builds one file, but '" + word + "' is a second");
  } else {
    request.file = std::filesystem::absolute(word).lexically_normal();
  }
}

} // namespace

BuildOptions parseBuildOptions(std::span<char* const> arguments) {
  BuildOptions options;
  for (OptionReader reader(arguments); !reader.atEnd();)
    readOption(reader, options);
  if (options.request.file.empty() && !options.wantsHelp)
    throw BuildUsageError("name a .sln or .vcxproj file");
  options.request.isForWindows =
      std::ranges::count(options.compilerOptions, "--target=" + kWindowsTarget) != 0;
  if (options.request.isForWindows && options.writesCmake)
    throw BuildUsageError("--cmake writes a file for this machine, and takes no --target");
  return options;
}

} // namespace reamp::project
