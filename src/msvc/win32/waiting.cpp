// The objects that a thread can wait for. One lock guards them all, so that a wait for several is one step.
#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/threads.h>

#include <pthread.h>
#include <unistd.h>

#include <condition_variable>
#include <future>
#include <utility>
#include <vector>

namespace reamp::msvc {
namespace {

struct Signals {
  std::mutex mutex;
  std::condition_variable changed;
};

Signals& signals() {
  static auto& all = *new Signals;
  return all;
}

auto underLock(auto change) {
  const std::scoped_lock lock(signals().mutex);
  signals().changed.notify_all();
  return change();
}

struct Waitable : Object {
  virtual bool isSignalled() const = 0;
  virtual void acquire() {}
};

struct Event : Waitable {
  Event(bool staysSet, bool isSet) : staysSet(staysSet), isSet(isSet) {}
  bool isSignalled() const override { return isSet; }
  void acquire() override { isSet = staysSet; }

  bool staysSet;
  bool isSet;
};

struct Mutex : Waitable {
  explicit Mutex(bool isOwned) : depth(isOwned ? 1 : 0) {}
  bool isSignalled() const override { return depth == 0 || owner == gettid(); }
  void acquire() override { ++depth, owner = gettid(); }

  unsigned depth;
  pid_t owner = gettid();
};

struct Semaphore : Waitable {
  Semaphore(LONG count, LONG most) : count(count), most(most) {}
  bool isSignalled() const override { return count > 0; }
  void acquire() override { --count; }

  LONG count;
  LONG most;
};

struct Thread : Waitable {
  bool isSignalled() const override { return hasEnded; }

  bool isSuspended = false;
  bool hasEnded = false;
  DWORD exitCode = STILL_ACTIVE;
};

/// Its destructor also runs after ExitThread.
struct ThreadEnd {
  ~ThreadEnd() {
    if (thread != nullptr)
      underLock([&] { thread->hasEnded = true, thread->exitCode = exitCode; });
  }

