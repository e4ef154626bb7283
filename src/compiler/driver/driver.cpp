#include "compiler/driver/driver.h"

#include "compiler/driver/command_line.h"
#include "compiler/driver/crash_report.h"
#include "compiler/driver/linker.h"
#include "compiler/driver/mode_advice.h"
#include "compiler/driver/module_command.h"
#include "compiler/driver/runtime_library.h"
#include "compiler/driver/visual_cxx_options.h"
#include "compiler/frontend/compile_job.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/Stack.h>
#include <clang/Basic/Version.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Driver/Tool.h>
#include <clang/Driver/ToolChain.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/TargetParser/Host.h>

namespace reamp::compiler {
namespace {

namespace fs = std::filesystem;
using clang::driver::Command;
using clang::driver::Compilation;

fs::path ownProgram(const char* programName) {
  static char addressInProgram = 0;
  return llvm::sys::fs::getMainExecutable(programName, &addressInProgram);
}

fs::path prefixOf(const fs::path& program) {
  return program.parent_path().parent_path();
}

/// The user's arguments come last, so that they can override these.
std::vector<std::string> clangCommand(const CommandLine& command, const CompileOptions& options,
                                      const llvm::Triple& target) {
  std::vector<std::string> words{REAMP_CLANG_PROGRAM,
                                 "--driver-mode=g++",
                                 "-D__REAMP__=1",
                                 "-fdeclspec",
                                 "-Qunused-arguments",
                                 "-Wno-unknown-warning-option",
                                 "-Wno-ignored-optimization-argument"};
  llvm::append_range(words, optionsFor(target));
  if (command.language.visualCxx) {
    llvm::append_range(words, kVisualCxxOptions);
    words.insert(words.end(), {"-D_WIN32", "-D_WIN64", "-isystem", options.compatFolder, "-isystem",
                               options.compatFolder + (target.isOSWindows() ? "/mingw" : "/posix")});
    // A pragma spells a library in any case, and MinGW's files do not.
    if (target.isOSWindows())
      words.emplace_back("-fno-autolink");
    if (!command.namesStandard)
      words.emplace_back("-std=gnu++14");
  }
  if (command.language.allIntegers)
    words.emplace_back("-D__REAMP_ALL_INTEGERS__=1");
  // Moved to the front, the C library's folder would be out of reach of libstdc++'s #include_next.
  if (options.includeFolder != "/usr/include")
    words.insert(words.end(), {"-isystem", options.includeFolder});
  words.insert(words.end(), {"-isystem", options.cudaFolder});
  if (target.isOSWindows())
    words.insert(words.end(), {"-isystem", options.includeFolder + "/reamp/mingw"});
  llvm::append_range(words, command.clangArguments);
  return words;
}

void initializeTargets() {
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
}

void makeDumpFolder(const std::string& folder) {
  if (folder.empty())
    return;
  if (std::error_code error = llvm::sys::fs::create_directories(folder); error || !fs::is_directory(folder))
    throw UsageError("cannot make the folder '" + folder +
                     "' for --reamp-dump: " + (error ? error.message() : "a file has that name"));
}

/// Returns the number of compile jobs. The driver would start a process for each of several.
size_t keepCompileJobsInProcess(Compilation& compilation) {
  size_t count = 0;
  for (Command& job : compilation.getJobs()) {
    job.InProcess = !job.getArguments().empty() && llvm::StringRef(job.getArguments().front()) == "-cc1";
    count += job.InProcess ? 1 : 0;
  }
  return count;
}

Command* findFinalLink(Compilation& compilation) {
  for (Command& job : compilation.getJobs())
    if (job.getCreator().isLinkJob() && !llvm::is_contained(job.getArguments(), llvm::StringRef("-r")))
      return &job;
  return nullptr;
}

/// The objects do not exist yet, so this program runs again in the linker's place.
void prepareLink(Compilation& compilation, Command& link, const fs::path& runtime, const fs::path& program) {
  std::vector<std::string> arguments{kLinkerOption, link.getExecutable()};
  llvm::append_range(arguments, link.getArguments());
  linkStandIns(arguments, prefixOf(program), compilation.getDefaultToolChain().getTriple());
  if (fs::exists(runtime))
    linkRuntime(arguments, runtime, compilation.getDefaultToolChain().getTriple());
  link.replaceExecutable(compilation.getArgs().MakeArgString(program.string()));
  llvm::opt::ArgStringList saved;
  for (const std::string& argument : arguments)
    saved.push_back(compilation.getArgs().MakeArgString(argument));
  link.replaceArguments(std::move(saved));
}

int compileAndLink(const CommandLine& command, const llvm::Triple& requested, const fs::path& program,
                   SourcePosition& firstError) {
  const fs::path prefix = prefixOf(program);
  CompileOptions options{.backend = command.backend,
                         .language = command.language,
                         .includeFolder = prefix / "include",
                         .compatFolder = prefix / "lib/reamp/compat",
                         .cudaFolder = prefix / "include/reamp/cuda",
                         .cudaFiles = command.cudaFiles};
  const std::vector<std::string> texts = clangCommand(command, options, requested);
  const auto words = llvm::map_to_vector(texts, std::mem_fn(&std::string::c_str));

  std::unique_ptr<clang::DiagnosticOptions> diagnosticOptions = clang::CreateAndPopulateDiagOpts(words);
  clang::TextDiagnosticPrinter printer(llvm::errs(), *diagnosticOptions);
  printer.setPrefix("reamp++");
  clang::DiagnosticsEngine engine(clang::DiagnosticIDs::create(), *diagnosticOptions, &printer,
                                  /*ShouldOwnClient=*/false);
  clang::ProcessWarningOptions(engine, *diagnosticOptions, *llvm::vfs::getRealFileSystem(),
                               /*ReportDiags=*/false);

  size_t jobsLeft = 0;
  auto compile = [&](llvm::SmallVectorImpl<const char*>& job) {
    options.isLastJob = --jobsLeft == 0;
    noteSourceInHand(job.back());
    return runCompileJob(std::span(job.data(), job.size()).subspan(2), options, firstError) ? 0 : 1;
  };
  clang::driver::Driver driver(REAMP_CLANG_PROGRAM, llvm::sys::getDefaultTargetTriple(), engine);
  driver.CC1Main = compile;
  std::unique_ptr<Compilation> compilation(driver.BuildCompilation(words));
  if (!compilation || compilation->containsError())
    return 1;
  jobsLeft = keepCompileJobsInProcess(*compilation);

  // Plain C++ links without the runtime, so its absence matters only if the link fails.
  const llvm::Triple& target = compilation->getDefaultToolChain().getTriple();
  fs::path runtime = runtimeLibrary(prefix, target, command.staticRuntime);
  Command* link = findFinalLink(*compilation);
  if (link != nullptr)
    prepareLink(*compilation, *link, runtime, program);

  llvm::SmallVector<std::pair<int, const Command*>> failures;
  int status = driver.ExecuteCompilation(*compilation, failures);
  if (!failures.empty())
    if (std::string note = missingRuntimeNote(runtime, target, failures.front().second == link);
        !note.empty())
      llvm::errs() << "reamp++: note: " << note << "\n";
  return status != 0 || !failures.empty() ? 1 : 0;
}

int linkForOtherCompiler(std::span<const char* const> arguments) {
  std::vector<std::string> words = withResponseFiles({arguments.begin() + 1, arguments.end()});
  linkStandIns(words, prefixOf(ownProgram(arguments[0])), llvm::Triple(llvm::sys::getDefaultTargetTriple()));
  return runLinker(linkerBehind(arguments[0]), words);
}

} // namespace

int runDriver(std::span<const char* const> arguments) {
  clang::noteBottomOfStack();
  try {
    if (arguments.size() > 1 && llvm::StringRef(arguments[1]) == kCrashReportOption)
      return reportCrash(ownProgram(arguments[0]), arguments.subspan(2));
    prepareCrashReport(ownProgram(arguments[0]), arguments.subspan(1));
    initializeTargets();
    if (fs::path(arguments[0]).stem() == "ld")
      return linkForOtherCompiler(arguments);
    if (arguments.size() > 1 && llvm::StringRef(arguments[1]) == kModuleOption)
      return compileModule(arguments.subspan(2));
    CommandLine command = parseCommandLine(arguments.subspan(1));
    if (!command.linker.empty())
      return runLinker(command.linker, command.clangArguments);
    if (command.wantsHelp || command.wantsVersion) {
      llvm::outs() << (command.wantsHelp
                           ? helpText()
                           : "reamp++ " REAMP_VERSION " (" + clang::getClangFullVersion() + ")\n");
      return 0;
    }
    makeDumpFolder(command.backend.dumpFolder);
    const llvm::Triple target = respellTarget(command.clangArguments);
    if (target.isWindowsMSVCEnvironment())
      throw UsageError("Reamp's runtime and headers need MinGW's C++ library; for Windows, use "
                       "--target=x86_64-w64-mingw32");
    const fs::path program = ownProgram(arguments[0]);
    SourcePosition firstError;
    int status = compileAndLink(command, target, program, firstError);
    if (status != 0 && !command.language.visualCxx &&
        visualCxxModeCures(firstError, program, arguments.subspan(1)))
      llvm::errs() << firstError.file << ':' << firstError.line << ':' << firstError.column
                   << ": note: this is accepted with --reamp-msvc, the mode for Visual C++ code\n";
    return status;
  } catch (const std::exception& error) {
    llvm::errs() << "reamp++: error: " << error.what() << "\n";
    return 1;
  }
}

} // namespace reamp::compiler
