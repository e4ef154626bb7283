#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reamp::project {

/// The files that an escaped entry with `*`, `?` or `**` matches, in order. Any other entry gives its one
/// path, whether that exists or not.
std::vector<std::filesystem::path> filesNamedBy(const std::string& entry,
                                                const std::filesystem::path& folder);

} // namespace reamp::project
