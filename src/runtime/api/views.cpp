#include "runtime/api/boundary.h"
#include "runtime/core/copy.h"
#include "runtime/core/host_access.h"

using namespace reamp::runtime;

namespace {

Access accessFor(int writes) {
  return writes ? Access::Write : Access::Read;
}

reamp_status update(reamp_view_ref ref, void (Source::*change)(const Layout&)) {
  return guarded([&] {
    View view(ref);
    std::lock_guard lock(view.source);
    (view.source.*change)(view.layout);
  });
}

View pulled(reamp_view_ref ref) {
  View view(ref);
  if (Twin* twin = view.source.twin())
    twin->pull();
  return view;
}

Fences pushed(reamp_view_ref ref, Fences fences) {
  if (Twin* twin = sourceOf(ref).twin())
    twin->push();
  return fences;
}

} // namespace

reamp_status reamp_view_access_host(reamp_view_ref view, int writes) {
  return waiting([&] { accessOnHost(view, accessFor(writes)); });
}

reamp_status reamp_array_access_host(reamp_view_ref array, int writes) {
  return waiting([&] { accessArrayOnHost(array, accessFor(writes)); });
}

void reamp_view_note_projection(reamp_view_ref parent, int writes) {
  // The note only saves time, and an access reports whatever is wrong with the view.
  guarded([&] { noteProjection(parent, accessFor(writes)); });
}

reamp_status reamp_view_synchronize(reamp_view_ref view, reamp_queue* queue, reamp_access access,
                                    reamp_event** event) {
  return perform(trace::Cause::Synchronize, event, [&](Completion completion) {
    return synchronize(View(view), static_cast<Queue*>(queue), access, completion);
  });
}

reamp_status reamp_view_refresh(reamp_view_ref view) {
  return update(view, &Source::refresh);
}

reamp_status reamp_view_discard(reamp_view_ref view) {
  return update(view, &Source::discard);
}

reamp_status reamp_copy(reamp_view_ref from, reamp_view_ref to, reamp_event** event) {
  return perform(trace::Cause::Copy, event, [&](Completion completion) {
    return pushed(to, copy(pulled(from), pulled(to), completion));
  });
}

reamp_status reamp_copy_from_host(const void* from, uint64_t count, reamp_view_ref to, reamp_event** event) {
  return perform(trace::Cause::Copy, event, [&](Completion completion) {
    return pushed(to, copyFromHost(from, count, pulled(to), completion));
  });
}

reamp_status reamp_copy_to_host(reamp_view_ref from, void* to, reamp_event** event) {
  return perform(trace::Cause::Copy, event,
                 [&](Completion completion) { return copyToHost(pulled(from), to, completion); });
}
