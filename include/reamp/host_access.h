/* The part of the C API that is inline: element access on the host, and cheap references for projections.
 * Include reamp/runtime.h instead of this file.
 *
 * An element access is
 *
 *     if (!reamp_view_is_on_host(view, writes))
 *       check(reamp_view_access_host(ref, writes));
 *     T* element = (T*)reamp_view_host_origin(view) + (uint32_t)(view->first + offset);
 *
 * and a projection, which makes `v[i][j]` free of calls and of atomic operations, is
 *
 *     if (!reamp_view_is_on_host(parent, writes))
 *       reamp_view_note_projection(parent_ref, writes);
 *     row.host_stamp = reamp_view_stamp(parent);
 *     reamp_source_borrow(row.source);
 *
 * Every destructor calls reamp_source_drop. A view whose elements all lie in another view (a copy, section,
 * projection or reshaped view) may start with that view's stamp, and any view may start with 0. The runtime
 * updates the stamp through a const view, so in C++ the reamp_view must be a mutable member, and a copy must
 * read the stamp with reamp_view_stamp. */
#ifndef REAMP_HOST_ACCESS_H
#define REAMP_HOST_ACCESS_H

#include <reamp/runtime.h>

#define REAMP_INLINE static inline __attribute__((always_inline, unused))

#ifdef __cplusplus
extern "C" {
#endif

/* The first bytes of every reamp_source. */
typedef struct reamp_source_head {
  char* host_data; /* set at the first host access, at the latest, and then constant */
  /* Odd. It changes whenever an element stops being readable or writable on the host. A view's stamp equals
   * it if all the view's elements are writable there, and is one less if they are readable. */
  uint32_t host_stamp;
  uint32_t loan_slot;
} reamp_source_head;

REAMP_INLINE const reamp_source_head* reamp_source_get_head(const reamp_source* source) {
  return (const reamp_source_head*)(const void*)source;
}

REAMP_INLINE uint32_t reamp_view_stamp(const reamp_view* view) {
  return __atomic_load_n(&view->host_stamp, __ATOMIC_ACQUIRE);
}

REAMP_INLINE int reamp_view_is_on_host(const reamp_view* view, int writes) {
  const uint32_t current =
      __atomic_load_n(&reamp_source_get_head(view->source)->host_stamp, __ATOMIC_RELAXED);
  return (int)__builtin_expect((reamp_view_stamp(view) | (writes ? 0u : 1u)) == current, 1);
}

REAMP_INLINE char* reamp_view_host_origin(const reamp_view* view) {
  return reamp_source_get_head(view->source)->host_data + view->origin.offset;
}

/* Waits for pending work, fetches the view's stale elements, and stamps the view. */
REAMP_API reamp_status reamp_view_access_host(reamp_view_ref view, int writes);

/* The same for an array's own view. It fails if the array's CPU access type is REAMP_ACCESS_NONE. */
REAMP_API reamp_status reamp_array_access_host(reamp_view_ref array, int writes);

/* For get_ref: makes reamp_view_host_origin usable, and moves nothing. */
REAMP_API reamp_status reamp_source_allocate_host(reamp_source* source);

/* Moves nothing. It stamps `parent` if that is on the host already. Otherwise, if this thread's next host
 * access is to a projection of `parent`, that counts as an access to `parent`. So `v[i][j]` means
 * `v(i, j)`, and a loop does not fetch row by row. */
REAMP_API void reamp_view_note_projection(reamp_view_ref parent, int writes);

/* References that one thread counts by itself. They are as good as any other, and any thread may give them
 * up. Before a source's shared count reaches zero, the runtime closes its loans and adds them to that count.
 * It pays for the memory barrier on behalf of all threads, so the code below needs none. */
typedef struct reamp_loan {
  reamp_source* source; /* NULL when closed */
  uintptr_t count;
} reamp_loan;

/* Indexed by reamp_source_head::loan_slot. */
#ifdef _WIN32
/* A DLL cannot export a thread's variable. */
REAMP_API reamp_loan* reamp_get_thread_loans(void);
#define REAMP_THREAD_LOANS reamp_get_thread_loans()
#else
REAMP_API extern __thread reamp_loan* reamp_thread_loans;
#define REAMP_THREAD_LOANS reamp_thread_loans
#endif

/* Retains `source`, and opens a loan for next time. */
REAMP_API void reamp_loan_open(reamp_source* source);

/* Accounts for a change that was made while the loan was being closed. */
REAMP_API void reamp_loan_settle(reamp_loan* loan);

REAMP_INLINE reamp_loan* reamp_loan_find(const reamp_source* source) {
  return REAMP_THREAD_LOANS + __atomic_load_n(&reamp_source_get_head(source)->loan_slot, __ATOMIC_RELAXED);
}

REAMP_INLINE int reamp_loan_is_open(const reamp_loan* loan, const reamp_source* source) {
  return (int)__builtin_expect(__atomic_load_n(&loan->source, __ATOMIC_RELAXED) == source, 1);
}

REAMP_INLINE void reamp_loan_set(reamp_loan* loan, const reamp_source* source, uintptr_t count) {
  __atomic_store_n(&loan->count, count, __ATOMIC_RELEASE);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (!reamp_loan_is_open(loan, source))
    reamp_loan_settle(loan);
}

/* As reamp_source_retain, for a reference that is likely to be brief. `source` is not NULL. */
REAMP_INLINE void reamp_source_borrow(reamp_source* source) {
  reamp_loan* loan = reamp_loan_find(source);
  if (reamp_loan_is_open(loan, source))
    reamp_loan_set(loan, source, loan->count + 1);
  else
    reamp_loan_open(source);
}

/* As reamp_source_release, for a reference from anywhere. `source` is not NULL. */
REAMP_INLINE void reamp_source_drop(reamp_source* source) {
  reamp_loan* loan = reamp_loan_find(source);
  if (reamp_loan_is_open(loan, source) && loan->count != 0)
    reamp_loan_set(loan, source, loan->count - 1);
  else
    reamp_source_release(source);
}

#ifdef __cplusplus
}
#endif

#endif
