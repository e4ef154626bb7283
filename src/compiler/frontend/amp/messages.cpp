#include "compiler/frontend/amp/messages.h"

#include "compiler/frontend/common/diagnostic_log.h"

#include <clang/Basic/DiagnosticOptions.h>

namespace reamp::compiler {
namespace {

using Level = clang::DiagnosticsEngine::Level;

struct Entry {
  Level level;
  std::string_view option;
  unsigned number;
  std::string_view text;
  std::string_view hint;
};

constexpr Entry kEntries[] = {
#define REAMP_ERROR(name, number, text, hint) {Level::Error, "", number, text, hint},
#define REAMP_OPTIONAL(name, level, option, number, text, hint) {Level::level, option, number, text, hint},
#define REAMP_NOTE(name, text) {Level::Note, "", 0, text, ""},
#include "compiler/frontend/amp/messages.def"
};

const Entry& entryOf(Message message) {
  return kEntries[static_cast<size_t>(message)];
}

/// Clang's own handling of -W options knows only the groups that it was built with.
Level levelOf(const Entry& entry, const clang::DiagnosticOptions& options) {
  if (entry.option.empty())
    return entry.level;
  bool isOn = true;
  bool allAreErrors = false;
  std::optional<bool> isError = entry.level == Level::Error ? std::optional(true) : std::nullopt;
  for (llvm::StringRef option : options.Warnings) {
    bool isPositive = !option.consume_front("no-");
    if (option == "error") {
      allAreErrors = isPositive;
    } else if (option == llvm::StringRef(entry.option)) {
      isOn = isPositive;
    } else if (option.consume_front("error=") && option == llvm::StringRef(entry.option)) {
      isError = isPositive;
      isOn = isOn || isPositive;
    }
  }
  if (!isOn || (options.IgnoreWarnings && !(entry.level == Level::Error && isError == true)))
    return Level::Ignored;
  return isError.value_or(allAreErrors) ? Level::Error : Level::Warning;
}

} // namespace

std::string messageText(Message message, MessageArguments arguments) {
  const Entry& entry = entryOf(message);
  std::string text;
  for (size_t i = 0; i < entry.text.size(); ++i) {
    if (entry.text[i] == '%')
      text += std::data(arguments)[entry.text[++i] - '0'];
    else
      text += entry.text[i];
  }
  if (entry.number != 0)
    text += " [C" + std::to_string(entry.number) + "]";
  if (!entry.option.empty())
    text += " [-W" + std::string(entry.option) + "]";
  return text;
}

std::string hintOf(Message message) {
  return std::string(entryOf(message).hint);
}

bool report(clang::DiagnosticsEngine& engine, clang::SourceLocation location, Message message,
            MessageArguments arguments, const std::string& hint) {
  Level level = levelOf(entryOf(message), engine.getDiagnosticOptions());
  if (level != Level::Ignored)
    reportText(engine, level, location, messageText(message, arguments),
               hint.empty() ? hintOf(message) : hint);
  return level != Level::Ignored;
}

} // namespace reamp::compiler
