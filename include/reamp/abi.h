/* The two layouts that compiled programs share with the runtime. Stored objects depend on them. */
#ifndef REAMP_ABI_H
#define REAMP_ABI_H

#include <stdint.h>

/* The memory behind an array, or behind all views that stem from one constructor call. */
typedef struct reamp_source reamp_source;

/* The first bytes of every array and array_view. After it come `int32_t extent[rank]` and
 * `uint32_t pitch[rank - 1]`, the distance in elements between neighbours in each dimension but the last.
 *
 * Element i lies `origin + element_size * (uint32_t)(first + sum of i[d] * pitch[d])` bytes into the
 * source. `origin` is as small as it can be, which is below the element size for sources of fewer than
 * 2^32 elements. So one 32-bit comparison bounds an access, and an index may leave its section. */
typedef struct reamp_view {
  union {
    uint64_t offset; /* on the host */
    char* pointer;   /* in a kernel */
  } origin;
  reamp_source* source; /* unused in a kernel */
  uint32_t first;
  uint32_t host_stamp; /* lets the host skip the coherence check; unused in a kernel */
} reamp_view;

/* The constant that the compiler emits for each kernel. A launch passes its address. */
typedef struct reamp_kernel {
  const unsigned char* image;
  uint64_t image_size;
  void (*const* native_code)(void); /* the CPU entry points, which the image numbers */
  void** runtime_state;             /* one word, null at first, for the runtime's own use */
} reamp_kernel;

#endif
