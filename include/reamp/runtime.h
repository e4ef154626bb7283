/* The C API of the Reamp runtime. amp.h is a typed layer over it, and C programs may call it directly.
 *
 * A function that can fail returns a reamp_status, leaves its results unset, and records a message for
 * reamp_last_error. One that returns no status gives 0 for a null handle, and records a message too. Nothing
 * throws. Every function may be called from any thread, also before and after main. Text is UTF-8. Later
 * versions add functions and append fields, and change nothing else. */
#ifndef REAMP_RUNTIME_H
#define REAMP_RUNTIME_H

#include <reamp/abi.h>

#include <stddef.h>
#include <stdint.h>

#define REAMP_API_VERSION 1

#ifndef _WIN32
#define REAMP_API __attribute__((visibility("default")))
#else
#define REAMP_API /* The same declarations serve the DLL and the static library. */
#endif

/* The program's own packing must not change these layouts. */
#pragma pack(push, 8)

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors and versions ---- */

typedef enum reamp_status {
  REAMP_OK = 0,
  REAMP_INVALID_ARGUMENT = 1, /* runtime_exception, E_INVALIDARG */
  REAMP_FAILED = 2,           /* runtime_exception, E_FAIL */
  REAMP_OUT_OF_MEMORY = 3,    /* out_of_memory */
  REAMP_INVALID_DOMAIN = 4,   /* invalid_compute_domain */
  REAMP_UNSUPPORTED = 5,      /* unsupported_feature */
  REAMP_DEVICE_REMOVED = 6    /* accelerator_view_removed */
} reamp_status;

/* Describes this thread's latest failure, and lasts until its next one. */
REAMP_API const char* reamp_last_error(void);
/* After REAMP_DEVICE_REMOVED: the HRESULT with which Direct3D explains it, or 0. */
REAMP_API int32_t reamp_last_removal_reason(void);

/* The REAMP_API_VERSION of the library, and its release, such as "0.1.0". */
REAMP_API uint32_t reamp_api_version(void);
REAMP_API const char* reamp_release(void);

/* amp_uninitialize: finishes queued work, frees pooled memory, and forgets the default device and the
 * default CPU access types. No other call may run at the same time. */
REAMP_API reamp_status reamp_uninitialize(void);

/* The threads that `simd` and large copies use. */
REAMP_API reamp_status reamp_thread_count(uint32_t* count);

/* Lowers that number to this process's share, unless REAMP_THREADS sets it. `sharers` processes may run on
 * the same CPUs as this one, and `on_machine` have one CPU quota with it. Both include this process. */
REAMP_API reamp_status reamp_share_processors(uint32_t sharers, uint32_t on_machine);

/* ---- Devices (accelerator) ---- */

/* One handle for each device. It lasts as long as the process. */
typedef struct reamp_device reamp_device;

/* AMP's access_type. */
typedef uint32_t reamp_access;
#define REAMP_ACCESS_NONE 0u
#define REAMP_ACCESS_READ 1u
#define REAMP_ACCESS_WRITE 2u
#define REAMP_ACCESS_READ_WRITE 3u
#define REAMP_ACCESS_AUTO 0x80000000u

typedef struct reamp_device_info {
  const char* path;     /* Reamp's name: "simd", "checked", "cpu", "cuda:0" */
  const char* amp_path; /* accelerator::device_path: the same, but "direct3d\warp" and "direct3d\ref" */
  const char* description;
  uint64_t dedicated_memory_kb;
  uint32_t version;     /* major in the high 16 bits, minor in the low */
  uint8_t runs_kernels; /* 0 only for "cpu" */
  uint8_t is_debug;
  uint8_t is_emulated;
  uint8_t has_display;
  uint8_t supports_double_precision;
  uint8_t supports_limited_double_precision;
  uint8_t supports_cpu_shared_memory;
} reamp_device_info;

typedef enum reamp_listing {
  REAMP_LIST_AMP = 0,       /* accelerator::get_all: each GPU once, then simd, checked and cpu */
  REAMP_LIST_EVERYTHING = 1 /* opens every driver */
} reamp_listing;

/* Stores the first `capacity` devices, and sets `count` to the number of all. */
REAMP_API reamp_status reamp_device_list(reamp_listing listing, reamp_device** devices, size_t capacity,
                                         size_t* count);

