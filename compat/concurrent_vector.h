#pragma once

#include <concrt.h>
#include <oneapi/tbb/concurrent_vector.h>

namespace Concurrency {
using tbb::concurrent_vector;
}
