// What keeps the runtime usable in the child of a fork, where only the forking thread survives.
#pragma once

#include <cstdint>
#include <mutex>

namespace reamp::runtime {

/// Differs between a process and its forked child. Threads and driver handles belong to one generation.
uint32_t forkGeneration();

/// A mutex that no other thread holds at the moment of a fork. It is never destroyed.
std::mutex& newForkSafeMutex();

} // namespace reamp::runtime
