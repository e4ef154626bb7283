#pragma once

#include "../cooperative_groups.h"

#ifdef __CUDACC__
namespace cooperative_groups {

// clang-format off
#define REAMP_CUDA_OPERATOR(name, result)                                                                    \
  template <class T> struct name { __device__ T operator()(T a, T b) const { return result; } };
REAMP_CUDA_OPERATOR(plus, a + b)
REAMP_CUDA_OPERATOR(less, b < a ? b : a)
REAMP_CUDA_OPERATOR(greater, a < b ? b : a)
REAMP_CUDA_OPERATOR(bit_and, a & b)
REAMP_CUDA_OPERATOR(bit_or, a | b)
REAMP_CUDA_OPERATOR(bit_xor, a ^ b)
#undef REAMP_CUDA_OPERATOR
// clang-format on

template <unsigned Size, class Parent, class T, class Operator>
__device__ T reduce(const thread_block_tile<Size, Parent>& group, T value, Operator combine) {
#pragma unroll
  for (unsigned distance = Size / 2; distance != 0; distance /= 2)
    value = combine(value, group.shfl_xor(value, distance));
  return value;
}

template <class T, class Operator>
__device__ T reduce(const coalesced_group& group, T value, Operator combine) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T other = group.shfl_down(value, distance);
    value = group.thread_rank() + distance < group.size() ? combine(value, other) : value;
  }
  return group.shfl(value, 0);
}

} // namespace cooperative_groups
#endif
