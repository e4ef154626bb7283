// CUDA's fast math, conversions and operations on bits.
#pragma once

// clang-format off
#define REAMP_CUDA_FAST(name)                                                                                \
  REAMP_CUDA_C float __reamp_fast_##name(float);                                                             \
  REAMP_CUDA_INLINE float __##name##f(float x) { return __reamp_fast_##name(x); }
REAMP_CUDA_FAST(sin) REAMP_CUDA_FAST(cos) REAMP_CUDA_FAST(tan) REAMP_CUDA_FAST(exp) REAMP_CUDA_FAST(exp2)
REAMP_CUDA_FAST(log) REAMP_CUDA_FAST(log2) REAMP_CUDA_FAST(log10)
#undef REAMP_CUDA_FAST
REAMP_CUDA_C float __reamp_fast_divide(float, float);
REAMP_CUDA_INLINE float __exp10f(float x) { return __exp2f(x * 3.32192809f); }
REAMP_CUDA_INLINE float __powf(float x, float y) { return __exp2f(y * __log2f(x)); }
REAMP_CUDA_INLINE void __sincosf(float x, float* sine, float* cosine) { *sine = __sinf(x), *cosine = __cosf(x); }
REAMP_CUDA_INLINE float __fdividef(float x, float y) { return __reamp_fast_divide(x, y); }
REAMP_CUDA_INLINE float fdividef(float x, float y) { return x / y; }
REAMP_CUDA_INLINE float __saturatef(float x) { return __builtin_fminf(__builtin_fmaxf(x, 0), 1); }

#define REAMP_CUDA_TO_NEAREST(T, letter, f)                                                                  \
  REAMP_CUDA_C T __##letter##add_rn(T, T);                                                                   \
  REAMP_CUDA_C T __##letter##sub_rn(T, T);                                                                   \
  REAMP_CUDA_C T __##letter##mul_rn(T, T);                                                                   \
  REAMP_CUDA_INLINE T __##letter##div_rn(T x, T y) { return x / y; }                                         \
  REAMP_CUDA_INLINE T __##letter##rcp_rn(T x) { return 1 / x; }                                              \
  REAMP_CUDA_INLINE T __##letter##sqrt_rn(T x) { return sqrt##f(x); }                                        \
  REAMP_CUDA_INLINE T __fma##f##_rn(T x, T y, T z) { return fma##f(x, y, z); }
REAMP_CUDA_TO_NEAREST(float, f, f)
REAMP_CUDA_TO_NEAREST(double, d, )
#undef REAMP_CUDA_TO_NEAREST
REAMP_CUDA_INLINE float __frsqrt_rn(float x) { return rsqrtf(x); }

#define REAMP_CUDA_CONVERSIONS(T, f, name, Integer)                                                          \
  REAMP_CUDA_INLINE Integer __##T##2##name##_rz(T x) { return static_cast<Integer>(x); }                     \
  REAMP_CUDA_INLINE Integer __##T##2##name##_rn(T x) { return static_cast<Integer>(rint##f(x)); }            \
  REAMP_CUDA_INLINE Integer __##T##2##name##_ru(T x) { return static_cast<Integer>(ceil##f(x)); }            \
  REAMP_CUDA_INLINE Integer __##T##2##name##_rd(T x) { return static_cast<Integer>(floor##f(x)); }           \
  REAMP_CUDA_INLINE T __##name##2##T##_rn(Integer x) { return static_cast<T>(x); }
#define REAMP_CUDA_ALL_CONVERSIONS(T, f)                                                                     \
  REAMP_CUDA_CONVERSIONS(T, f, int, int) REAMP_CUDA_CONVERSIONS(T, f, uint, unsigned)                        \
  REAMP_CUDA_CONVERSIONS(T, f, ll, long long) REAMP_CUDA_CONVERSIONS(T, f, ull, unsigned long long)
REAMP_CUDA_ALL_CONVERSIONS(float, f)
REAMP_CUDA_ALL_CONVERSIONS(double, )
#undef REAMP_CUDA_CONVERSIONS
#undef REAMP_CUDA_ALL_CONVERSIONS
REAMP_CUDA_INLINE float __double2float_rn(double x) { return static_cast<float>(x); }

