#pragma once

#include <reamp_msvc/ppl/containers.h>

#include <oneapi/tbb/concurrent_priority_queue.h>

namespace Concurrency {
using tbb::concurrent_priority_queue;
}
