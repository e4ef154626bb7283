/* Runs OpenCL C kernels and HLSL compute shaders that `reamp compile` has turned into a module. It is C99,
 * and runtime.h's rules for errors, threads and versions hold. Wherever a queue is asked for, NULL means the
 * default device's. */
#ifndef REAMP_COMPUTE_H
#define REAMP_COMPUTE_H

#include "runtime.h"

#pragma pack(push, 8)

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Buffers and images ----
 *
 * A buffer lives on its queue's device. A dispatch on another device moves the data there, and back when
 * needed. */

typedef struct reamp_buffer reamp_buffer;

/* Without `data`, the contents are undefined. */
REAMP_API reamp_status reamp_buffer_create(reamp_queue* queue, uint64_t size, const void* data,
                                           reamp_buffer** buffer);

/* The numbers are OpenCL's, so CL_RGBA and CL_FLOAT do as well. */
typedef enum reamp_channel_order {
  REAMP_R = 0x10B0,
  REAMP_A = 0x10B1,
  REAMP_RG = 0x10B2,
  REAMP_RA = 0x10B3,
  REAMP_RGBA = 0x10B5,
  REAMP_BGRA = 0x10B6,
  REAMP_ARGB = 0x10B7,
  REAMP_INTENSITY = 0x10B8,
  REAMP_LUMINANCE = 0x10B9
} reamp_channel_order;

typedef enum reamp_channel_type {
  REAMP_SNORM8 = 0x10D0,
  REAMP_SNORM16 = 0x10D1,
  REAMP_UNORM8 = 0x10D2,
  REAMP_UNORM16 = 0x10D3,
  REAMP_INT8 = 0x10D7,
  REAMP_INT16 = 0x10D8,
  REAMP_INT32 = 0x10D9,
  REAMP_UINT8 = 0x10DA,
  REAMP_UINT16 = 0x10DB,
  REAMP_UINT32 = 0x10DC,
  REAMP_HALF = 0x10DD,
  REAMP_FLOAT = 0x10DE
} reamp_channel_type;

typedef struct reamp_image_shape {
  uint32_t order; /* a reamp_channel_order */
  uint32_t type;  /* a reamp_channel_type */
  uint32_t width;
  uint32_t height; /* 0 with one dimension */
  uint32_t depth;  /* 0 with one or two */
} reamp_image_shape;

/* An image is a buffer whose bytes are its texels, row by row and without gaps. */
REAMP_API reamp_status reamp_image_create(reamp_queue* queue, const reamp_image_shape* shape,
                                          const void* data, reamp_buffer** image);

/* It accepts NULL. The data lasts while a function has it bound, or a dispatch uses it. */
REAMP_API void reamp_buffer_release(reamp_buffer* buffer);
REAMP_API uint64_t reamp_buffer_size(const reamp_buffer* buffer);

/* These come after the earlier dispatches that use the buffer, on any queue. `data` is free again on return.
 */
REAMP_API reamp_status reamp_buffer_write(reamp_buffer* buffer, uint64_t offset, const void* data,
                                          uint64_t size);
REAMP_API reamp_status reamp_buffer_read(reamp_buffer* buffer, uint64_t offset, void* data, uint64_t size);
REAMP_API reamp_status reamp_buffer_fill(reamp_buffer* buffer, uint64_t offset, uint8_t byte, uint64_t size);
REAMP_API reamp_status reamp_buffer_copy(reamp_buffer* to, uint64_t to_offset, reamp_buffer* from,
                                         uint64_t from_offset, uint64_t size);

/* ---- Modules ---- */

/* It lasts as long as the process, and equal bytes give the same handle. A module holds machine code, so load
 * only what you would run as a program. */
typedef struct reamp_module reamp_module;

REAMP_API reamp_status reamp_module_load(const void* bytes, size_t size, reamp_module** module);
REAMP_API reamp_status reamp_module_load_file(const char* path, reamp_module** module);

/* NULL after the last. */
REAMP_API const char* reamp_module_kernel_name(const reamp_module* module, uint32_t index);

/* ---- Functions ---- */

