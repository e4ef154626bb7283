// The part of NVIDIA's driver API that the device uses, declared here so that no toolkit is needed. The
// numbers and layouts are those of cuda.h, and every function exists since the driver of CUDA 10.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace reamp::runtime::cuda {

enum class Result : int {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  NoDevice = 100,
  NotReady = 600,
  PeerAccessAlreadyEnabled = 704,
};

using Address = uint64_t;
using ContextHandle = struct OpaqueContext*;
using StreamHandle = struct OpaqueStream*;
using EventHandle = struct OpaqueEvent*;
using ModuleHandle = struct OpaqueModule*;
using FunctionHandle = struct OpaqueFunction*;

enum class Attribute : int {
  MaxGridX = 5,
  MaxGridY = 6,
  MaxGridZ = 7,
  MaxPitch = 11,
  Multiprocessors = 16,
  HasWatchdog = 17,
  IsIntegrated = 18,
  ComputeMode = 20,
  CapabilityMajor = 75,
  CapabilityMinor = 76,
  MostSharedBytes = 97,
};

enum class FunctionAttribute : int {
  MostThreads = 0,
  SharedBytes = 1,
  Registers = 4,
  MostDynamicSharedBytes = 8
};
enum class JitOption : int { ErrorLog = 5, ErrorLogSize = 6 };
enum class MemoryType : int { Unset = 0, Host = 1, Device = 2 };

constexpr int kComputeModeProhibited = 2;
constexpr unsigned kStreamNonBlocking = 1;
constexpr unsigned kEventBlockingSync = 1;
constexpr unsigned kEventDisableTiming = 2;

struct Uuid {
  char bytes[16];
};

/// CUDA_MEMCPY2D
struct Copy2d {
  struct Side {
    size_t x;
    size_t y;
    MemoryType type;
    const void* host;
    Address device;
    void* array;
    size_t pitch;
  } from, to;
  size_t width;
  size_t height;
};

/// CUDA_MEMCPY3D
struct Copy3d {
  struct Side {
    size_t x;
    size_t y;
    size_t z;
    size_t level;
    MemoryType type;
    const void* host;
    Address device;
    void* array;
    void* reserved;
    size_t pitch;
    size_t height;
  } from, to;
  size_t width;
  size_t height;
  size_t depth;
};

static_assert(sizeof(Copy2d) == 128 && sizeof(Copy3d) == 200);

// Our name, the library's symbol, and the parameters.
#define REAMP_CUDA_FUNCTIONS(F)                                                                              \
  F(init, cuInit, unsigned)                                                                                  \
  F(getErrorName, cuGetErrorName, Result, const char**)                                                      \
  F(getErrorString, cuGetErrorString, Result, const char**)                                                  \
  F(driverGetVersion, cuDriverGetVersion, int*)                                                              \
  F(deviceGetCount, cuDeviceGetCount, int*)                                                                  \
  F(deviceGet, cuDeviceGet, int*, int)                                                                       \
  F(deviceGetName, cuDeviceGetName, char*, int, int)                                                         \
  F(deviceGetUuid, cuDeviceGetUuid, Uuid*, int)                                                              \
  F(deviceTotalMem, cuDeviceTotalMem_v2, size_t*, int)                                                       \
  F(deviceGetAttribute, cuDeviceGetAttribute, int*, Attribute, int)                                          \
  F(deviceCanAccessPeer, cuDeviceCanAccessPeer, int*, int, int)                                              \
  F(ctxEnablePeerAccess, cuCtxEnablePeerAccess, ContextHandle, unsigned)                                     \
  F(primaryCtxRetain, cuDevicePrimaryCtxRetain, ContextHandle*, int)                                         \
  F(ctxGetCurrent, cuCtxGetCurrent, ContextHandle*)                                                          \
  F(ctxSetCurrent, cuCtxSetCurrent, ContextHandle)                                                           \
  F(memAlloc, cuMemAlloc_v2, Address*, size_t)                                                               \
  F(memGetInfo, cuMemGetInfo_v2, size_t*, size_t*)                                                           \
  F(memset, cuMemsetD8Async, Address, unsigned char, size_t, StreamHandle)                                   \
  F(memFree, cuMemFree_v2, Address)                                                                          \
  F(memHostAlloc, cuMemHostAlloc, void**, size_t, unsigned)                                                  \
  F(memFreeHost, cuMemFreeHost, void*)                                                                       \
  F(memcpyHtoD, cuMemcpyHtoDAsync_v2, Address, const void*, size_t, StreamHandle)                            \
  F(memcpyDtoH, cuMemcpyDtoHAsync_v2, void*, Address, size_t, StreamHandle)                                  \
  F(memcpyDtoD, cuMemcpyDtoDAsync_v2, Address, Address, size_t, StreamHandle)                                \
  F(memcpy2d, cuMemcpy2DAsync_v2, const Copy2d*, StreamHandle)                                               \
  F(memcpy3d, cuMemcpy3DAsync_v2, const Copy3d*, StreamHandle)                                               \
  F(streamCreate, cuStreamCreate, StreamHandle*, unsigned)                                                   \
  F(streamDestroy, cuStreamDestroy_v2, StreamHandle)                                                         \
  F(streamQuery, cuStreamQuery, StreamHandle)                                                                \
  F(streamSynchronize, cuStreamSynchronize, StreamHandle)                                                    \
  F(streamWaitEvent, cuStreamWaitEvent, StreamHandle, EventHandle, unsigned)                                 \
  F(eventCreate, cuEventCreate, EventHandle*, unsigned)                                                      \
  F(eventDestroy, cuEventDestroy_v2, EventHandle)                                                            \
  F(eventRecord, cuEventRecord, EventHandle, StreamHandle)                                                   \
  F(eventQuery, cuEventQuery, EventHandle)                                                                   \
  F(eventSynchronize, cuEventSynchronize, EventHandle)                                                       \
  F(eventElapsedTime, cuEventElapsedTime, float*, EventHandle, EventHandle)                                  \
  F(moduleLoadData, cuModuleLoadDataEx, ModuleHandle*, const void*, unsigned, JitOption*, void**)            \
  F(moduleUnload, cuModuleUnload, ModuleHandle)                                                              \
  F(moduleGetFunction, cuModuleGetFunction, FunctionHandle*, ModuleHandle, const char*)                      \
  F(funcGetAttribute, cuFuncGetAttribute, int*, FunctionAttribute, FunctionHandle)                           \
  F(funcSetAttribute, cuFuncSetAttribute, FunctionHandle, FunctionAttribute, int)                            \
  F(launchHostFunc, cuLaunchHostFunc, StreamHandle, void (*)(void*), void*)                                  \
  F(launchKernel, cuLaunchKernel, FunctionHandle, unsigned, unsigned, unsigned, unsigned, unsigned,          \
    unsigned, unsigned, StreamHandle, void**, void**)

struct DriverApi {
#define REAMP_CUDA_DECLARE(name, symbol, ...) Result (*name)(__VA_ARGS__) = nullptr;
  REAMP_CUDA_FUNCTIONS(REAMP_CUDA_DECLARE)
#undef REAMP_CUDA_DECLARE
  Result (*deviceGetLuid)(char*, unsigned*, int) = nullptr; ///< Only on Windows.

  /// Opens the library for good, or throws why that is not possible.
  explicit DriverApi(const char* library);

  /// As in "CUDA_ERROR_OUT_OF_MEMORY: out of memory".
  std::string describe(Result result) const;
};

} // namespace reamp::runtime::cuda
