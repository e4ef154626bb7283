#include "compiler/driver/mode_advice.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

namespace reamp::compiler {

bool visualCxxModeCures(const SourcePosition& place, const std::string& program,
                        std::span<const char* const> arguments) {
  llvm::SmallString<128> log;
  if (!llvm::sys::fs::is_regular_file(place.file) || llvm::sys::fs::createTemporaryFile("reamp", "log", log))
    return false;
  llvm::FileRemover remover(log);
  llvm::SmallVector<llvm::StringRef> words{program, "--reamp-msvc"};
  llvm::append_range(words, arguments);
  if (llvm::is_contained(words, "-"))
    return false;
  words.append({"-fsyntax-only", "-o", "/dev/null", "-MF", "/dev/null", "-ferror-limit=0",
                "-fno-color-diagnostics", "-fno-caret-diagnostics", "-fdiagnostics-format=clang"});
  int status = llvm::sys::ExecuteAndWait(program, words, std::nullopt, {"", "", log});
  auto printed = llvm::MemoryBuffer::getFile(log);
  if (status != 1 || !printed)
    return status == 0;

  // An error further up may hide this one, so only errors further down leave the answer open.
  bool sawLaterError = false;
  for (llvm::StringRef line : llvm::split((*printed)->getBuffer(), '\n')) {
    unsigned number = 0;
    if (!line.contains(" error: "))
      continue;
    bool isInFile = line.consume_front(place.file + ":") && !line.consumeInteger(10, number);
    if (isInFile ? number <= place.line : line.contains("fatal error: "))
      return false;
    sawLaterError = true;
  }
  return sawLaterError;
}

} // namespace reamp::compiler
