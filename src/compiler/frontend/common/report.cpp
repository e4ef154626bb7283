#include "compiler/frontend/common/report.h"

#include "compiler/frontend/common/diagnostic_log.h"

#include <clang/Basic/DiagnosticOptions.h>

namespace reamp::compiler {
namespace {

using Level = clang::DiagnosticsEngine::Level;

/// Clang's own handling of -W options knows only the groups that it was built with.
Level levelOf(const MessageRow& row, const clang::DiagnosticOptions& options) {
  if (row.option.empty())
    return row.level == MessageLevel::Note ? Level::Note : Level::Error;
  bool isOn = true;
  bool allAreErrors = false;
  std::optional<bool> isError = row.level == MessageLevel::Error ? std::optional(true) : std::nullopt;
  for (llvm::StringRef option : options.Warnings) {
    bool isPositive = !option.consume_front("no-");
    if (option == "error") {
      allAreErrors = isPositive;
    } else if (option == llvm::StringRef(row.option)) {
      isOn = isPositive;
    } else if (option.consume_front("error=") && option == llvm::StringRef(row.option)) {
      isError = isPositive;
      isOn = isOn || isPositive;
    }
  }
  if (!isOn || (options.IgnoreWarnings && !(row.level == MessageLevel::Error && isError == true)))
    return Level::Ignored;
  return isError.value_or(allAreErrors) ? Level::Error : Level::Warning;
}

} // namespace

bool report(clang::DiagnosticsEngine& engine, clang::SourceLocation location, Message message,
            MessageArguments arguments, const std::string& hint) {
  Level level = levelOf(rowOf(message), engine.getDiagnosticOptions());
  if (level != Level::Ignored)
    reportText(engine, level, location, messageText(message, arguments),
               hint.empty() ? hintOf(message) : hint);
  return level != Level::Ignored;
}

} // namespace reamp::compiler
