// Puts values in place of `$(Property)`, `$(Property.Function())`, `$([Class]::Function())` and
// `%(Metadata)`.
#pragma once

#include "project/report.h"
#include "project/words.h"

#include <functional>

namespace reamp::project {

using LookUp = std::function<std::string(const std::string& name)>;

struct Scope {
  LookUp property;
  LookUp metadata;              ///< If empty, `%(Name)` stays as it is.
  std::filesystem::path folder; ///< What relative paths start from.
  Place place;
  Notes& notes;
};

/// Values and the result are escaped. A function that is not known gives nothing, and a note.
std::string expand(std::string_view text, const Scope& scope);

/// The end of the quoted text or the parentheses that begin at `open`, or npos.
size_t closingOf(std::string_view text, size_t open);

/// The nearest folder at or above `start` that holds the file, or nothing.
std::filesystem::path folderHolding(std::filesystem::path start, const std::string& file);

} // namespace reamp::project
