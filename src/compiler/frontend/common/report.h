#pragma once

#include "compiler/messages/messages.h"

#include <clang/Basic/SourceLocation.h>

namespace clang {
class DiagnosticsEngine;
}

namespace reamp::compiler {

/// Returns false if a -W option has switched the message off. A `hint` replaces the message's own.
bool report(clang::DiagnosticsEngine& engine, clang::SourceLocation location, Message message,
            MessageArguments arguments = {}, const std::string& hint = "");

} // namespace reamp::compiler
