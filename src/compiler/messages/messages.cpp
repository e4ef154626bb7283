#include "compiler/messages/messages.h"

namespace reamp::compiler {

const MessageRow& rowOf(Message message) {
  static constexpr MessageRow rows[] = {
#define REAMP_ERROR(name, number, text, hint) {MessageLevel::Error, "", number, text, hint},
#define REAMP_OPTIONAL(name, level, option, number, text, hint)                                              \
  {MessageLevel::level, option, number, text, hint},
#define REAMP_REMARK(name, text, hint) {MessageLevel::Remark, "", 0, text, hint},
#define REAMP_NOTE(name, text) {MessageLevel::Note, "", 0, text, ""},
#include "compiler/messages/messages.def"
  };
  return rows[static_cast<size_t>(message)];
}

std::string bareText(Message message, MessageArguments arguments) {
  const MessageRow& row = rowOf(message);
  std::string text;
  for (size_t i = 0; i < row.text.size(); ++i) {
    if (row.text[i] == '%')
      text += std::data(arguments)[row.text[++i] - '0'];
    else
      text += row.text[i];
  }
  return text;
}

std::string messageText(Message message, MessageArguments arguments) {
  const MessageRow& row = rowOf(message);
  std::string text = bareText(message, arguments);
  if (row.number != 0)
    text += " [C" + std::to_string(row.number) + "]";
  if (!row.option.empty())
    text += " [-W" + std::string(row.option) + "]";
  return text;
}

std::string hintOf(Message message) {
  return std::string(rowOf(message).hint);
}

} // namespace reamp::compiler
