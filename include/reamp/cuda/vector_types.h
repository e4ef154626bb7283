/* char1 to double4, their make_ functions, and dim3. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "detail/qualifiers.h"

/* clang-format off */
#define REAMP_CUDA_VECTORS(name, T)                                                                          \
  typedef struct name##1 { T x; } name##1;                                                                   \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2;                                       \
  typedef struct name##3 { T x, y, z; } name##3;                                                             \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; } name##4;            \
  REAMP_CUDA_BOTH name##1 make_##name##1(T x) { name##1 made = {x}; return made; }                           \
  REAMP_CUDA_BOTH name##2 make_##name##2(T x, T y) { name##2 made = {x, y}; return made; }                   \
  REAMP_CUDA_BOTH name##3 make_##name##3(T x, T y, T z) { name##3 made = {x, y, z}; return made; }           \
  REAMP_CUDA_BOTH name##4 make_##name##4(T x, T y, T z, T w) { name##4 made = {x, y, z, w}; return made; }
/* clang-format on */

REAMP_CUDA_VECTORS(char, signed char)
REAMP_CUDA_VECTORS(uchar, unsigned char)
REAMP_CUDA_VECTORS(short, short)
REAMP_CUDA_VECTORS(ushort, unsigned short)
REAMP_CUDA_VECTORS(int, int)
REAMP_CUDA_VECTORS(uint, unsigned)
REAMP_CUDA_VECTORS(long, long)
REAMP_CUDA_VECTORS(ulong, unsigned long)
REAMP_CUDA_VECTORS(longlong, long long)
REAMP_CUDA_VECTORS(ulonglong, unsigned long long)
REAMP_CUDA_VECTORS(float, float)
REAMP_CUDA_VECTORS(double, double)
#undef REAMP_CUDA_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  __host__ __device__ constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  __host__ __device__ constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;

#endif