/* `path` is either name of a device, or "default". Asking for the default does not fix it. */
REAMP_API reamp_status reamp_device_find(const char* path, reamp_device** device);

/* `accepted` is 0, and nothing changes, once a default has been set or used. */
REAMP_API reamp_status reamp_device_set_default(const char* path, int* accepted);

/* The result lasts as long as the process. */
REAMP_API const reamp_device_info* reamp_device_get_info(const reamp_device* device);

/* Never REAMP_ACCESS_AUTO. */
REAMP_API reamp_access reamp_device_default_cpu_access(const reamp_device* device);

/* `accepted` is 0, and nothing changes, once the device's default has been set or used. */
REAMP_API reamp_status reamp_device_set_default_cpu_access(reamp_device* device, reamp_access access,
                                                           int* accepted);

typedef struct reamp_driver_problem {
  const char* driver; /* such as "cuda" */
  const char* reason;
} reamp_driver_problem;

/* Opens every driver, and lists those that are not usable, as reamp_device_list does. */
REAMP_API reamp_status reamp_driver_problems(reamp_driver_problem* problems, size_t capacity, size_t* count);

/* ---- Events (completion_future) ---- */

/* Counted. A function that stores an event gives the caller one reference. */
typedef struct reamp_event reamp_event;

#define REAMP_WAIT_FOREVER UINT64_MAX

REAMP_API reamp_status reamp_event_create_ready(reamp_event** event);

/* Both accept NULL. */
REAMP_API void reamp_event_retain(reamp_event* event);
REAMP_API void reamp_event_release(reamp_event* event);

/* Returns 1 as soon as the operation has ended, well or badly, and 0 when the time is up. */
REAMP_API int reamp_event_wait(reamp_event* event, uint64_t nanoseconds);

/* Waits, and returns the operation's own status. */
REAMP_API reamp_status reamp_event_get(reamp_event* event);

/* Calls `callback(context)` once after the operation has ended, whether or not anyone waits or keeps the
 * event. Each callback gets a thread to itself, so it may block and use the runtime. It must not throw.
 * `next`, unless NULL, receives an event that ends after the callback, with the status of `event`. */
REAMP_API reamp_status reamp_event_then(reamp_event* event, void (*callback)(void* context), void* context,
                                        reamp_event** next);

/* ---- Queues (accelerator_view) ---- */

/* Counted, and equal only to itself. Its commands run in order. */
typedef struct reamp_queue reamp_queue;

typedef enum reamp_queuing_mode {
  REAMP_QUEUING_IMMEDIATE = 0,
  REAMP_QUEUING_AUTOMATIC = 1
} reamp_queuing_mode;

/* Always the same queue, which the device keeps alive. The caller gets no reference. */
REAMP_API reamp_queue* reamp_device_default_queue(reamp_device* device);

/* The caller gets one reference. */
REAMP_API reamp_status reamp_queue_create(reamp_device* device, reamp_queuing_mode mode, reamp_queue** queue);

/* The same, and asks that no watchdog end a long kernel. Only d3d11 has a switch for that. */
REAMP_API reamp_status reamp_queue_create_without_timeout(reamp_device* device, reamp_queuing_mode mode,
                                                          reamp_queue** queue);

/* Both accept NULL. */
REAMP_API void reamp_queue_retain(reamp_queue* queue);
REAMP_API void reamp_queue_release(reamp_queue* queue);

REAMP_API reamp_device* reamp_queue_device(const reamp_queue* queue);
REAMP_API reamp_queuing_mode reamp_queue_mode(const reamp_queue* queue);
REAMP_API int reamp_queue_is_timeout_disabled(const reamp_queue* queue);

/* d3d_access_lock: until the unlock, other threads' calls that would give the queue work, or wait for it, do
 * not begin. The lock is not recursive. Any thread may unlock. */
REAMP_API reamp_status reamp_queue_lock(reamp_queue* queue);
REAMP_API int reamp_queue_try_lock(reamp_queue* queue);
REAMP_API reamp_status reamp_queue_unlock(reamp_queue* queue);

REAMP_API reamp_status reamp_queue_flush(reamp_queue* queue);
REAMP_API reamp_status reamp_queue_wait(reamp_queue* queue);
REAMP_API reamp_status reamp_queue_create_marker(reamp_queue* queue, reamp_event** event);

