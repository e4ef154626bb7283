#pragma once

#include "runtime/device/staging_pool.h"
#include "runtime/devices/cuda/resources.h"

namespace reamp::runtime::cuda {

std::unique_ptr<Stream> createStream(Context& context, StagingPools& pools);

} // namespace reamp::runtime::cuda
