// The operations by which a program moves data itself. With Completion::Later they return the fences after
// which the operation is over.
#pragma once

#include "runtime/core/source.h"

namespace reamp::runtime {

/// A null `queue` means the source's home.
Fences synchronize(const View& view, Queue* queue, reamp_access access, Completion completion);

Fences copy(const View& from, const View& to, Completion completion);
Fences copyFromHost(const void* from, uint64_t count, const View& to, Completion completion);
Fences copyToHost(const View& from, void* to, Completion completion);

} // namespace reamp::runtime
