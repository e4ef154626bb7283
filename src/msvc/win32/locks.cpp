// In glibc, a lock or a condition of all zeros is ready for use, as it is on Windows.
#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/threads.h>

#include <pthread.h>

namespace reamp::msvc {
namespace {

template <class Posix>
Posix* posix(CRITICAL_SECTION* room) {
  static_assert(sizeof(Posix) <= sizeof *room);
  return reinterpret_cast<Posix*>(room);
}

} // namespace

extern "C" {

void InitializeCriticalSection(CRITICAL_SECTION* section) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(posix<pthread_mutex_t>(section), &attributes);
}

BOOL InitializeCriticalSectionAndSpinCount(CRITICAL_SECTION* section, DWORD) {
  InitializeCriticalSection(section);
  return TRUE;
}

void EnterCriticalSection(CRITICAL_SECTION* section) {
  pthread_mutex_lock(posix<pthread_mutex_t>(section));
}

BOOL TryEnterCriticalSection(CRITICAL_SECTION* section) {
  return BOOL{pthread_mutex_trylock(posix<pthread_mutex_t>(section)) == 0};
}

void LeaveCriticalSection(CRITICAL_SECTION* section) {
  pthread_mutex_unlock(posix<pthread_mutex_t>(section));
}

void DeleteCriticalSection(CRITICAL_SECTION* section) {
  pthread_mutex_destroy(posix<pthread_mutex_t>(section));
}

void InitializeSRWLock(SRWLOCK* lock) {
  *lock = {};
}

void AcquireSRWLockExclusive(SRWLOCK* lock) {
  pthread_rwlock_wrlock(posix<pthread_rwlock_t>(lock));
}

void AcquireSRWLockShared(SRWLOCK* lock) {
  pthread_rwlock_rdlock(posix<pthread_rwlock_t>(lock));
}

void ReleaseSRWLockExclusive(SRWLOCK* lock) {
  pthread_rwlock_unlock(posix<pthread_rwlock_t>(lock));
}

BOOL SleepConditionVariableCS(CONDITION_VARIABLE* condition, CRITICAL_SECTION* section, DWORD milliseconds) {
  auto* changed = posix<pthread_cond_t>(condition);
  auto* mutex = posix<pthread_mutex_t>(section);
  if (milliseconds == INFINITE)
    return BOOL{pthread_cond_wait(changed, mutex) == 0};
  timespec end{};
  clock_gettime(CLOCK_MONOTONIC, &end);
  const long nanoseconds = end.tv_nsec + milliseconds * 1'000'000L;
  end = {end.tv_sec + nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  return pthread_cond_clockwait(changed, mutex, CLOCK_MONOTONIC, &end) == 0 ? TRUE : failWith(ERROR_TIMEOUT);
}

void WakeConditionVariable(CONDITION_VARIABLE* condition) {
  pthread_cond_signal(posix<pthread_cond_t>(condition));
}

void WakeAllConditionVariable(CONDITION_VARIABLE* condition) {
  pthread_cond_broadcast(posix<pthread_cond_t>(condition));
}
}

} // namespace reamp::msvc
