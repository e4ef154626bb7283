#pragma once

#include "runtime/device/staging_pool.h"
#include "runtime/devices/opencl/context.h"

namespace reamp::runtime::opencl {

std::unique_ptr<Stream> createStream(Context& context, StagingPools& pools);

} // namespace reamp::runtime::opencl
