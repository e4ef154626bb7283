#include "compiler/frontend/common/diagnostic_log.h"

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/TextDiagnostic.h>

#include <utility>

namespace reamp::compiler {
namespace {

using Level = clang::DiagnosticsEngine::Level;

/// The option that controls a warning, as Clang prints it.
std::string optionSuffix(Level level, const clang::Diagnostic& diagnostic) {
  clang::DiagnosticIDs& ids = *diagnostic.getDiags()->getDiagnosticIDs();
  llvm::StringRef option = ids.getWarningOptionForDiag(diagnostic.getID());
  if (option.empty())
    return {};
  bool promoted = level == Level::Error && !ids.isDefaultMappingAsError(diagnostic.getID());
  return (promoted ? " [-Werror,-W" : " [-W") + option.str() + "]";
}

std::string identityOf(const LoggedMessage& head) {
  if (head.location.isInvalid())
    return head.text;
  return head.location.getFileLoc().printToString(head.location.getManager()) + head.text;
}

std::string counted(unsigned count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace

void DiagnosticLog::HandleDiagnostic(Level level, const clang::Diagnostic& diagnostic) {
  DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
  if (level != Level::Note)
    renderOpenGroup();

  llvm::SmallString<256> text;
  diagnostic.FormatDiagnostic(text);
  LoggedMessage& message = open_.emplace_back();
  message.level = level;
  if (diagnostic.getLocation().isValid() && diagnostic.hasSourceManager())
    message.location = clang::FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager());
  message.text = std::string(text) + (options_.ShowOptionNames ? optionSuffix(level, diagnostic) : "");
  message.ranges = diagnostic.getRanges();
  message.fixes = diagnostic.getFixItHints();
  reword_(diagnostic, open_);
}

void DiagnosticLog::renderOpenGroup() {
  if (open_.empty())
    return;
  RenderedGroup& group = rendered_.emplace_back();
  group.identity = identityOf(open_.front());
  group.isError = open_.front().level >= Level::Error;

  llvm::raw_string_ostream stream(group.text);
  stream.enable_colors(options_.ShowColors);
  clang::TextDiagnostic renderer(stream, language_, options_);
  for (const LoggedMessage& message : std::exchange(open_, {}))
    renderer.emitDiagnostic(message.location, message.level, message.text, message.ranges, message.fixes);
}

std::vector<RenderedGroup> DiagnosticLog::take() {
  renderOpenGroup();
  return std::exchange(rendered_, {});
}

void DiagnosticPrinter::print(const std::vector<RenderedGroup>& groups) {
  for (const RenderedGroup& group : groups) {
    if (!seen_.insert(group.identity).second)
      continue;
    ++(group.isError ? errors_ : warnings_);
    llvm::errs() << group.text;
  }
}

void DiagnosticPrinter::printTotals() const {
  if (warnings_ == 0 && errors_ == 0)
    return;
  llvm::errs() << (warnings_ ? counted(warnings_, "warning") : "") << (warnings_ && errors_ ? " and " : "")
               << (errors_ ? counted(errors_, "error") : "") << " generated.\n";
}

void reportText(clang::DiagnosticsEngine& engine, Level level, clang::SourceLocation location,
                const std::string& text) {
  engine.Report(location, engine.getCustomDiagID(level, "%0")) << text;
}

} // namespace reamp::compiler
