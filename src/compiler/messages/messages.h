// All of Reamp's own diagnostics about source code. Their texts stand in messages.def.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace reamp::compiler {

enum class Message {
#define REAMP_ERROR(name, ...) name,
#define REAMP_OPTIONAL(name, ...) name,
#define REAMP_REMARK(name, ...) name,
#define REAMP_NOTE(name, ...) name,
#include "compiler/messages/messages.def"
};

enum class MessageLevel { Note, Remark, Warning, Error };

struct MessageRow {
  MessageLevel level;
  std::string_view option; ///< What follows -W, if the level is only a default.
  unsigned number;
  std::string_view text;
  std::string_view hint;
};

const MessageRow& rowOf(Message message);

using MessageArguments = std::initializer_list<std::string>;

std::string messageText(Message message, MessageArguments arguments = {});
/// Without the number and the option.
std::string bareText(Message message, MessageArguments arguments = {});
std::string hintOf(Message message);

} // namespace reamp::compiler
