// All of Reamp's own diagnostics about C++ AMP source. Their texts stand in messages.def.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <initializer_list>
#include <string>

namespace clang {
class DiagnosticsEngine;
}

namespace reamp::compiler {

enum class Message {
#define REAMP_ERROR(name, ...) name,
#define REAMP_OPTIONAL(name, ...) name,
#define REAMP_NOTE(name, ...) name,
#include "compiler/frontend/amp/messages.def"
};

using MessageArguments = std::initializer_list<std::string>;

std::string messageText(Message message, MessageArguments arguments = {});
std::string hintOf(Message message);

/// Returns false if a -W option has switched the message off. A `hint` replaces the message's own.
bool report(clang::DiagnosticsEngine& engine, clang::SourceLocation location, Message message,
            MessageArguments arguments = {}, const std::string& hint = "");

} // namespace reamp::compiler
