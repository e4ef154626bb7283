#include "runtime/core/host_access.h"

#include "runtime/core/source.h"
#include "runtime/support/error.h"
#include "runtime/support/per_thread.h"

#include <array>

namespace reamp::runtime {
namespace {

/// A view that this thread has lately projected from. The view itself may be gone.
class Parent {
public:
  void remember(const View& view) {
    const Layout& layout = view.layout;
    sourceId_ = view.source.id();
    revocations_ = view.source.revocations();
    extent_.assign(layout.extent, layout.extent + layout.rank);
    pitch_.assign(layout.pitch, layout.pitch + layout.rank - 1);
    layout_ = layout;
    layout_.extent = extent_.data();
    layout_.pitch = pitch_.data();
  }

  bool isParentOf(const View& view) const {
    return sourceId_ == view.source.id() && revocations_ == view.source.revocations() &&
           view.layout.rank < layout_.rank && view.layout.begin >= layout_.begin &&
           view.layout.end <= layout_.end &&
           (layout_.isContiguous() || (view.layout.region() - layout_.region()).empty());
  }

  const Layout& take() {
    sourceId_ = 0;
    return layout_;
  }

private:
  uint64_t sourceId_ = 0;
  uint64_t revocations_ = 0;
  std::vector<int32_t> extent_;
  std::vector<uint32_t> pitch_;
  Layout layout_{};
};

// One statement may project from several sources before it accesses any.
Parent& latestParent(const Source& source) {
  auto& parents = perThread<std::array<Parent, 8>>();
  return parents[source.id() % parents.size()];
}

void setStamp(reamp_view_ref view, uint32_t stamp) {
  __atomic_store_n(&const_cast<reamp_view*>(view.view)->host_stamp, stamp, __ATOMIC_RELEASE);
}

bool stampIfHostOnly(reamp_view_ref ref, const Source& source) {
  uint32_t stamp = source.hostStamp();
  if (!source.isHostOnly())
    return false;
  setStamp(ref, stamp - (source.isWritable() ? 0 : 1));
  return true;
}

void acquire(reamp_view_ref ref, const View& view, Access access) {
  const trace::Call call(trace::Cause::Access);
  Parent& parent = latestParent(view.source);
  view.source.acquireOnHost(parent.isParentOf(view) ? parent.take() : view.layout, access);
  setStamp(ref, view.source.issueStamp(access));
}

} // namespace

void accessOnHost(reamp_view_ref ref, Access access) {
  View view(ref);
  if (access == Access::Write && !view.source.isWritable())
    fail(REAMP_INVALID_ARGUMENT, "cannot write through a view of read-only host memory");
  if (stampIfHostOnly(ref, view.source))
    return;
  std::lock_guard lock(view.source);
  acquire(ref, view, access);
}

void accessArrayOnHost(reamp_view_ref ref, Access access) {
  View view(ref);
  Queue* queue = view.source.homeQueue();
  if (queue && view.source.cpuAccess() == REAMP_ACCESS_NONE && queue->accelerator().runsKernels())
    fail(REAMP_FAILED, "the CPU cannot access an array on ", queue->accelerator().info().path,
         " whose cpu_access_type is access_type_none; copy it, or use an array_view of it");
  std::lock_guard lock(view.source);
  acquire(ref, view, access);
  if (access == Access::Write)
    view.source.noteDirectHostWrite();
}

void noteProjection(reamp_view_ref ref, Access access) {
  View view(ref);
  if (stampIfHostOnly(ref, view.source))
    return;
  Parent& parent = latestParent(view.source);
  // In v[i][j][k], v[i] must not take the place of v.
  if (parent.isParentOf(view))
    return;
  std::lock_guard lock(view.source);
  if (view.source.isReadyOnHost(view.layout, access))
    setStamp(ref, view.source.issueStamp(access));
  else
    parent.remember(view);
}

} // namespace reamp::runtime
