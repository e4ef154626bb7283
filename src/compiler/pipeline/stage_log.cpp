#include "compiler/pipeline/stage_log.h"

#include "compiler/kernel/verifier.h"

#include <llvm/IR/Verifier.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace reamp::compiler {

StageLog::StageLog(const BackendOptions& options, const KernelSource& source, size_t number,
                   std::vector<KernelDiagnostic>& diagnostics)
    : options_(options), source_(source), diagnostics_(diagnostics),
      prefix_(formatv("{0}/{1}-line{2}-kernel{3}", options.dumpFolder, sys::path::stem(source.position.file),
                      source.position.line, number)),
      canDump_(!options.dumpFolder.empty()) {}

void StageLog::record(std::string_view stage, const Module& module) {
  if (canDump_)
    recordText(stage, "ll", formatv("{0}", module).str());
  if (options_.verify)
    reportInvalid(stage, findInvalidIr(module));
}

void StageLog::record(std::string_view stage, ArrayRef<Function*> functions) {
  std::string text;
  std::string complaint;
  raw_string_ostream textStream(text);
  raw_string_ostream complaintStream(complaint);
  for (const Function* function : functions) {
    if (canDump_)
      textStream << *function << '\n';
    if (options_.verify)
      verifyFunction(*function, &complaintStream);
  }
  recordText(stage, "ll", text);
  reportInvalid(stage, complaint);
}

void StageLog::recordText(std::string_view stage, std::string_view extension, std::string_view text) {
  if (!canDump_)
    return;
  std::string path = formatv("{0}.{1,0+2}-{2}.{3}", prefix_, ++stages_, stage, extension);
  Error error = errorCodeToError(sys::fs::create_directories(options_.dumpFolder));
  if (!error)
    error = writeToOutput(path, [&](raw_ostream& file) {
      file << text;
      return Error::success();
    });
  canDump_ = !error;
  if (error)
    diagnostics_.push_back({.finding = {source_.position, "cannot dump this kernel to '" + path +
                                                              "': " + toString(std::move(error))},
                            .notes = {}});
}

StageObserver StageLog::observer() {
  return [this](std::string_view stage, const Module& module) { record(stage, module); };
}

void StageLog::reportInvalid(std::string_view stage, const std::string& complaint) const {
  if (!complaint.empty())
    reportFatalInternalError(formatv("the kernel at {0}:{1} is invalid after the stage '{2}':\n{3}",
                                     source_.position.file, source_.position.line, stage, complaint));
}

} // namespace reamp::compiler
