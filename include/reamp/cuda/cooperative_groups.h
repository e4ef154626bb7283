// The groups of threads that a block or a warp can make. A grid can count its threads, but not wait for them.
#pragma once

#include "cuda_runtime.h"

#ifdef __CUDACC__
namespace cooperative_groups {

/// A block, or some lanes of one warp.
class thread_group {
public:
  __device__ void sync() const { is_block_ ? __syncthreads() : __syncwarp(mask_); }
  __device__ unsigned size() const {
    return is_block_ ? blockDim.x * blockDim.y * blockDim.z : __popc(mask_);
  }
  __device__ unsigned num_threads() const { return size(); }
  __device__ unsigned thread_rank() const {
    return is_block_ ? reamp_cuda_detail::rank_in_block()
                     : __popc(mask_ & ((1u << reamp_cuda_detail::lane()) - 1));
  }

protected:
  __device__ thread_group(bool is_block, unsigned mask) : is_block_(is_block), mask_(mask) {}

  /// The run of `size` lanes that this thread is in.
  static __device__ unsigned mask_around(unsigned size) {
    return ~0u >> (warpSize - size) << (reamp_cuda_detail::lane() & ~(size - 1));
  }

  friend __device__ thread_group tiled_partition(const thread_group& parent, unsigned size);

  bool is_block_;
  unsigned mask_;
};

__device__ inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return {false, parent.mask_ & thread_group::mask_around(size)};
}

class thread_block : public thread_group {
public:
  __device__ thread_block() : thread_group(true, ~0u) {}

  static __device__ void sync() { __syncthreads(); }
  static __device__ dim3 group_index() { return blockIdx; }
  static __device__ dim3 thread_index() { return threadIdx; }
  static __device__ dim3 group_dim() { return blockDim; }
  static __device__ dim3 dim_threads() { return blockDim; }
};

__device__ inline thread_block this_thread_block() {
  return {};
}

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_group {
  static_assert(Size <= warpSize && (Size & (Size - 1)) == 0,
                "Reamp covers tiles of 1, 2, 4, 8, 16 and 32 threads");

public:
  __device__ thread_block_tile(unsigned parent_rank, unsigned parent_size)
      : thread_group(false, Size == warpSize ? ~0u : mask_around(Size)), place_(parent_rank / Size),
        siblings_((parent_size + Size - 1) / Size) {}

  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other>& other)
      : thread_block_tile(other.meta_group_rank() * Size, other.meta_group_size() * Size) {}

  __device__ void sync() const { __syncwarp(mask_); }
  static __device__ constexpr unsigned size() { return Size; }
  static __device__ constexpr unsigned num_threads() { return Size; }
  static __device__ unsigned thread_rank() { return reamp_cuda_detail::lane() % Size; }
  __device__ unsigned meta_group_rank() const { return place_; }
  __device__ unsigned meta_group_size() const { return siblings_; }

  // clang-format off
  template <class T> __device__ T shfl(T value, int rank) const { return __shfl_sync(mask_, value, rank, Size); }
  template <class T> __device__ T shfl_up(T value, int by) const { return __shfl_up_sync(mask_, value, by, Size); }
  template <class T> __device__ T shfl_down(T value, int by) const { return __shfl_down_sync(mask_, value, by, Size); }
  template <class T> __device__ T shfl_xor(T value, int bits) const { return __shfl_xor_sync(mask_, value, bits, Size); }
  // clang-format on

  __device__ int any(int vote) const { return __any_sync(mask_, vote); }
  __device__ int all(int vote) const { return __all_sync(mask_, vote); }
  __device__ unsigned ballot(int vote) const {
    return __ballot_sync(mask_, vote) >> (reamp_cuda_detail::lane() & ~(Size - 1));
  }

private:
  unsigned place_;
  unsigned siblings_;
};

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return {parent.thread_rank(), parent.size()};
}

__device__ inline thread_block_tile<1> this_thread() {
  return tiled_partition<1>(this_thread_block());
}

/// Any lanes of one warp.
class coalesced_group : public thread_group {
public:
  explicit __device__ coalesced_group(unsigned mask) : thread_group(false, mask) {}

  __device__ void sync() const { __syncwarp(mask_); }
  __device__ int any(int vote) const { return __any_sync(mask_, vote); }
  __device__ int all(int vote) const { return __all_sync(mask_, vote); }

  template <class T>
  __device__ T shfl(T value, unsigned rank) const {
    unsigned later = mask_;
    for (unsigned skipped = 0; skipped < rank % size(); ++skipped)
      later &= later - 1;
    return __shfl_sync(mask_, value, __ffs(later) - 1);
  }

  template <class T>
  __device__ T shfl_up(T value, unsigned by) const {
    return shfl(value, thread_rank() < by ? thread_rank() : thread_rank() - by);
  }

  template <class T>
  __device__ T shfl_down(T value, unsigned by) const {
    return shfl(value, thread_rank() + by < size() ? thread_rank() + by : thread_rank());
  }
};

__device__ inline coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}

namespace reamp_detail {

struct lanes_of : thread_group {
  explicit __device__ lanes_of(const thread_group& group) : thread_group(group) {}
  using thread_group::mask_;
};

} // namespace reamp_detail

template <class Label>
__device__ coalesced_group labeled_partition(const thread_group& parent, Label label) {
  return coalesced_group(__match_any_sync(reamp_detail::lanes_of(parent).mask_, label));
}

__device__ inline coalesced_group binary_partition(const thread_group& parent, bool side) {
  const unsigned mask = reamp_detail::lanes_of(parent).mask_;
  const unsigned yes = __ballot_sync(mask, side);
  return coalesced_group(side ? yes : mask & ~yes);
}

class grid_group {
public:
  __device__ void sync() const __attribute__((unavailable("Reamp does not cover a barrier across a grid")));
  static __device__ bool is_valid() { return false; }
  static __device__ dim3 dim_blocks() { return gridDim; }
  static __device__ dim3 group_dim() { return gridDim; }
  static __device__ dim3 block_index() { return blockIdx; }
  static __device__ unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static __device__ unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __device__ unsigned long long size() { return num_blocks() * thread_block().size(); }
  static __device__ unsigned long long num_threads() { return size(); }
  static __device__ unsigned long long thread_rank() {
    return block_rank() * thread_block().size() + thread_block().thread_rank();
  }
};

__device__ inline grid_group this_grid() {
  return {};
}

template <class Group>
__device__ void sync(const Group& group) {
  group.sync();
}

} // namespace cooperative_groups
#endif
