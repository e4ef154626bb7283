/* The functions of CUDA's runtime API that Reamp covers. Their symbols begin with `reamp_`, so a program may
 * link NVIDIA's runtime too. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#include "driver_types.h"

#define CUDART_VERSION 12000

#ifdef __cplusplus
#define REAMP_CUDA_OR(value) = value
extern "C" {
#else
#define REAMP_CUDA_OR(value)
#endif

#define REAMP_CUDA_TYPED(result, name, ...)                                                                  \
  __attribute__((visibility("default"))) result name(__VA_ARGS__) __asm__("reamp_" #name)
#define REAMP_CUDA(name, ...) REAMP_CUDA_TYPED(cudaError_t, name, __VA_ARGS__)

REAMP_CUDA(cudaGetLastError, void);
REAMP_CUDA(cudaPeekAtLastError, void);
REAMP_CUDA_TYPED(const char*, cudaGetErrorName, cudaError_t error);
REAMP_CUDA_TYPED(const char*, cudaGetErrorString, cudaError_t error);

REAMP_CUDA(cudaGetDeviceCount, int* count);
REAMP_CUDA(cudaGetDevice, int* device);
REAMP_CUDA(cudaSetDevice, int device);
REAMP_CUDA(cudaGetDeviceProperties, struct cudaDeviceProp* properties, int device);
REAMP_CUDA(cudaDeviceGetAttribute, int* value, enum cudaDeviceAttr attribute, int device);
REAMP_CUDA(cudaDriverGetVersion, int* version);
REAMP_CUDA(cudaRuntimeGetVersion, int* version);
REAMP_CUDA(cudaMemGetInfo, size_t* unused, size_t* total);
REAMP_CUDA(cudaDeviceCanAccessPeer, int* can, int device, int peer);
REAMP_CUDA(cudaDeviceSynchronize, void);
REAMP_CUDA(cudaDeviceReset, void);

REAMP_CUDA(cudaMalloc, void** pointer, size_t size);
REAMP_CUDA(cudaMallocPitch, void** pointer, size_t* pitch, size_t width, size_t height);
REAMP_CUDA(cudaMalloc3D, struct cudaPitchedPtr* pointer, struct cudaExtent extent);
REAMP_CUDA(cudaMallocManaged, void** pointer, size_t size, unsigned flags REAMP_CUDA_OR(cudaMemAttachGlobal));
REAMP_CUDA(cudaMallocAsync, void** pointer, size_t size, cudaStream_t stream);
REAMP_CUDA(cudaMallocHost, void** pointer, size_t size);
REAMP_CUDA(cudaHostAlloc, void** pointer, size_t size, unsigned flags);
REAMP_CUDA(cudaHostRegister, void* pointer, size_t size, unsigned flags);
REAMP_CUDA(cudaFree, void* pointer);
REAMP_CUDA(cudaFreeAsync, void* pointer, cudaStream_t stream);
REAMP_CUDA(cudaFreeHost, void* pointer);
REAMP_CUDA(cudaHostUnregister, void* pointer);
REAMP_CUDA(cudaHostGetDevicePointer, void** pointer, void* host, unsigned flags);
REAMP_CUDA(cudaPointerGetAttributes, struct cudaPointerAttributes* attributes, const void* pointer);
REAMP_CUDA(cudaGetSymbolAddress, void** pointer, const void* symbol);
REAMP_CUDA(cudaGetSymbolSize, size_t* size, const void* symbol);

REAMP_CUDA(cudaMemcpy, void* to, const void* from, size_t size, enum cudaMemcpyKind kind);
REAMP_CUDA(cudaMemcpyAsync, void* to, const void* from, size_t size, enum cudaMemcpyKind kind,
           cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaMemcpy2D, void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
           size_t height, enum cudaMemcpyKind kind);
REAMP_CUDA(cudaMemcpy2DAsync, void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
           size_t height, enum cudaMemcpyKind kind, cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaMemcpy3D, const struct cudaMemcpy3DParms* copy);
REAMP_CUDA(cudaMemcpy3DAsync, const struct cudaMemcpy3DParms* copy, cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaMemcpyToSymbol, const void* symbol, const void* from, size_t size,
           size_t offset REAMP_CUDA_OR(0), enum cudaMemcpyKind kind REAMP_CUDA_OR(cudaMemcpyHostToDevice));
REAMP_CUDA(cudaMemcpyToSymbolAsync, const void* symbol, const void* from, size_t size, size_t offset,
           enum cudaMemcpyKind kind, cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaMemcpyFromSymbol, void* to, const void* symbol, size_t size, size_t offset REAMP_CUDA_OR(0),
           enum cudaMemcpyKind kind REAMP_CUDA_OR(cudaMemcpyDeviceToHost));
REAMP_CUDA(cudaMemcpyFromSymbolAsync, void* to, const void* symbol, size_t size, size_t offset,
           enum cudaMemcpyKind kind, cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaMemset, void* to, int byte, size_t size);
REAMP_CUDA(cudaMemsetAsync, void* to, int byte, size_t size, cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaMemset2D, void* to, size_t pitch, int byte, size_t width, size_t height);
REAMP_CUDA(cudaMemset2DAsync, void* to, size_t pitch, int byte, size_t width, size_t height,
           cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaMemset3D, struct cudaPitchedPtr to, int byte, struct cudaExtent extent);

REAMP_CUDA(cudaStreamCreateWithFlags, cudaStream_t* stream, unsigned flags);
REAMP_CUDA(cudaStreamGetFlags, cudaStream_t stream, unsigned* flags);
REAMP_CUDA(cudaStreamDestroy, cudaStream_t stream);
REAMP_CUDA(cudaStreamSynchronize, cudaStream_t stream);
REAMP_CUDA(cudaStreamQuery, cudaStream_t stream);
REAMP_CUDA(cudaStreamWaitEvent, cudaStream_t stream, cudaEvent_t event, unsigned flags REAMP_CUDA_OR(0));
REAMP_CUDA(cudaStreamAddCallback, cudaStream_t stream, cudaStreamCallback_t callback, void* data,
           unsigned flags);
REAMP_CUDA(cudaLaunchHostFunc, cudaStream_t stream, cudaHostFn_t function, void* data);
REAMP_CUDA(cudaDeviceGetStreamPriorityRange, int* least, int* greatest);

REAMP_CUDA(cudaEventCreateWithFlags, cudaEvent_t* event, unsigned flags);
REAMP_CUDA(cudaEventDestroy, cudaEvent_t event);
REAMP_CUDA(cudaEventRecord, cudaEvent_t event, cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaEventQuery, cudaEvent_t event);
REAMP_CUDA(cudaEventSynchronize, cudaEvent_t event);
REAMP_CUDA(cudaEventElapsedTime, float* milliseconds, cudaEvent_t start, cudaEvent_t end);

REAMP_CUDA(cudaLaunchKernel, const void* kernel, dim3 grid, dim3 block, void** arguments,
           size_t sharedBytes REAMP_CUDA_OR(0), cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA(cudaFuncGetAttributes, struct cudaFuncAttributes* attributes, const void* kernel);
REAMP_CUDA(cudaFuncSetAttribute, const void* kernel, enum cudaFuncAttribute attribute, int value);
REAMP_CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks, const void* kernel, int blockSize,
           size_t sharedBytes);

/* What reamp++ calls for `<<< >>>`, and at the start for each .cu file. `unit` is any address that is the
 * file's own. */
struct reamp_kernel;
REAMP_CUDA_TYPED(unsigned, __cudaPushCallConfiguration, dim3 grid, dim3 block,
                 size_t sharedBytes REAMP_CUDA_OR(0), cudaStream_t stream REAMP_CUDA_OR(0));
REAMP_CUDA_TYPED(unsigned, __cudaPopCallConfiguration, dim3* grid, dim3* block, size_t* sharedBytes,
                 cudaStream_t* stream);
REAMP_CUDA_TYPED(void, __cudaAddKernel, const void* unit, const void* stub,
                 const struct reamp_kernel* kernel);
REAMP_CUDA_TYPED(void, __cudaAddVariable, const void* unit, void* shadow, const char* name,
                 const void* initial, size_t size, int isManaged);

#undef REAMP_CUDA
#undef REAMP_CUDA_TYPED
#undef REAMP_CUDA_OR

#ifdef __cplusplus
}
#endif

#include "detail/shorthands.h"

#endif
