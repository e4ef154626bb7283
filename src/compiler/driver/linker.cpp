#include "compiler/driver/linker.h"

#include "compiler/linking/late_kernels.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Signals.h>

#include <fstream>
#include <list>

namespace reamp::compiler {
namespace {

class ScratchFiles {
public:
  std::string add(const std::string& bytes, const char* extension) {
    llvm::SmallString<128> path;
    std::error_code error = llvm::sys::fs::createTemporaryFile("reamp-kernels", extension, path);
    if (!error) {
      removers_.emplace_back(path);
      llvm::sys::RemoveFileOnSignal(path);
    }
    if (error || !(std::ofstream(path.c_str(), std::ios::binary) << bytes << std::flush))
      throw std::runtime_error("cannot write a temporary file: " +
                               (error ? error : llvm::errnoAsErrorCode()).message());
    return std::string(path);
  }

private:
  std::list<llvm::FileRemover> removers_;
};

std::string responseFileOf(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    text += '"';
    for (char character : word)
      text += character == '"' || character == '\\' ? std::string{'\\', character} : std::string{character};
    text += "\"\n";
  }
  return text;
}

int execute(const std::string& linker, const std::vector<std::string>& arguments) {
  llvm::SmallVector<llvm::StringRef> words{linker};
  llvm::append_range(words, arguments);
  std::string problem;
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(linker);
  int status = llvm::sys::ExecuteAndWait(path ? *path : linker, words, std::nullopt, {}, 0, 0, &problem);
  if (status < 0)
    throw std::runtime_error("the linker " + linker + " failed: " + problem);
  return status;
}

} // namespace

void printKernelDiagnostics(std::span<const KernelDiagnostic> diagnostics) {
  auto print = [](const char* level, const Remark& remark) {
    llvm::errs() << remark.position.file;
    for (const unsigned number : {remark.position.line, remark.position.column})
      if (number != 0)
        llvm::errs() << ':' << number;
    llvm::errs() << ": " << level << ": " << remark.message << '\n';
  };
  for (const KernelDiagnostic& diagnostic : diagnostics) {
    print(std::array{"remark", "warning", "error"}[static_cast<size_t>(diagnostic.severity)],
          diagnostic.finding);
    for (const Remark& note : diagnostic.notes)
      print("note", note);
  }
}

std::vector<std::string> withResponseFiles(const std::vector<std::string>& arguments) {
  llvm::BumpPtrAllocator storage;
  llvm::SmallVector<const char*> words(llvm::map_range(arguments, std::mem_fn(&std::string::c_str)));
  llvm::consumeError(
      llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(words));
  return {words.begin(), words.end()};
}

bool isPartialLink(const std::vector<std::string>& arguments) {
  return llvm::is_contained(arguments, "-r") || llvm::is_contained(arguments, "--relocatable");
}

std::string linkerBehind(const std::filesystem::path& link) {
  std::string folders = llvm::sys::Process::GetEnv("COMPILER_PATH").value_or("") + ":" +
                        llvm::sys::Process::GetEnv("PATH").value_or("");
  for (llvm::StringRef folder : llvm::split(folders, ':')) {
    std::filesystem::path candidate = folder.str() / link.filename();
    std::error_code ignored;
    if (!folder.empty() && llvm::sys::fs::can_execute(candidate.string()) &&
        std::filesystem::canonical(candidate, ignored).filename() != "reamp++")
      return candidate;
  }
  throw std::runtime_error("cannot find the linker " + link.filename().string());
}

int runLinker(const std::string& linker, const std::vector<std::string>& arguments) {
  std::vector<std::string> words = withResponseFiles(arguments);
  std::vector<LinkedRecord> records = isPartialLink(words) ? std::vector<LinkedRecord>() : findRecords(words);
  std::vector<LateObject> objects = buildLateKernels(records);

  // A fault in a library's kernel matters only if the program turns out to use that member.
  auto isDoubtful = [](const LateObject& object) {
    return object.bytes.empty() && object.source->isInArchive;
  };
  bool failed = false;
  for (const LateObject& object : llvm::make_filter_range(objects, std::not_fn(isDoubtful))) {
    printKernelDiagnostics(object.diagnostics);
    failed = failed || object.bytes.empty();
  }
  if (failed)
    return 1;

  ScratchFiles scratch;
  for (const LateObject& object : llvm::reverse(objects))
    if (!object.bytes.empty())
      words.insert(words.begin() + static_cast<ptrdiff_t>(object.source->argument),
                   scratch.add(object.bytes, "o"));
  if (!llvm::sys::commandLineFitsWithinSystemLimits(linker, llvm::to_vector_of<llvm::StringRef>(words)))
    words = {"@" + scratch.add(responseFileOf(words), "txt")};
  int status = execute(linker, words);
  if (status != 0)
    for (const LateObject& object : llvm::make_filter_range(objects, isDoubtful))
      printKernelDiagnostics(object.diagnostics);
  return status;
}

} // namespace reamp::compiler