/* One kernel and its bindings, which last until they are replaced. One thread at a time may use it. */
typedef struct reamp_function reamp_function;

/* `name` may be NULL if the module has one kernel. */
REAMP_API reamp_status reamp_function_create(reamp_module* module, const char* name,
                                             reamp_function** function);
REAMP_API void reamp_function_release(reamp_function* function);

typedef enum reamp_parameter_kind {
  REAMP_PARAMETER_VALUE = 0, /* also a cbuffer */
  REAMP_PARAMETER_BUFFER = 1,
  REAMP_PARAMETER_IMAGE = 2, /* also a texture or a typed buffer */
  REAMP_PARAMETER_SAMPLER = 3,
  REAMP_PARAMETER_LOCAL = 4
} reamp_parameter_kind;

typedef struct reamp_parameter_info {
  const char* name;
  const char* register_name; /* "t0" in HLSL, and the position, such as "2", in OpenCL C. It may be "". */
  uint32_t kind;             /* a reamp_parameter_kind */
  uint32_t size;             /* of a value, or of a buffer's elements */
} reamp_parameter_info;

/* NULL after the last. The result lasts as long as the function. */
REAMP_API const reamp_parameter_info* reamp_function_parameter(const reamp_function* function,
                                                               uint32_t index);
/* Along axis 0, 1 or 2: numthreads or reqd_work_group_size, or 0 if the source leaves it open. */
REAMP_API uint32_t reamp_function_group_size(const reamp_function* function, uint32_t axis);

/* `name` is a parameter's name or its register. A cbuffer takes a value, or a buffer, which each dispatch
 * reads. */
REAMP_API reamp_status reamp_bind_value(reamp_function* function, const char* name, const void* data,
                                        size_t size);
REAMP_API reamp_status reamp_bind_buffer(reamp_function* function, const char* name, reamp_buffer* buffer);
REAMP_API reamp_status reamp_bind_buffer_range(reamp_function* function, const char* name,
                                               reamp_buffer* buffer, uint64_t offset, uint64_t size);
/* The bytes of a `local` pointer's memory. */
REAMP_API reamp_status reamp_bind_local(reamp_function* function, const char* name, size_t size);

/* A sampler is one filter and at most one addressing mode. Shaders always use normalised coordinates. */
#define REAMP_SAMPLER_NORMALIZED 0x01u
#define REAMP_SAMPLER_CLAMP_TO_EDGE 0x02u
#define REAMP_SAMPLER_CLAMP_TO_BORDER 0x04u
#define REAMP_SAMPLER_REPEAT 0x06u
#define REAMP_SAMPLER_MIRRORED_REPEAT 0x08u
#define REAMP_SAMPLER_NEAREST 0x10u
#define REAMP_SAMPLER_LINEAR 0x20u
REAMP_API reamp_status reamp_bind_sampler(reamp_function* function, const char* name, uint32_t sampler);

/* Queues so many groups of the size that the source gives. */
REAMP_API reamp_status reamp_dispatch(reamp_queue* queue, reamp_function* function, uint32_t x, uint32_t y,
                                      uint32_t z);
/* As clEnqueueNDRangeKernel. `offset` and `local_size` may be NULL. */
REAMP_API reamp_status reamp_dispatch_range(reamp_queue* queue, reamp_function* function, uint32_t dimensions,
                                            const size_t* offset, const size_t* global_size,
                                            const size_t* local_size);

/* ---- Time on the device ---- */

typedef struct reamp_timestamp reamp_timestamp;

/* The device reads its clock when the queue's earlier commands have finished. */
REAMP_API reamp_status reamp_timestamp_create(reamp_queue* queue, reamp_timestamp** timestamp);
/* Waits for both, which belong to one device. */
REAMP_API reamp_status reamp_timestamp_elapsed(const reamp_timestamp* start, const reamp_timestamp* end,
                                               int64_t* nanoseconds);
REAMP_API void reamp_timestamp_release(reamp_timestamp* timestamp);

#ifdef __cplusplus
}
#endif

#pragma pack(pop)

#endif
