#include "compiler/driver/command_line.h"

#include "compiler/driver/linker.h"
#include "compiler/driver/nvcc_options.h"
#include "text/decoding.h"

#include <clang/Options/Options.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>

#include <algorithm>

namespace reamp::compiler {
namespace {

using llvm::StringRef;

/// Beginnings of g++ options, after -f or -fno-, that only steer its optimiser or its reports, or switch on
/// what Clang has anyway. Options that change a program's meaning or its ABI stay errors.
constexpr StringRef kHarmlessGccOptions[] = {
    "aggressive-loop-optimizations",
    "align-",
    "analyzer",
    "code-hoisting",
    "concepts",
    "conserve-stack",
    "constexpr-",
    "coroutines",
    "cprop-registers",
    "crossjumping",
    "devirtualize",
    "diagnostics-",
    "dump-",
    "early-inlining",
    "forward-propagate",
    "gcse",
    "gnu-unique",
    "graphite",
    "guess-branch-probability",
    "if-conversion",
    "inline-",
    "ipa-",
    "ira-",
    "isolate-erroneous-paths",
    "lifetime-dse",
    "live-range-shrinkage",
    "loop-",
    "modulo-sched",
    "move-loop-",
    "opt-info",
    "optimize-strlen",
    "partial-inlining",
    "peephole",
    "predictive-commoning",
    "pretty-templates",
    "profile-correction",
    "profile-abs-path",
    "reorder-",
    "sched",
    "sel-sched",
    "shrink-wrap",
    "simd-cost-model",
    "split-loops",
    "split-paths",
    "split-wide-types",
    "stack-reuse",
    "strict-volatile-bitfields",
    "thread-jumps",
    "toplevel-reorder",
    "track-macro-expansion",
    "tree-",
    "var-tracking",
    "vect-cost-model",
    "version-loops-for-strides",
};

/// An object always holds machine code, so that either compiler can link it.
constexpr StringRef kLinkTimeOptions[] = {"lto", "fat-lto-objects", "use-linker-plugin"};

bool isFeatureOption(StringRef argument, std::span<const StringRef> beginnings) {
  if (!argument.consume_front("-f"))
    return false;
  argument.consume_front("no-");
  return std::ranges::any_of(beginnings,
                             [&](StringRef beginning) { return argument.starts_with(beginning); });
}

std::vector<StringRef> targetNames() {
  std::vector<StringRef> names;
  for (uint32_t number = 0; image::targetName(image::Target{number}) != "unknown"; ++number)
    names.emplace_back(image::targetName(image::Target{number}));
  return names;
}

std::vector<image::Target> parseTargets(StringRef list) {
  std::vector<StringRef> known = targetNames();
  std::vector<image::Target> targets;
  for (StringRef name : llvm::split(list, ',')) {
    auto found = std::ranges::find(known, name);
    if (found == known.end())
      throw UsageError("unknown target '" + name.str() + "' in --reamp-targets; the targets are " +
                       llvm::join(known, ", "));
    if (auto target = static_cast<image::Target>(found - known.begin()); !llvm::is_contained(targets, target))
      targets.push_back(target);
  }
  return targets;
}

std::string checkedEncoding(const std::string& name) {
  if (!text::isKnownEncoding(name))
    throw UsageError("unknown encoding '" + name + "' in -finput-charset; 'iconv -l' lists the known ones");
  return name;
}

bool takeOwnOption(StringRef argument, CommandLine& command) {
  if (argument == "--help")
    command.wantsHelp = true;
  else if (argument == "--version")
    command.wantsVersion = true;
  else if (argument == "-static-libreamp" || argument == "-shared-libreamp")
    command.staticRuntime = argument == "-static-libreamp";
  else if (argument == "--reamp-msvc")
    command.language.visualCxx = true;
  else if (argument == "--reamp-all-integers")
    command.language.allIntegers = true;
  else if (argument.consume_front("-finput-charset="))
    command.language.codePage = checkedEncoding(argument.str());
  else if (takeBackendOption(argument, command.backend))
    return true;
  else if (argument.starts_with("--reamp"))
    throw UsageError("unknown or incomplete option '" + argument.str() + "'; see reamp++ --help");
  else
    return false;
  return true;
}

bool isDropped(const llvm::opt::Arg& option, StringRef text) {
  bool clangRefuses = option.getOption().matches(clang::options::OPT_UNKNOWN) ||
                      option.getOption().hasFlag(clang::options::Unsupported);
  return isFeatureOption(text, kLinkTimeOptions) ||
         (clangRefuses && isFeatureOption(text, kHarmlessGccOptions));
}

/// g++ takes these files for C++. So does Clang, but with a warning.
const char* cxxLanguageOf(StringRef file) {
  return file.ends_with(".c") || file.ends_with(".cu") ? "c++"
         : file.ends_with(".h")                        ? "c++-header"
                                                       : nullptr;
}

} // namespace

bool takeBackendOption(StringRef argument, BackendOptions& options) {
  if (argument == "--reamp-remarks")
    options.wantsRemarks = true;
  else if (argument == "--reamp-verify")
    options.verify = true;
  else if (argument.consume_front("--reamp-targets="))
    options.targets = parseTargets(argument);
  else if (argument != "--reamp-dump=" && argument.consume_front("--reamp-dump="))
    options.dumpFolder = argument;
  else
    return false;
  return true;
}

CommandLine parseCommandLine(std::span<const char* const> arguments) {
  llvm::BumpPtrAllocator storage;
  llvm::SmallVector<const char*> words(arguments.begin(), arguments.end());
  if (llvm::Error error =
          llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(words))
    throw UsageError(llvm::toString(std::move(error)));

  CommandLine command;
  if (words.size() > 1 && StringRef(words[0]) == kLinkerOption) {
    command.linker = words[1];
    command.clangArguments.assign(words.begin() + 2, words.end());
    return command;
  }
  if (auto launcher = llvm::find(words, StringRef("--reamp-instead-of")); words.end() - launcher >= 2)
    words.erase(launcher, launcher + 2);

  respellNvccOptions(words, storage);

  // Clang's table tells options from their values. Its driver reports a missing value later.
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  llvm::opt::InputArgList parsed = clang::getDriverOptTable().ParseArgs(
      words, missingIndex, missingCount, llvm::opt::Visibility(clang::options::ClangOption));
  std::vector<const llvm::opt::Arg*> optionAt(words.size());
  for (const llvm::opt::Arg* option : parsed)
    optionAt[option->getIndex()] = option;

  std::vector<std::string>& kept = command.clangArguments;
  bool languageIsSet = false;
  bool languageIsCuda = false;
  bool languageWasAdded = false;
  for (auto [word, option] : llvm::zip_equal(words, optionAt)) {
    if (option != nullptr && (takeOwnOption(word, command) || isDropped(*option, word)))
      continue;
    auto is = [option = option](unsigned id) { return option != nullptr && option->getOption().matches(id); };
    if (is(clang::options::OPT_x)) {
      languageIsSet = StringRef(option->getValue()) != "none";
      languageIsCuda = llvm::is_contained({"cu", "cuda"}, StringRef(option->getValue()));
    }
    if (languageIsCuda && is(clang::options::OPT_INPUT))
      command.cudaFiles.emplace_back(word);
    if (languageIsCuda && (is(clang::options::OPT_x) || (option == nullptr && kept.back() == "-x"))) {
      kept.emplace_back(StringRef(word) == "-x" ? "-x" : option != nullptr ? "-xc++" : "c++");
      continue;
    }
    if (is(clang::options::OPT_std_EQ) || (is(clang::options::OPT_x) && StringRef(option->getValue()) == "c"))
      command.namesStandard = true;
    if (is(clang::options::OPT_static) || is(clang::options::OPT_static_pie))
      command.staticRuntime = true;
    if (is(clang::options::OPT_INPUT) && !languageIsSet) {
      const char* language = cxxLanguageOf(word);
      if (language != nullptr || languageWasAdded)
        kept.insert(kept.end(), {"-x", language != nullptr ? language : "none"});
      languageWasAdded = language != nullptr;
    }
    kept.emplace_back(word);
  }
  // With Microsoft's extensions Clang leaves __STRICT_ANSI__ undefined, which libstdc++ bears only in these.
  for (std::string& argument : kept)
    if (StringRef year = argument; command.language.visualCxx && year.consume_front("-std=c++"))
      argument = "-std=gnu++" + year.str();
  return command;
}

std::string helpText() {
  return "Usage: reamp++ [options] file...\n"
         "\n"
         "Compiles and links C++, C++ AMP and CUDA. It takes the options of g++, and these:\n"
         "\n"
         "  --reamp-msvc            Accept the C++ and the headers of Visual C++\n"
         "  --reamp-all-integers    Allow 8-, 16- and 64-bit integers in kernels and containers\n"
         "  --reamp-targets=LIST    Build kernels only for these, separated by commas:\n"
         "                          " +
         llvm::join(targetNames(), ", ") +
         "\n"
         "  --reamp-remarks         Say which accesses of a kernel are slow, and why\n"
         "  --reamp-dump=FOLDER     Write each kernel there after each stage of the compiler\n"
         "  --reamp-verify          Check each kernel after each stage of the compiler\n"
         "  --reamp-instead-of CXX  Ignore CXX, so that reamp++ can be a build's compiler launcher\n"
         "  -finput-charset=NAME    Read the files that are neither UTF-8 nor UTF-16 in this encoding\n"
         "  -static-libreamp        Put the runtime into the program, as is usual for Windows\n"
         "  -shared-libreamp        Load it when the program starts, as is usual elsewhere\n"
         "  -ffp-contract=off       Never fuse a multiplication and an addition, in kernels too\n"
         "  --target=TRIPLE         Compile for another host: aarch64-linux-gnu or x86_64-w64-mingw32\n"
         "  --version               Print the version\n"
         "  --help                  Print this text\n";
}

} // namespace reamp::compiler
