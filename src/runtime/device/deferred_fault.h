// A fault that a launch found does not stop that launch. As on a GPU, it surfaces when the program next
// waits.
#pragma once

#include <string>

namespace reamp::runtime {

/// Only the first counts, until it has been thrown.
void deferFault(std::string message);

void throwDeferredFault();

} // namespace reamp::runtime
