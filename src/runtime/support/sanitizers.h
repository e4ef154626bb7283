// A user's ThreadSanitizer sees the runtime's locks, copies and allocations, but not its atomic operations.
// So it is told where those order two threads.
#pragma once

#ifndef _WIN32
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __tsan_acquire(void* address);
extern "C" [[gnu::weak]] void __tsan_release(void* address);
extern "C" [[gnu::weak]] void AnnotateIgnoreWritesBegin(const char* file, int line);
extern "C" [[gnu::weak]] void AnnotateIgnoreWritesEnd(const char* file, int line);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
#endif

namespace reamp::runtime {

/// What a thread did before this is seen by each that later calls noteAcquire with the same address.
inline void noteRelease([[maybe_unused]] void* address) {
#ifndef _WIN32
  if (__tsan_release) [[unlikely]]
    __tsan_release(address);
#endif
}

inline void noteAcquire([[maybe_unused]] void* address) {
#ifndef _WIN32
  if (__tsan_acquire) [[unlikely]]
    __tsan_acquire(address);
#endif
}

/// While one exists, the sanitizer overlooks this thread's accesses. It could not tell that what the runtime
/// makes on first use is complete before another thread gets it.
class UnseenAccesses {
#ifndef _WIN32
public:
  UnseenAccesses() {
    if (AnnotateIgnoreWritesBegin) [[unlikely]]
      AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
  }
  UnseenAccesses(const UnseenAccesses&) = delete;
  ~UnseenAccesses() {
    if (AnnotateIgnoreWritesEnd) [[unlikely]]
      AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
  }
#endif
};

} // namespace reamp::runtime
