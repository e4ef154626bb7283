#pragma once

#include <reamp_msvc/ppl/containers.h>

#include <oneapi/tbb/concurrent_unordered_set.h>

namespace Concurrency {
using tbb::concurrent_unordered_multiset;
using tbb::concurrent_unordered_set;
} // namespace Concurrency
