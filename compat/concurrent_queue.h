#pragma once

#include <concrt.h>
#include <oneapi/tbb/concurrent_queue.h>

namespace Concurrency {
using tbb::concurrent_queue;
}
