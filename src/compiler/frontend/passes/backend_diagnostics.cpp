#include "compiler/frontend/passes/backend_diagnostics.h"

#include "compiler/frontend/common/diagnostic_log.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>

#include <algorithm>

namespace reamp::compiler {
namespace {

using Level = clang::DiagnosticsEngine::Level;

/// Invalid where the position is not in any file that was read, as in preprocessed input.
clang::SourceLocation locate(const clang::SourceManager& sources, const SourcePosition& position) {
  if (position.file.empty() || position.line == 0)
    return {};
  // Debug information may have split a folder off the file's name.
  for (const std::string& ending : {std::string(), "/" + position.file}) {
    for (const auto& [file, content] : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end())) {
      if (ending.empty() ? file.getName() != position.file : !file.getName().ends_with(ending))
        continue;
      clang::SourceLocation found =
          sources.translateFileLineCol(file, position.line, std::max(position.column, 1U));
      if (found.isValid() && sources.getPresumedLineNumber(found) == position.line)
        return found;
    }
  }
  return {};
}

void reportRemark(clang::DiagnosticsEngine& engine, Level level, const Remark& remark) {
  const SourcePosition& position = remark.position;
  clang::SourceLocation location = locate(engine.getSourceManager(), position);
  std::string place;
  if (location.isInvalid() && !position.file.empty())
    place =
        position.file + ":" + std::to_string(position.line) + ":" + std::to_string(position.column) + ": ";
  reportText(engine, level, location, place + remark.message);
}

/// The place of an asm statement, which Clang leaves in the IR.
clang::SourceLocation locationOf(const llvm::DiagnosticInfo& info) {
  uint64_t cookie = 0;
  if (const auto* assembler = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info))
    cookie = assembler->getLocCookie();
  else if (const auto* statement = llvm::dyn_cast<llvm::DiagnosticInfoInlineAsm>(&info))
    cookie = statement->getLocCookie();
  else if (const auto* call = llvm::dyn_cast<llvm::DiagnosticInfoDontCall>(&info))
    cookie = call->getLocCookie();
  return clang::SourceLocation::getFromRawEncoding(cookie);
}

class Forwarder : public llvm::DiagnosticHandler {
public:
  explicit Forwarder(clang::DiagnosticsEngine& engine) : engine_(engine) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    if (info.getSeverity() != llvm::DS_Error && info.getSeverity() != llvm::DS_Warning)
      return true;
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info.print(printer);
    reportText(engine_, info.getSeverity() == llvm::DS_Error ? Level::Error : Level::Warning,
               locationOf(info), llvm::StringRef(text).rtrim().str());
    return true;
  }

private:
  clang::DiagnosticsEngine& engine_;
};

} // namespace

void reportKernelDiagnostic(clang::DiagnosticsEngine& engine, const KernelDiagnostic& diagnostic) {
  constexpr Level levels[] = {Level::Remark, Level::Warning, Level::Error};
  reportRemark(engine, levels[static_cast<unsigned>(diagnostic.severity)], diagnostic.finding);
  for (const Remark& note : diagnostic.notes)
    reportRemark(engine, Level::Note, note);
}

void forwardLlvmDiagnostics(llvm::LLVMContext& context, clang::DiagnosticsEngine& engine) {
  context.setDiagnosticHandler(std::make_unique<Forwarder>(engine));
}

} // namespace reamp::compiler