  std::shared_ptr<Thread> thread;
  DWORD exitCode = 0;
};

thread_local ThreadEnd threadEnd;

HANDLE startThread(auto body, bool isSuspended, DWORD* id) {
  auto thread = std::make_shared<Thread>();
  thread->isSuspended = isSuspended;
  std::promise<DWORD> started;
  std::future<DWORD> number = started.get_future();
  try {
    std::thread([=, started = std::move(started)]() mutable {
      started.set_value(gettid());
      {
        std::unique_lock lock(signals().mutex);
        signals().changed.wait(lock, [&] { return !thread->isSuspended; });
      }
      threadEnd.thread = thread;
      threadEnd.exitCode = body();
    }).detach();
  } catch (const std::system_error&) {
    return failWith(ERROR_NOT_ENOUGH_MEMORY), nullptr;
  }
  if (id != nullptr)
    *id = number.get();
  return openHandle(thread);
}

template <class Kind>
BOOL changeObject(HANDLE handle, auto change) {
  const std::shared_ptr<Kind> object = objectOf<Kind>(handle);
  return object == nullptr ? FALSE : underLock([&] { return change(*object); });
}

template <class Kind>
HANDLE createObject(const auto* name, auto... state) {
  return openHandle(std::make_shared<Kind>(state...), name == nullptr ? "" : toNarrow(name));
}

} // namespace

extern "C" {

DWORD WaitForMultipleObjects(DWORD count, const HANDLE* handles, BOOL needsAll, DWORD milliseconds) {
  std::vector<std::shared_ptr<Waitable>> objects(count);
  std::transform(handles, handles + count, objects.begin(), objectOf<Waitable>);
  if (count == 0 || std::ranges::count(objects, nullptr) != 0)
    return WAIT_FAILED;
  auto isReady = [&] {
    return std::ranges::count_if(objects, &Waitable::isSignalled) >= (needsAll != FALSE ? count : 1);
  };
  std::unique_lock lock(signals().mutex);
  if (milliseconds == INFINITE)
    signals().changed.wait(lock, isReady);
  else if (!signals().changed.wait_for(lock, std::chrono::milliseconds(milliseconds), isReady))
    return WAIT_TIMEOUT;
  const auto first = std::ranges::find_if(objects, &Waitable::isSignalled);
  std::ranges::for_each(first, needsAll != FALSE ? objects.end() : first + 1, &Waitable::acquire);
  return WAIT_OBJECT_0 + (first - objects.begin());
}

DWORD WaitForSingleObject(HANDLE handle, DWORD milliseconds) {
  return WaitForMultipleObjects(1, &handle, TRUE, milliseconds);
}

HANDLE CreateThread(SECURITY_ATTRIBUTES*, SIZE_T, LPTHREAD_START_ROUTINE body, void* argument, DWORD flags,
                    DWORD* id) {
  return startThread([=] { return body(argument); }, (flags & CREATE_SUSPENDED) != 0, id);
}

uintptr_t _beginthread(void (*body)(void*), unsigned, void* argument) {
  HANDLE thread = startThread([=] { return body(argument), 0; }, false, nullptr);
  return reinterpret_cast<uintptr_t>(thread != nullptr ? thread : INVALID_HANDLE_VALUE);
}

DWORD ResumeThread(HANDLE handle) {
  const std::shared_ptr<Thread> thread = objectOf<Thread>(handle);
  return thread == nullptr ? MAXDWORD
                           : underLock([&] { return DWORD{std::exchange(thread->isSuspended, false)}; });
}

void ExitThread(DWORD exitCode) {
  threadEnd.exitCode = exitCode;
  pthread_exit(nullptr);
}

void _endthread() {
  ExitThread(0);
}

BOOL GetExitCodeThread(HANDLE handle, DWORD* exitCode) {
  return changeObject<Thread>(handle, [&](Thread& thread) { return *exitCode = thread.exitCode, TRUE; });
}

BOOL SwitchToThread() {
  return BOOL{sched_yield() == 0};
}

BOOL SetEvent(HANDLE handle) {
  return changeObject<Event>(handle, [](Event& event) { return event.isSet = true, TRUE; });
}

BOOL ResetEvent(HANDLE handle) {
  return changeObject<Event>(handle, [](Event& event) { return event.isSet = false, TRUE; });
}

BOOL ReleaseMutex(HANDLE handle) {
  return changeObject<Mutex>(handle, [](Mutex& mutex) {
    return mutex.depth == 0 || mutex.owner != gettid() ? failWith(ERROR_NOT_OWNER) : (--mutex.depth, TRUE);
  });
}

BOOL ReleaseSemaphore(HANDLE handle, LONG count, LONG* before) {
  return changeObject<Semaphore>(handle, [&](Semaphore& semaphore) {
    if (count <= 0 || count > semaphore.most - semaphore.count)
      return failWith(ERROR_TOO_MANY_POSTS);
    if (before != nullptr)
      *before = semaphore.count;
    return semaphore.count += count, TRUE;
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REAMP_SIGNAL_FUNCTIONS(Char, A)                                                                      \
  HANDLE CreateEvent##A(SECURITY_ATTRIBUTES*, BOOL staysSet, BOOL isSet, const Char* name) {                 \
    return createObject<Event>(name, staysSet != FALSE, isSet != FALSE);                                     \
  }                                                                                                          \
  HANDLE CreateMutex##A(SECURITY_ATTRIBUTES*, BOOL isOwned, const Char* name) {                              \
    return createObject<Mutex>(name, isOwned != FALSE);                                                      \
  }                                                                                                          \
  HANDLE CreateSemaphore##A(SECURITY_ATTRIBUTES*, LONG count, LONG most, const Char* name) {                 \
    return createObject<Semaphore>(name, count, most);                                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

REAMP_SIGNAL_FUNCTIONS(char, A)
REAMP_SIGNAL_FUNCTIONS(wchar_t, W)
}

} // namespace reamp::msvc