#define REAMP_CUDA_BITS(T, name, Integer)                                                                    \
  REAMP_CUDA_INLINE Integer __##T##_as_##name(T x) { return __builtin_bit_cast(Integer, x); }                \
  REAMP_CUDA_INLINE T __##name##_as_##T(Integer x) { return __builtin_bit_cast(T, x); }
REAMP_CUDA_BITS(float, int, int) REAMP_CUDA_BITS(float, uint, unsigned) REAMP_CUDA_BITS(double, longlong, long long)
#undef REAMP_CUDA_BITS
    // clang-format on

    namespace reamp_cuda_detail {

  REAMP_CUDA_INLINE unsigned_wide joined(unsigned high, unsigned low) {
    return unsigned_wide{high} << 32 | low;
  }
  REAMP_CUDA_INLINE int low_24_bits(int x) {
    return static_cast<int>(static_cast<unsigned>(x) << 8) >> 8;
  }

} // namespace reamp_cuda_detail

// clang-format off
REAMP_CUDA_INLINE int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
REAMP_CUDA_INLINE int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
REAMP_CUDA_INLINE double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, reamp_cuda_detail::joined(high, low));
}

REAMP_CUDA_INLINE int __popc(unsigned x) { return __builtin_popcount(x); }
REAMP_CUDA_INLINE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
REAMP_CUDA_INLINE int __clz(int x) { return __builtin_clzg(static_cast<unsigned>(x), 32); }
REAMP_CUDA_INLINE int __clzll(long long x) { return __builtin_clzg(static_cast<unsigned long long>(x), 64); }
REAMP_CUDA_INLINE int __ffs(int x) { return __builtin_ffs(x); }
REAMP_CUDA_INLINE int __ffsll(long long x) { return __builtin_ffsll(x); }
REAMP_CUDA_INLINE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
REAMP_CUDA_INLINE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
REAMP_CUDA_INLINE unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
REAMP_CUDA_INLINE int __mul24(int x, int y) {
  return static_cast<int>(1u * reamp_cuda_detail::low_24_bits(x) * reamp_cuda_detail::low_24_bits(y));
}
REAMP_CUDA_INLINE int __mulhi(int x, int y) { return static_cast<int>(1ll * x * y >> 32); }
REAMP_CUDA_INLINE unsigned __umulhi(unsigned x, unsigned y) { return static_cast<unsigned>(1ull * x * y >> 32); }
REAMP_CUDA_INLINE unsigned __sad(int x, int y, unsigned sum) { return sum + max(x, y) - min(x, y); }
REAMP_CUDA_INLINE unsigned __usad(unsigned x, unsigned y, unsigned sum) { return sum + max(x, y) - min(x, y); }
REAMP_CUDA_INLINE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
REAMP_CUDA_INLINE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }
REAMP_CUDA_INLINE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
REAMP_CUDA_INLINE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
// clang-format on

REAMP_CUDA_INLINE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  const unsigned long long first = (x >> 32) * (y & ~0u) + __umulhi(x & ~0u, y & ~0u);
  const unsigned long long second = (x & ~0u) * (y >> 32) + (first & ~0u);
  return (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
}

REAMP_CUDA_INLINE long long __mul64hi(long long x, long long y) {
  return static_cast<long long>(__umul64hi(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0));
}

REAMP_CUDA_INLINE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count) {
  return static_cast<unsigned>(reamp_cuda_detail::joined(high, low) << count % 32 >> 32);
}

REAMP_CUDA_INLINE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count) {
  return static_cast<unsigned>(reamp_cuda_detail::joined(high, low) >> count % 32);
}

REAMP_CUDA_INLINE unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned result = 0;
#pragma unroll
  for (unsigned byte = 0; byte < 4; ++byte)
    result |= (reamp_cuda_detail::joined(high, low) >> 8 * (selectors >> 4 * byte & 7) & 0xff) << 8 * byte;
  return result;
}

template <class T>
__device__ T __ldg(const T* address) {
  return *address;
}

#define __trap() __assert_fail("__trap()", "", 0, "")
