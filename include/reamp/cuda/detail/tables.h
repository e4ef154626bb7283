/* CUDA's numbers. */
#pragma once

/* clang-format off */
#define REAMP_CUDA_ERRORS(X) \
  X(cudaSuccess, 0, "no error") \
  X(cudaErrorInvalidValue, 1, "invalid argument") \
  X(cudaErrorMemoryAllocation, 2, "out of memory") \
  X(cudaErrorInitializationError, 3, "initialization error") \
  X(cudaErrorCudartUnloading, 4, "driver shutting down") \
  X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument") \
  X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument") \
  X(cudaErrorInvalidSymbol, 13, "invalid device symbol") \
  X(cudaErrorInvalidHostPointer, 16, "invalid host pointer") \
  X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer") \
  X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy") \
  X(cudaErrorInsufficientDriver, 35, "CUDA driver version is insufficient for CUDA runtime version") \
  X(cudaErrorDevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable") \
  X(cudaErrorMissingConfiguration, 52, "__global__ function call is not configured") \
  X(cudaErrorInvalidDeviceFunction, 98, "invalid device function") \
  X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected") \
  X(cudaErrorInvalidDevice, 101, "invalid device ordinal") \
  X(cudaErrorNoKernelImageForDevice, 209, "no kernel image is available for execution on the device") \
  X(cudaErrorUnsupportedLimit, 215, "limit is not supported on this architecture") \
  X(cudaErrorPeerAccessUnsupported, 217, "peer access is not supported between these two devices") \
  X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle") \
  X(cudaErrorNotReady, 600, "device not ready") \
  X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered") \
  X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch") \
  X(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated") \
  X(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled") \
  X(cudaErrorPeerAccessNotEnabled, 705, "peer access has not been enabled") \
  X(cudaErrorSetOnActiveProcess, 708, "cannot set while device is active in this process") \
  X(cudaErrorAssert, 710, "device-side assert triggered") \
  X(cudaErrorHostMemoryAlreadyRegistered, 712, "part or all of the requested memory range is already mapped") \
  X(cudaErrorHostMemoryNotRegistered, 713, "pointer does not correspond to a registered memory region") \
  X(cudaErrorMisalignedAddress, 716, "misaligned address") \
  X(cudaErrorLaunchFailure, 719, "unspecified launch failure") \
  X(cudaErrorNotPermitted, 800, "operation not permitted") \
  X(cudaErrorNotSupported, 801, "operation not supported") \
  X(cudaErrorUnknown, 999, "unknown error")

/* After the number come the value, and whether an NVIDIA GPU gives its own instead. */
#define REAMP_CUDA_ATTRIBUTES(X) \
  X(cudaDevAttrMaxThreadsPerBlock, 1, 1024, 0) \
  X(cudaDevAttrMaxBlockDimX, 2, 1024, 0) \
  X(cudaDevAttrMaxBlockDimY, 3, 1024, 0) \
  X(cudaDevAttrMaxBlockDimZ, 4, 64, 0) \
  X(cudaDevAttrMaxGridDimX, 5, 2147483647, 0) \
  X(cudaDevAttrMaxGridDimY, 6, 65535, 0) \
  X(cudaDevAttrMaxGridDimZ, 7, 65535, 0) \
  X(cudaDevAttrMaxSharedMemoryPerBlock, 8, 49152, 0) \
  X(cudaDevAttrTotalConstantMemory, 9, 65536, 0) \
  X(cudaDevAttrWarpSize, 10, 32, 0) \
  X(cudaDevAttrMaxPitch, 11, 2147483647, 0) \
  X(cudaDevAttrMaxRegistersPerBlock, 12, 65536, 1) \
  X(cudaDevAttrClockRate, 13, 1000000, 1) \
  X(cudaDevAttrTextureAlignment, 14, 512, 0) \
  X(cudaDevAttrGpuOverlap, 15, 0, 1) \
  X(cudaDevAttrMultiProcessorCount, 16, 16, 1) \
  X(cudaDevAttrKernelExecTimeout, 17, 0, 1) \
  X(cudaDevAttrIntegrated, 18, 0, 1) \
  X(cudaDevAttrCanMapHostMemory, 19, 1, 0) \
  X(cudaDevAttrComputeMode, 20, 0, 1) \
  X(cudaDevAttrConcurrentKernels, 31, 0, 1) \
  X(cudaDevAttrEccEnabled, 32, 0, 1) \
  X(cudaDevAttrPciBusId, 33, 0, 1) \
  X(cudaDevAttrPciDeviceId, 34, 0, 1) \
  X(cudaDevAttrTccDriver, 35, 0, 0) \
  X(cudaDevAttrMemoryClockRate, 36, 1000000, 1) \
  X(cudaDevAttrGlobalMemoryBusWidth, 37, 128, 1) \
  X(cudaDevAttrL2CacheSize, 38, 1048576, 1) \
  X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, 2048, 1) \
  X(cudaDevAttrAsyncEngineCount, 40, 0, 1) \
  X(cudaDevAttrUnifiedAddressing, 41, 1, 0) \
  X(cudaDevAttrPciDomainId, 50, 0, 1) \
  X(cudaDevAttrComputeCapabilityMajor, 75, 6, 1) \
  X(cudaDevAttrComputeCapabilityMinor, 76, 0, 1) \
  X(cudaDevAttrStreamPrioritiesSupported, 78, 0, 0) \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, 98304, 1) \
  X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, 65536, 1) \
  X(cudaDevAttrManagedMemory, 83, 1, 0) \
  X(cudaDevAttrIsMultiGpuBoard, 84, 0, 1) \
  X(cudaDevAttrHostNativeAtomicSupported, 86, 0, 0) \
  X(cudaDevAttrPageableMemoryAccess, 88, 0, 0) \
  X(cudaDevAttrConcurrentManagedAccess, 89, 0, 0) \
  X(cudaDevAttrCooperativeLaunch, 95, 0, 0) \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, 98304, 1) \
  X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, 32, 1) \
  X(cudaDevAttrMaxPersistingL2CacheSize, 108, 0, 0) \
  X(cudaDevAttrMemoryPoolsSupported, 115, 1, 0)
/* clang-format on */
