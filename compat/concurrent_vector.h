#pragma once

#include <reamp_msvc/ppl/containers.h>

#include <oneapi/tbb/concurrent_vector.h>

namespace Concurrency {
using tbb::concurrent_vector;
}
