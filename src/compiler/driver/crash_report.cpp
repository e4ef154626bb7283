#include "compiler/driver/crash_report.h"

#include "compiler/pipeline/kernel_in_hand.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <filesystem>
#include <fstream>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace reamp::compiler {
namespace {

using llvm::StringRef;
using Words = std::vector<StringRef>;

/// Keeps the report's own compilers from reporting.
constexpr const char* kReportingVariable = "REAMP_DETAIL_REPORTING";
constexpr unsigned kMostSeconds = 60;

enum ReporterWord { Program, Option, Kernel, Source, FirstArgument };

std::vector<const char*>& reporterWords() {
  static auto* words = new std::vector<const char*>(FirstArgument, "");
  return *words;
}

void runReporter(void*) {
  std::vector<const char*>& words = reporterWords();
  words[Kernel] = KernelInHand::place();
  if (pid_t child = 0;
      posix_spawn(&child, words[Program], nullptr, nullptr, const_cast<char**>(words.data()), environ) == 0)
    waitpid(child, nullptr, 0);
}

std::string forShell(const Words& words) {
  std::string line;
  for (StringRef word : words) {
    line += line.empty() ? "'" : " '";
    for (char character : word)
      line += character == '\'' ? "'\\''" : std::string(1, character);
    line += "'";
  }
  return line;
}

bool preprocess(Words command, StringRef source, const std::string& output) {
  llvm::erase_if(command, [&](StringRef word) {
    return word != source && !word.starts_with("-") &&
           llvm::is_contained({".c", ".cc", ".cpp", ".cxx", ".cu"}, llvm::sys::path::extension(word).lower());
  });
  command.insert(command.end(), {"-E", "-o", output, "-MF", "/dev/null"});
  return llvm::sys::ExecuteAndWait(command[0], command, std::nullopt, {"", "", ""}, kMostSeconds) == 0;
}

bool shapesCode(StringRef word) {
  auto begins = [&](StringRef start) { return word.starts_with(start); };
  // Without the options for warnings, one that is an error by default would end the compile early.
  return (word == "-w" ||
          llvm::any_of(Words{"-std=", "-O", "-f", "-m", "-g", "-Wno-", "--target=", "--reamp-"}, begins)) &&
         !begins("--reamp-instead-of") && !begins("-finput-charset");
}

/// Where the source cannot stand alone, it repeats the command in place.
std::string writeReproducer(const Words& command, StringRef source, const std::string& folder) {
  const std::string copy = source.ends_with(".cu") ? "source.cu.ii" : "source.ii";
  if (source.empty() || !preprocess(command, source, folder + "/" + copy))
    return "cd " + forShell({std::filesystem::current_path().string()}) + " && exec " + forShell(command);
  Words options{"-c", copy};
  llvm::copy_if(command, std::back_inserter(options), shapesCode);
  return R"sh(cd "$(dirname "$0")" && exec "${REAMP_CXX:-reamp++}" )sh" + forShell(options);
}

} // namespace

void prepareCrashReport(const std::string& program, std::span<const char* const> arguments) {
  if (std::getenv(kReportingVariable))
    return;
  std::vector<const char*>& words = reporterWords();
  words[Program] = strdup(program.c_str());
  words[Option] = kCrashReportOption;
  llvm::append_range(words, arguments);
  words.push_back(nullptr);
  llvm::sys::AddSignalHandler(runReporter, nullptr);
}

void noteSourceInHand(const char* file) {
  reporterWords()[Source] = file;
}

int reportCrash(const std::string& program, std::span<const char* const> arguments) {
  if (arguments.size() < FirstArgument - Kernel)
    return 2;
  setenv(kReportingVariable, "1", 1);
  const StringRef kernel = arguments[0];
  const StringRef source = arguments[1];
  llvm::errs() << (!kernel.empty()   ? kernel + ": internal error: Reamp failed while it built this kernel\n"
                   : !source.empty() ? source + ": internal error: Reamp failed while it compiled this file\n"
                                     : llvm::Twine("reamp++: internal error\n"));
  llvm::SmallString<128> folder;
  if (llvm::sys::fs::createUniqueDirectory("reamp-crash", folder))
    return 1;
  Words command{program};
  llvm::append_range(command, arguments.subspan(FirstArgument - Kernel));
  const std::string script = (folder + "/repeat.sh").str();
  std::ofstream(script) << "#!/bin/sh\n# Reamp " REAMP_VERSION "\n"
                        << writeReproducer(command, source, folder.str().str()) << '\n';
  llvm::errs() << "reamp++: note: 'sh " << script
               << "' repeats it; please send that folder with your report\n";
  return 0;
}

} // namespace reamp::compiler
