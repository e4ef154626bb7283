// What every function of the C API does on the way in and out.
#pragma once

#include "runtime/core/event.h"
#include "runtime/core/registry.h"
#include "runtime/device/deferred_fault.h"
#include "runtime/support/error.h"
#include "runtime/support/float_state.h"
#include "runtime/support/sanitizers.h"

#include <functional>

namespace reamp::runtime {

/// It starts on first use and is never destroyed, since global views outlive main.
Registry& registry();

Queue& defaultQueue();

/// Records the exception being handled for reamp_last_error.
reamp_status recordFailure() noexcept;

/// What holds for a thread for as long as a call of the program's lasts.
struct InsideRuntime {
  UnseenAccesses unseen;
  KernelArithmetic arithmetic;
};

template <class Body>
reamp_status guarded(const Body& body) noexcept {
  const InsideRuntime inside{};
  try {
    body();
    return REAMP_OK;
  } catch (...) {
    return recordFailure();
  }
}

/// For a function that waits for kernels, and so reports their faults once it has done its work.
template <class Body>
reamp_status waiting(const Body& body) noexcept {
  return guarded([&] {
    body();
    throwDeferredFault();
  });
}

/// The object behind a parameter that must not be null.
template <class Object = void, class Handle>
auto& required(Handle* handle, const char* name) {
  if (!handle)
    fail(REAMP_INVALID_ARGUMENT, "the argument '", name, "' is a null pointer");
  return static_cast<std::conditional_t<std::is_void_v<Object>, Handle, Object>&>(*handle);
}

/// For a function that has no status to return: a null handle gives 0, and a message for reamp_last_error.
template <class Object, class Handle, class Question>
auto ask(Handle* handle, const char* name, const Question& question) noexcept {
  std::invoke_result_t<Question, Object&> answer{};
  guarded([&] { answer = std::invoke(question, required<Object>(handle, name)); });
  return answer;
}

/// Runs `operation(completion)` to its end, or hands its fences to the caller as an event.
template <class Operation>
reamp_status perform(trace::Cause cause, reamp_event** event, const Operation& operation) {
  return guarded([&] {
    const trace::Call call(cause);
    Fences fences = operation(event ? Completion::Later : Completion::Now);
    if (event)
      *event = new Event(std::move(fences));
    else
      throwDeferredFault();
  });
}

} // namespace reamp::runtime
