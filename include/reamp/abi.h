/* The layouts that compiled programs share with the runtime. Stored objects depend on them. */
#ifndef REAMP_ABI_H
#define REAMP_ABI_H

#include <stdint.h>

#pragma pack(push, 8)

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

/* A kernel that prints or fails gets a log, which is an array of reamp_message. Its element 0 holds the
 * reamp_message_counts. Failures have their own part, so that no amount of printing hides one. */
#define REAMP_FIRST_FAILURE 1u
#define REAMP_MOST_FAILURES 1024u
#define REAMP_FIRST_PRINT (REAMP_FIRST_FAILURE + REAMP_MOST_FAILURES)
#define REAMP_MOST_PRINTS 262144u
#define REAMP_MOST_MESSAGE_ARGUMENTS 6u

typedef enum reamp_message_kind {
  REAMP_MESSAGE_PRINT,
  REAMP_MESSAGE_ERROR,
  REAMP_MESSAGE_ABORT,
  REAMP_MESSAGE_ASSERTION
} reamp_message_kind;

typedef enum reamp_argument_type {
  REAMP_ARGUMENT_INT32,
  REAMP_ARGUMENT_UINT32,
  REAMP_ARGUMENT_INT64,
  REAMP_ARGUMENT_UINT64,
  REAMP_ARGUMENT_FLOAT,
  REAMP_ARGUMENT_DOUBLE,
  REAMP_ARGUMENT_TEXT
} reamp_argument_type;

typedef struct reamp_message_argument {
  uint32_t type;
  uint32_t low, high;
} reamp_message_argument;

/* Texts are numbers in the kernel image's list. */
typedef struct reamp_message {
  uint32_t kind;
  uint32_t call_site;
  uint32_t format;
  uint32_t thread[3]; /* along the launch's axes */
  uint32_t argument_count;
  reamp_message_argument arguments[REAMP_MOST_MESSAGE_ARGUMENTS];
} reamp_message;

typedef struct reamp_message_count {
  uint32_t kept, lost;
} reamp_message_count;

typedef struct reamp_message_counts {
  reamp_message_count prints, failures;
} reamp_message_counts;

#pragma pack(pop)

#endif
