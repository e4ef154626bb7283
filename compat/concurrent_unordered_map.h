#pragma once

#include <reamp_msvc/ppl/containers.h>

#include <oneapi/tbb/concurrent_unordered_map.h>

namespace Concurrency {
using tbb::concurrent_unordered_map;
using tbb::concurrent_unordered_multimap;
} // namespace Concurrency
