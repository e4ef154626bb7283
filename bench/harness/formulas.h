// The arithmetic of the workloads, in the part of C that C++ AMP, CUDA, C++, ISPC and OpenCL C all take.
// FAST(f) is the language's own approximation of the function f.
#ifndef BENCH_FORMULAS_H
#define BENCH_FORMULAS_H

#define FORMULA static inline
#define IN_KERNELS
#if defined(__REAMP__) && defined(__cplusplus) && !defined(__CUDACC__) && !defined(FORMULAS_ON_HOST)
#include <amp_math.h>
#undef IN_KERNELS
#define IN_KERNELS restrict(amp)
#define FAST(f) concurrency::fast_math::f
#elif defined(__CUDACC__)
#undef FORMULA
#define FORMULA __device__ inline
#define FAST(f) fast_##f
FORMULA float fast_exp(float x) {
  return __expf(x);
}
FORMULA float fast_log(float x) {
  return __logf(x);
}
FORMULA float fast_rsqrt(float x) {
  return rsqrtf(x);
}
FORMULA float fast_sqrt(float x) {
  return x * rsqrtf(x);
}
#elif defined(ISPC)
#define FAST(f) f
#elif defined(__OPENCL_VERSION__)
#define FAST(f) native_##f
typedef struct Body Body;
typedef struct Vector Vector;
typedef struct Option Option;
typedef struct Sphere Sphere;
#else
#include <cmath>
#define FAST(f) approximate::f
namespace approximate {
using std::exp, std::log, std::sqrt;
inline float rsqrt(float x) {
  return 1 / sqrt(x);
}
} // namespace approximate
#endif

#define STREAM_FACTOR 3.0f
#define TILE 16
#define LINE_TILE 256
#define RADIUS 4
#define BINS 256
/// The threads of a kernel whose threads each stride through the whole input.
#define STRIDING_THREADS (1024 * LINE_TILE)
#define SPHERES 64
#define NO_HIT 1e9f

struct Body {
  float x, y, z, mass;
};

struct Vector {
  float x, y, z;
};

struct Option {
  float price, strike, years;
};

struct Sphere {
  float x, y, z, radius, shade;
};

FORMULA int clampIndex(int i, int size) IN_KERNELS {
  return i < 0 ? 0 : i >= size ? size - 1 : i;
}

FORMULA float gaussianWeight(int dy, int dx) IN_KERNELS {
  return (dy == 0 ? 2 : 1) * (dx == 0 ? 2 : 1) / 16.0f;
}

FORMULA int mandelbrotSteps(int row, int column, int size) IN_KERNELS {
  const float real = -2.0f + 3.0f * column / size;
  const float imaginary = -1.5f + 3.0f * row / size;
  float x = 0;
  float y = 0;
  int steps = 0;
  for (; steps < 256 && x * x + y * y <= 4.0f; ++steps) {
    const float nextX = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = nextX;
  }
  return steps;
}

/// A body's acceleration is this times its distance from another.
FORMULA float pull(float dx, float dy, float dz, float otherMass) IN_KERNELS {
  const float inverse = FAST(rsqrt)(dx * dx + dy * dy + dz * dz + 0.01f);
  return otherMass * inverse * inverse * inverse;
}

/// Abramowitz and Stegun, 26.2.17.
FORMULA float cumulativeNormal(float d) IN_KERNELS {
  const float k = 1.0f / (1.0f + 0.2316419f * (d < 0 ? -d : d));
  const float series =
      k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
  const float tail = 0.39894228f * FAST(exp)(-0.5f * d * d) * series;
  return d > 0 ? 1.0f - tail : tail;
}

FORMULA float callPrice(float price, float strike, float years) IN_KERNELS {
  const float rate = 0.02f;
  const float volatility = 0.3f;
  const float spread = volatility * FAST(sqrt)(years);
  const float d = (FAST(log)(price / strike) + (rate + 0.5f * volatility * volatility) * years) / spread;
  return price * cumulativeNormal(d) - strike * FAST(exp)(-rate * years) * cumulativeNormal(d - spread);
}

/// The ray through a pixel, from the origin.
FORMULA Vector rayThrough(int row, int column, int size) IN_KERNELS {
  const float x = (column + 0.5f) / size - 0.5f;
  const float y = (row + 0.5f) / size - 0.5f;
  const float scale = FAST(rsqrt)(x * x + y * y + 1.0f);
  const Vector ray = {x * scale, y * scale, scale};
  return ray;
}

/// How far a ray goes before it meets a sphere, whose centre lies at (x, y, z) from the ray's start.
FORMULA float distanceToSphere(Vector ray, float x, float y, float z, float radius) IN_KERNELS {
  const float along = x * ray.x + y * ray.y + z * ray.z;
  const float inside = along * along - (x * x + y * y + z * z) + radius * radius;
  if (inside <= 0 || along <= 0)
    return NO_HIT;
  return along - FAST(sqrt)(inside);
}

/// Of a sphere that the ray meets at that distance, under a light at the eye.
FORMULA float brightness(Vector ray, float distance, Sphere sphere) IN_KERNELS {
  const float facing = sphere.x * ray.x + sphere.y * ray.y + sphere.z * ray.z - distance;
  return sphere.shade * facing / sphere.radius;
}

#endif
