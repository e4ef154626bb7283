// reamp++: Clang's driver plans the jobs, and each compile job runs in this process.
#pragma once

#include <span>

namespace reamp::compiler {

/// Takes main's arguments, and returns its exit status.
int runDriver(std::span<const char* const> arguments);

} // namespace reamp::compiler
