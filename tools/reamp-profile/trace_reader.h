#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>

namespace reamp::profile {

using Json = nlohmann::json;

constexpr int kTraceVersion = 1;

/// Hands over one event at a time, so that a trace may be larger than memory. One that was cut short gives
/// the events that it has, and a warning. Any other fault is thrown with its place.
void readTrace(const std::filesystem::path& file, const std::function<void(Json& event)>& take);

} // namespace reamp::profile
