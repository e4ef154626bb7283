/* The functions of the runtime API that are others in short, or are hints that change no result. */
#pragma once

/* clang-format off */
#define REAMP_CUDA_SHORT static __inline__ cudaError_t
REAMP_CUDA_SHORT cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
REAMP_CUDA_SHORT cudaThreadExit(void) { return cudaDeviceReset(); }
REAMP_CUDA_SHORT cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }
REAMP_CUDA_SHORT cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, 0); }
REAMP_CUDA_SHORT cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return (void)priority, cudaStreamCreateWithFlags(stream, flags);
}
REAMP_CUDA_SHORT cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size) {
  return (void)to_device, (void)from_device, cudaMemcpy(to, from, size, cudaMemcpyDeviceToDevice);
}

#define REAMP_CUDA_HINT(name, parameters, uses) REAMP_CUDA_SHORT name parameters { return (void)sizeof uses, cudaSuccess; }
REAMP_CUDA_HINT(cudaProfilerStart, (void), (0))
REAMP_CUDA_HINT(cudaProfilerStop, (void), (0))
REAMP_CUDA_HINT(cudaSetDeviceFlags, (unsigned flags), (flags))
REAMP_CUDA_HINT(cudaDeviceSetCacheConfig, (enum cudaFuncCache cache), (cache))
REAMP_CUDA_HINT(cudaDeviceSetSharedMemConfig, (enum cudaSharedMemConfig banks), (banks))
REAMP_CUDA_HINT(cudaDeviceSetLimit, (enum cudaLimit limit, size_t value), (limit + value))
REAMP_CUDA_HINT(cudaFuncSetCacheConfig, (const void* kernel, enum cudaFuncCache cache), (kernel && cache))
REAMP_CUDA_HINT(cudaMemAdvise, (const void* at, size_t size, enum cudaMemoryAdvise advice, int device),
                (at && size && advice && device))
#ifdef __cplusplus
REAMP_CUDA_HINT(cudaMemPrefetchAsync, (const void* at, size_t size, int device, cudaStream_t stream = 0),
                (at && size && device && stream))
REAMP_CUDA_HINT(cudaStreamAttachMemAsync, (cudaStream_t stream, void* at, size_t size = 0, unsigned flags = 0),
                (stream && at && size && flags))
#endif
#undef REAMP_CUDA_HINT
#undef REAMP_CUDA_SHORT

static __inline__ struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  struct cudaExtent made = {width, height, depth};
  return made;
}

static __inline__ struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  struct cudaPos made = {x, y, z};
  return made;
}

static __inline__ struct cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t width, size_t height) {
  struct cudaPitchedPtr made = {pointer, pitch, width, height};
  return made;
}
/* clang-format on */
