// A source's beginning and end. coherence.cpp has what happens in between.
#include "runtime/core/source.h"

#include "image/launch_abi.h"
#include "runtime/core/cached_copies.h"
#include "runtime/support/error.h"
#include "runtime/support/sanitizers.h"

#include <cstdio>

namespace reamp::runtime {
namespace {

// A pointer in a kernel has no room for larger offsets.
constexpr uint64_t kLargestSource = uint64_t{1} << (image::kRootShift - 1);

std::atomic<uint64_t> sourcesCreated{0};

} // namespace

Source& sourceOf(reamp_view_ref view) {
  if (!view.view || !view.view->source)
    fail(REAMP_INVALID_ARGUMENT, "the array or view has no data; it may have been moved from");
  return static_cast<Source&>(*view.view->source);
}

View::View(reamp_view_ref view) : source(sourceOf(view)), layout(Layout::of(view, source.size())) {}

Source::Source(uint64_t size) : size_(size), id_(++sourcesCreated) {
  if (size == 0)
    fail(REAMP_INVALID_ARGUMENT, "an array or view must have at least one element");
  if (size > kLargestSource)
    fail(REAMP_OUT_OF_MEMORY, "cannot allocate ", size, " bytes");
}

std::unique_ptr<Source> Source::overHost(const void* data, uint64_t size, bool writable) {
  std::unique_ptr<Source> source(new Source(size));
  if (!data)
    fail(REAMP_INVALID_ARGUMENT, "a view's host memory cannot be a null pointer");
  source->isOverHost_ = true;
  source->isWritable_ = writable;
  source->homeQueue_ = Ref(Accelerator::host().defaultQueue());
  Replica& home = source->replicas_.emplace_front();
  home.storage.wrap(data);
  home.valid = {0, size};
  source->head.host_data = home.storage.host();
  source->isHostOnly_ = true;
  source->isStampInUse_ = true;
  return source;
}

std::unique_ptr<Source> Source::homeless(uint64_t size) {
  std::unique_ptr<Source> source(new Source(size));
  source->discarded_ = {0, size};
  return source;
}

std::unique_ptr<Source> Source::array(Queue& queue, uint64_t size, reamp_access cpuAccess) {
  std::unique_ptr<Source> source = homeless(size);
  source->homeQueue_ = Ref(queue);
  source->cpuAccess_ = queue.accelerator().resolveCpuAccess(cpuAccess);
  source->replicaAt(source->home()).valid = {0, size};
  return source;
}

std::unique_ptr<Source> Source::staging(Queue& queue, Queue& associated, uint64_t size) {
  if (queue.accelerator().runsKernels())
    return array(queue, size, REAMP_ACCESS_AUTO);
  std::unique_ptr<Source> source = homeless(size);
  source->homeQueue_ = Ref(queue);
  source->associatedQueue_ = Ref(associated);
  source->replicaAt(nullptr).valid = {0, size};
  return source;
}

std::unique_ptr<Source> Source::overBuffer(Queue& queue, uint64_t size, std::unique_ptr<Buffer> buffer) {
  std::unique_ptr<Source> source = homeless(size);
  source->homeQueue_ = Ref(queue);
  source->cpuAccess_ = REAMP_ACCESS_NONE;
  Replica& home = source->replicas_.emplace_front();
  home.place = source->home();
  home.storage.adopt(queue.accelerator(), std::move(buffer));
  home.valid = {0, size};
  return source;
}

DataHistory& Source::history() {
  if (!history_)
    history_ = std::make_unique<DataHistory>(id_, programMemory());
  return *history_;
}

Replica* Source::findReplica(Place place) {
  for (Replica& replica : replicas_)
    if (replica.place == place)
      return &replica;
  return nullptr;
}

Replica& Source::replicaAt(Place place) {
  Replica* known = findReplica(place);
  Replica& replica = known ? *known : addReplica(place);
  if (place)
    replica.lastUse = place->countUse();
  return replica;
}

Replica& Source::addReplica(Place place) {
  std::forward_list<Replica> node(1);
  Replica& replica = node.front();
  replica.place = place;
  Accelerator* stagedFor = !place && associatedQueue_.get() ? &associatedQueue_->accelerator() : nullptr;
  if (stagedFor && !stagedFor->info().isSynchronous)
    replica.storage.allocateStaging(*stagedFor, size_);
  else if (place)
    withRoom(*place, size_, [&] { replica.storage.allocate(*place, size_); });
  else
    replica.storage.allocate(Accelerator::host(), size_);

  if (!place)
    __atomic_store_n(&head.host_data, replica.storage.host(), __ATOMIC_RELEASE);
  else if (place != home())
    place->resolveCpuAccess(REAMP_ACCESS_AUTO);
  if (place && !place->info().isSynchronous && place != home()) {
    noteCachedCopy(*this, *place);
    isWatched_ = true;
  }

  auto before = replicas_.before_begin();
  while (place && !place->info().isSynchronous && std::next(before) != replicas_.end())
    ++before;
  replicas_.splice_after(before, node);
  return replica;
}

void Source::release() noexcept {
  noteRelease(&references);
  if (!removeReference(*this))
    return;
  noteAcquire(&references);
  if (isWatched_)
    forgetCachedCopies(*this);
  if (isOverHost_ && isWritable_ && !isHostOnly())
    writeBack();
  delete this;
}

void Source::writeBack() noexcept {
  try {
    const trace::Call call(trace::Cause::Release);
    Replica& home = replicaAt(nullptr);
    fetch(Region(0, size_), home, nullptr, Completion::Now);
    home.storage.uses().awaitOnHost(Access::Write);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "reamp: the last array_view of some data could not write it back: %s\n",
                 error.what());
  }
}

} // namespace reamp::runtime
