// The operations that reamp++ itself implements. They exist only in kernels.
//
// Math functions follow a pattern instead of a list: `__reamp_math_NAME_f32` and `_f64` are OpenCL C's
// NAME, with OpenCL's parameters and result.
#pragma once

namespace Concurrency {
namespace reamp_detail {
enum fence_flags { fence_tile = 1, fence_global = 2, fence_all = fence_tile | fence_global };
} // namespace reamp_detail
} // namespace Concurrency

extern "C" {

// `axis` is a constant: 0 is AMP's last dimension, and 1 the one before it. Axis 2 counts through all
// the earlier dimensions together, in row-major order.
int __reamp_global_id(int axis) restrict(amp);
int __reamp_local_id(int axis) restrict(amp);
int __reamp_tile_id(int axis) restrict(amp);

// `fences` is a constant from fence_flags.
void __reamp_barrier(int fences) restrict(amp);
void __reamp_fence(int fences) restrict(amp);

// Each works on 32 bits and returns the old value.
unsigned __reamp_atomic_add(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_and(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_or(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_xor(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_smin(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_smax(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_umin(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_umax(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_exchange(void* target, unsigned value) restrict(amp);
unsigned __reamp_atomic_compare_exchange(void* target, unsigned value, unsigned expected) restrict(amp);

// The launch's log, and the numbers under which the kernel's image lists a string literal and the user's
// line.
struct reamp_message* __reamp_message_log() restrict(amp);
unsigned __reamp_text(const char* literal) restrict(amp);
unsigned __reamp_call_site() restrict(amp);
void __reamp_end_thread() restrict(amp);

// These tell the checked device of an index. The first returns `element`, and each has `rank` numbers.
void* __reamp_element(const void* element, const void* index, const int* extent, int rank) restrict(amp);
void __reamp_projection(const void* origin, int row, int rows) restrict(amp);

// Approximations: one instruction on a GPU, a short polynomial on a CPU.
float __reamp_native_sin(float x) restrict(amp);
float __reamp_native_cos(float x) restrict(amp);
float __reamp_native_exp2(float x) restrict(amp);
float __reamp_native_log2(float x) restrict(amp);
float __reamp_native_sqrt(float x) restrict(amp);
float __reamp_native_rsqrt(float x) restrict(amp);
}
