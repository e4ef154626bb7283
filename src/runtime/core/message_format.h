#pragma once

#include <reamp/abi.h>

#include <span>
#include <string>

namespace reamp::runtime {

/// Formats as printf does, but trusts nothing: an argument is converted to what its conversion wants, and a
/// conversion that is unknown or has no fitting argument stays as it is written.
std::string formatMessage(std::string_view format, std::span<const reamp_message_argument> arguments,
                          std::span<const std::string> texts);

} // namespace reamp::runtime
