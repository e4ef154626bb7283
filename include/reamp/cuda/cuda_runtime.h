/* CUDA's runtime API, and in a .cu file the functions of device code. reamp++ includes it there by itself. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"

#ifdef __CUDACC__
/* This comes first, so that the standard headers take its overloads along. */
#include "detail/library.h"

#include "detail/atomics.h"
#include "detail/intrinsics.h"
#include "detail/threads.h"
#endif

#ifdef __cplusplus
#include "detail/overloads.h"
#endif

#endif
