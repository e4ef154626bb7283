// After an internal error, says which kernel it concerns and saves what is needed to repeat it. A second
// process does that, since the memory of the first cannot be trusted.
#pragma once

#include <span>
#include <string>

namespace reamp::compiler {

constexpr const char* kCrashReportOption = "--reamp-report-crash";

/// `arguments` follow the program's name, and last as long as the process.
void prepareCrashReport(const std::string& program, std::span<const char* const> arguments);

/// Names the C++ or CUDA file that is being compiled.
void noteSourceInHand(const char* file);

/// The second process. `arguments` follow kCrashReportOption.
int reportCrash(const std::string& program, std::span<const char* const> arguments);

} // namespace reamp::compiler
