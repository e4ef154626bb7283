// A thread's place, barriers, and the operations of a warp.
#pragma once

REAMP_CUDA_C unsigned __reamp_local_id(int axis);
REAMP_CUDA_C unsigned __reamp_tile_id(int axis);
REAMP_CUDA_C unsigned __reamp_tile_size(int axis);
REAMP_CUDA_C unsigned __reamp_tile_count(int axis);
REAMP_CUDA_C void __reamp_barrier(int fences);
REAMP_CUDA_C void __reamp_fence(int fences);
// A mask of 0 means the lanes that are there.
REAMP_CUDA_C unsigned __reamp_warp_sync(unsigned mask, unsigned, unsigned);
REAMP_CUDA_C unsigned __reamp_warp_shuffle(unsigned mask, unsigned value, unsigned lane);
REAMP_CUDA_C unsigned __reamp_warp_ballot(unsigned mask, unsigned vote, unsigned);

namespace reamp_cuda_detail {

template <unsigned Along(int)>
struct coordinates {
  __declspec(property(get = get_x)) unsigned x;
  __declspec(property(get = get_y)) unsigned y;
  __declspec(property(get = get_z)) unsigned z;
  static __device__ unsigned get_x() { return Along(0); }
  static __device__ unsigned get_y() { return Along(1); }
  static __device__ unsigned get_z() { return Along(2); }
  __device__ operator uint3() const { return {get_x(), get_y(), get_z()}; }
  __device__ operator dim3() const { return {get_x(), get_y(), get_z()}; }
};

} // namespace reamp_cuda_detail

constexpr reamp_cuda_detail::coordinates<__reamp_local_id> threadIdx{};
constexpr reamp_cuda_detail::coordinates<__reamp_tile_id> blockIdx{};
constexpr reamp_cuda_detail::coordinates<__reamp_tile_size> blockDim{};
constexpr reamp_cuda_detail::coordinates<__reamp_tile_count> gridDim{};
constexpr int warpSize = 32;

// Clang has a builtin of this name.
#define __syncthreads __reamp_syncthreads

// clang-format off
REAMP_CUDA_INLINE void __syncthreads() { __reamp_barrier(3); }
REAMP_CUDA_INLINE void __threadfence_block() { __reamp_fence(3); }
REAMP_CUDA_INLINE void __threadfence() { __reamp_fence(7); }
REAMP_CUDA_INLINE void __threadfence_system() { __threadfence(); }
REAMP_CUDA_INLINE void __syncwarp(unsigned mask = ~0u) { __reamp_warp_sync(mask, 0, 0); }

REAMP_CUDA_INLINE unsigned __ballot_sync(unsigned mask, int vote) { return __reamp_warp_ballot(mask, vote, 0); }
REAMP_CUDA_INLINE int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
REAMP_CUDA_INLINE int __all_sync(unsigned mask, int vote) { return !__any_sync(mask, !vote); }
REAMP_CUDA_INLINE int __uni_sync(unsigned mask, int vote) { return !__any_sync(mask, vote) | __all_sync(mask, vote); }
REAMP_CUDA_INLINE unsigned __activemask() { return __ballot_sync(0, 1); }
REAMP_CUDA_INLINE unsigned __ballot(int vote) { return __ballot_sync(0, vote); }
REAMP_CUDA_INLINE int __any(int vote) { return __any_sync(0, vote); }
REAMP_CUDA_INLINE int __all(int vote) { return __all_sync(0, vote); }
// clang-format on

namespace reamp_cuda_detail {

REAMP_CUDA_INLINE unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

REAMP_CUDA_INLINE unsigned lane() {
  return rank_in_block() % warpSize;
}

template <class T>
__device__ T from_lane(unsigned mask, T value, unsigned source) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof value);
#pragma unroll
  for (unsigned& word : words)
    word = __reamp_warp_shuffle(mask, word, source);
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}

// Each gives the lane to read, where the warp is cut into parts of `width` lanes.
REAMP_CUDA_INLINE unsigned shfl_source(unsigned source, unsigned width) {
  return (lane() & ~(width - 1)) | (source & (width - 1));
}

REAMP_CUDA_INLINE unsigned shfl_up_source(unsigned distance, unsigned width) {
  return (lane() & (width - 1)) < distance % warpSize ? lane() : lane() - distance % warpSize;
}

REAMP_CUDA_INLINE unsigned shfl_down_source(unsigned distance, unsigned width) {
  return (lane() & (width - 1)) + distance % warpSize < width ? lane() + distance % warpSize : lane();
}

REAMP_CUDA_INLINE unsigned shfl_xor_source(unsigned bits, unsigned width) {
  const unsigned source = lane() ^ bits % warpSize;
  return source <= (lane() | (width - 1)) ? source : lane();
}

} // namespace reamp_cuda_detail

#define REAMP_CUDA_SHUFFLE(name)                                                                             \
  template <class T>                                                                                         \
  __device__ T __##name##_sync(unsigned mask, T value, unsigned which, int width = warpSize) {               \
    return reamp_cuda_detail::from_lane(mask, value, reamp_cuda_detail::name##_source(which, width));        \
  }                                                                                                          \
  template <class T>                                                                                         \
  __device__ T __##name(T value, unsigned which, int width = warpSize) {                                     \
    return __##name##_sync(0, value, which, width);                                                          \
  }
REAMP_CUDA_SHUFFLE(shfl)
REAMP_CUDA_SHUFFLE(shfl_up)
REAMP_CUDA_SHUFFLE(shfl_down)
REAMP_CUDA_SHUFFLE(shfl_xor)
#undef REAMP_CUDA_SHUFFLE

template <class T>
__device__ unsigned __match_any_sync(unsigned mask, T value) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  unsigned equal = __ballot_sync(mask, 1);
#pragma unroll 1
  for (unsigned bit = 0; bit < 8 * sizeof value; ++bit)
    equal &= __ballot_sync(mask, bits >> bit & 1) ^ (bits >> bit & 1 ? 0 : ~0u);
  return equal;
}

REAMP_CUDA_INLINE int __syncthreads_count(int vote) {
  __shared__ int count;
  __syncthreads();
  __atomic_exchange_n(&count, 0, __ATOMIC_RELAXED);
  __syncthreads();
  if (vote)
    atomicAdd(&count, 1);
  __syncthreads();
  return count;
}

REAMP_CUDA_INLINE int __syncthreads_or(int vote) {
  return __syncthreads_count(vote) != 0;
}

REAMP_CUDA_INLINE int __syncthreads_and(int vote) {
  return __syncthreads_count(!vote) == 0;
}
