/* CUDA's keywords. Outside a .cu file they mean nothing, so that headers can be shared. */
#pragma once

#ifdef __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, section("reamp_managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline __attribute__((always_inline))
#define __grid_constant__
#define CUDARTAPI
#define CUDART_CB

#define REAMP_CUDA_INLINE static __inline__ __device__
#define REAMP_CUDA_BOTH static __inline__ __host__ __device__
