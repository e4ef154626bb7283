/* Many programs include this and use only the runtime's API. The driver's is not covered. */
#pragma once

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