/* ---- Sources ----
 *
 * Each array and view holds one reference to its source, and a new source comes with one. When the last
 * goes, what kernels wrote to a source over host memory is in that memory. `size` is in bytes. */

/* The runtime never writes to `data` unless `writable` is set. */
REAMP_API reamp_status reamp_source_create_over_host(const void* data, uint64_t size, int writable,
                                                     reamp_source** source);

/* For a view without a data source. */
REAMP_API reamp_status reamp_source_create_homeless(uint64_t size, reamp_source** source);

/* A NULL `queue` uses the default device, which fixes it. */
REAMP_API reamp_status reamp_source_create_array(reamp_queue* queue, uint64_t size, reamp_access cpu_access,
                                                 reamp_source** source);

/* `queue` belongs to "cpu", and the memory suits fast transfers to `associated`. With any other `queue`
 * the result is an ordinary array there. */
REAMP_API reamp_status reamp_source_create_staging(reamp_queue* queue, reamp_queue* associated, uint64_t size,
                                                   reamp_source** source);

/* Makes a new array hold a texture, which kernels use only on its own queue, even through a view. Unless
 * `read_write` is set, a launch refuses a kernel that both reads and writes it through one capture. */
REAMP_API void reamp_source_make_texture(reamp_source* source, int read_write);

/* Both accept NULL. reamp/host_access.h has inline forms that need no atomic operation. */
REAMP_API void reamp_source_retain(reamp_source* source);
REAMP_API void reamp_source_release(reamp_source* source);

/* An array's queue, the default queue of "cpu" for host memory, or NULL for a homeless source. The
 * associated queue differs only for a staging array. The caller gets no reference. */
REAMP_API reamp_queue* reamp_source_queue(const reamp_source* source);
REAMP_API reamp_queue* reamp_source_associated_queue(const reamp_source* source);

/* An array's cpu_access_type, never REAMP_ACCESS_AUTO. */
REAMP_API reamp_access reamp_source_cpu_access(const reamp_source* source);

/* ---- Views ----
 *
 * The caller builds views itself (see reamp/abi.h). One of a whole source has origin, first and host_stamp
 * 0. Where a function takes `event`, NULL makes it wait, and anything else receives the operation's event. */

typedef struct reamp_view_ref {
  const reamp_view* view; /* followed by its extents and pitches */
  uint32_t rank;
  uint32_t element_size;
} reamp_view_ref;

/* Makes the elements current at `queue`, or at the source's home if that is NULL. An `access` that writes
 * drops the other copies, and REAMP_ACCESS_NONE does nothing. */
REAMP_API reamp_status reamp_view_synchronize(reamp_view_ref view, reamp_queue* queue, reamp_access access,
                                              reamp_event** event);

/* Declares that the source's home has the current elements. */
REAMP_API reamp_status reamp_view_refresh(reamp_view_ref view);

/* Declares that the elements' present values need not be moved anywhere. */
REAMP_API reamp_status reamp_view_discard(reamp_view_ref view);

/* The views must have equal extents and element sizes. They may overlap. */
REAMP_API reamp_status reamp_copy(reamp_view_ref from, reamp_view_ref to, reamp_event** event);

/* Fills the first `count` elements of `to`, in row-major order, from dense host memory. `from` is free
 * again on return, also with an event. A `count` above the view's size is an error. */
REAMP_API reamp_status reamp_copy_from_host(const void* from, uint64_t count, reamp_view_ref to,
                                            reamp_event** event);

/* Stores all elements densely, in row-major order. `to` belongs to the copy until the event has ended. */
REAMP_API reamp_status reamp_copy_to_host(reamp_view_ref from, void* to, reamp_event** event);

/* ---- Launches (parallel_for_each) ---- */

/* Runs `kernel` over `domain`, which is `rank` sizes in AMP's order. `closure` is the kernel object, and is
 * not needed after the call. A NULL `queue` lets the runtime choose, as for the auto-selection view. */
REAMP_API reamp_status reamp_launch(reamp_queue* queue, const reamp_kernel* kernel, const void* closure,
                                    size_t closure_size, const int32_t* domain, uint32_t rank);

#ifdef __cplusplus
}
#endif

#pragma pack(pop)

#if defined(__GNUC__) || defined(__clang__)
#include <reamp/host_access.h>
#endif

#endif
