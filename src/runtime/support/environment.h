// Environment variables. An empty one counts as unset, and a value that makes no sense is an error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reamp::runtime {

std::optional<std::string> environmentText(const char* name);

/// The parts between the separators, without empty ones.
std::vector<std::string> environmentList(const char* name, char separator);

/// "1" or "0"; false when unset.
bool environmentFlag(const char* name);

std::optional<uint64_t> environmentNumber(const char* name, uint64_t least, uint64_t most);

/// Nothing unless all of `text` is a decimal number without a sign.
std::optional<uint64_t> parseNumber(std::string_view text);

} // namespace reamp::runtime
