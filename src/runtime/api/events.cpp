#include "runtime/api/boundary.h"

using namespace reamp::runtime;

reamp_status reamp_event_create_ready(reamp_event** event) {
  return guarded([&] {
    reamp_event*& result = required(event, "event");
    result = new Event({});
  });
}

void reamp_event_retain(reamp_event* event) {
  if (event)
    static_cast<Event*>(event)->retain();
}

void reamp_event_release(reamp_event* event) {
  if (event)
    static_cast<Event*>(event)->release();
}

int reamp_event_wait(reamp_event* event, uint64_t nanoseconds) {
  return !event || static_cast<Event*>(event)->wait(nanoseconds);
}

reamp_status reamp_event_get(reamp_event* event) {
  return waiting([&] { required<Event>(event, "event").get(); });
}

reamp_status reamp_event_then(reamp_event* event, void (*callback)(void*), void* context,
                              reamp_event** next) {
  return guarded([&] {
    std::unique_ptr<Event> after =
        required<Event>(event, "event").then(required(callback, "callback"), context);
    if (next)
      *next = after.release();
  });
}
