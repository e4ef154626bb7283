// Work-items, barriers, and the math functions that are not libclc's as they stand.
#include "compiler/builtins/opencl.h"

int __reamp_global_id(int axis);
int __reamp_local_id(int axis);
int __reamp_tile_id(int axis);
int __reamp_tile_size(int axis);
int __reamp_tile_count(int axis);
int __reamp_global_offset(int axis);
int __reamp_dimensions(void);
void __reamp_barrier(int fences);
void __reamp_fence(int fences);

OVERLOAD uint get_work_dim(void) { return __reamp_dimensions(); }
OVERLOAD size_t get_global_offset(uint axis) { return (uint)__reamp_global_offset(axis); }
OVERLOAD size_t get_global_id(uint axis) { return (uint)(__reamp_global_id(axis) + __reamp_global_offset(axis)); }
OVERLOAD size_t get_local_id(uint axis) { return (uint)__reamp_local_id(axis); }
OVERLOAD size_t get_group_id(uint axis) { return (uint)__reamp_tile_id(axis); }
OVERLOAD size_t get_local_size(uint axis) { return axis < 3 ? (uint)__reamp_tile_size(axis) : 1; }
OVERLOAD size_t get_num_groups(uint axis) { return axis < 3 ? (uint)__reamp_tile_count(axis) : 1; }
OVERLOAD size_t get_global_size(uint axis) { return (uint)get_local_size(axis) * (uint)get_num_groups(axis); }

// Devices order all memory whatever the flags say, and kernels have come to rely on that.
OVERLOAD void barrier(cl_mem_fence_flags flags) { (void)flags, __reamp_barrier(3); }
OVERLOAD void mem_fence(cl_mem_fence_flags flags) {
  if (flags & CLK_GLOBAL_MEM_FENCE)
    __reamp_fence(7);
  else
    __reamp_fence(1);
}
OVERLOAD void read_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
OVERLOAD void write_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }

#define UNARY_VECTOR(T, name, n, a, b, A, B) \
  OVERLOAD T##n name(T##n x) { return (T##n)(name(x.A), name(x.B)); }
#define BINARY_VECTOR(T, name, n, a, b, A, B) \
  OVERLOAD T##n name(T##n x, T##n y) { return (T##n)(name(x.A, y.A), name(x.B, y.B)); }
#define TERNARY_VECTOR(T, name, n, a, b, A, B) \
  OVERLOAD T##n name(T##n x, T##n y, T##n z) { return (T##n)(name(x.A, y.A, z.A), name(x.B, y.B, z.B)); }
#define SCALING_VECTOR(T, name, n, a, b, A, B)                                                   \
  OVERLOAD T##n name(T##n x, int##n k) { return (T##n)(name(x.A, k.A), name(x.B, k.B)); } \
  OVERLOAD T##n name(T##n x, int k) { return name(x, (int##n)k); }
#define COUNTING_VECTOR(T, name, n, a, b, A, B) \
  OVERLOAD int##n name(T##n x) { return (int##n)(name(x.A), name(x.B)); }

// Each takes a function of libm.cu.
#define FORWARD(result, parameters, arguments, T, name, symbol, VECTOR) \
  result own_##T##_##name parameters __asm__(#symbol);                  \
  OVERLOAD result name parameters { return own_##T##_##name arguments; } \
  EACH_LENGTH(VECTOR, T, name)
#define UNARY(T, name, symbol) FORWARD(T, (T x), (x), T, name, symbol, UNARY_VECTOR)
#define BINARY(T, name, symbol) FORWARD(T, (T x, T y), (x, y), T, name, symbol, BINARY_VECTOR)

#define OUTPUT_VECTOR(T, name, space, n, a, b, A, B)        \
  OVERLOAD T##n name(T##n x, space int##n* output) {        \
    int##a first;                                           \
    int##b second;                                          \
    const T##n result = (T##n)(name(x.A, &first), name(x.B, &second)); \
    *output = (int##n)(first, second);                      \
    return result;                                          \
  }
#define OUTPUT_IN(T, name, space)                                                           \
  OVERLOAD T name(T x, space int* output) {                                                 \
    int own;                                                                                \
    const T result = own_##T##_##name(x, &own);                                             \
    *output = own;                                                                          \
    return result;                                                                          \
  }                                                                                         \
  OUTPUT_VECTOR(T, name, space, 2, , , x, y) OUTPUT_VECTOR(T, name, space, 3, 2, , xy, z)   \
  OUTPUT_VECTOR(T, name, space, 4, 2, 2, lo, hi) OUTPUT_VECTOR(T, name, space, 8, 4, 4, lo, hi) \
  OUTPUT_VECTOR(T, name, space, 16, 8, 8, lo, hi)
#define WITH_OUTPUT(T, name, symbol)                   \
  T own_##T##_##name(T x, int* output) __asm__(#symbol); \
  OUTPUT_IN(T, name, private) OUTPUT_IN(T, name, global) OUTPUT_IN(T, name, local)

#define PRECISE(T, f)                                                                                     \
  UNARY(T, cbrt, cbrt##f) UNARY(T, cosh, cosh##f) UNARY(T, cospi, cospi##f) UNARY(T, erf, erf##f)         \
  UNARY(T, erfc, erfc##f) UNARY(T, exp, exp##f) UNARY(T, exp2, exp2##f) UNARY(T, expm1, expm1##f)         \
  UNARY(T, lgamma, lgamma##f) UNARY(T, log, log##f) UNARY(T, logb, logb##f) UNARY(T, rsqrt, rsqrt##f)     \
  UNARY(T, sinpi, sinpi##f) UNARY(T, tanh, tanh##f) UNARY(T, tanpi, tanpi##f) UNARY(T, tgamma, tgamma##f) \
  BINARY(T, fmod, fmod##f) BINARY(T, nextafter, nextafter##f) BINARY(T, pow, pow##f)                      \
  BINARY(T, remainder, remainder##f)                                                                      \
  FORWARD(T, (T x, T y, T z), (x, y, z), T, fma, fma##f, TERNARY_VECTOR)                                  \
  FORWARD(T, (T x, int k), (x, k), T, ldexp, ldexp##f, SCALING_VECTOR)                                    \
  FORWARD(int, (T x), (x), T, ilogb, ilogb##f, COUNTING_VECTOR)                                           \
  WITH_OUTPUT(T, frexp, frexp##f) WITH_OUTPUT(T, lgamma_r, lgamma##f##_r)
PRECISE(float, f)
PRECISE(double, )

#define NATIVE(name) UNARY(float, native_##name, __reamp_fast_##name)
NATIVE(sin) NATIVE(cos) NATIVE(tan) NATIVE(exp) NATIVE(exp2) NATIVE(log) NATIVE(log2) NATIVE(log10)
NATIVE(sqrt) NATIVE(rsqrt)
BINARY(float, native_powr, __reamp_fast_pow)

OVERLOAD float native_exp10(float x) { return native_exp2(x * 3.32192809f); }
EACH_LENGTH(UNARY_VECTOR, float, native_exp10)
