#pragma once

#include "runtime/core/data_history.h"
#include "runtime/core/layout.h"
#include "runtime/core/references.h"
#include "runtime/core/storage.h"

#include <forward_list>
#include <thread>

namespace reamp::runtime {

/// Where a copy of a source lives: in a device's own memory, or on the host if null.
using Place = Accelerator*;

inline Place placeOf(Accelerator& accelerator) {
  return accelerator.info().worksInPlace ? nullptr : &accelerator;
}

/// A source's memory at one place, and the bytes of it that are current.
struct Replica {
  Place place = nullptr;
  Storage storage;
  Region valid;
  uint64_t lastUse = 0; ///< Larger for later ones, among the replicas on one device.
};

/// An object of another API that stands for the same data as a source. Neither call may hold the source.
class Twin {
public:
  virtual ~Twin() = default;

  /// Before each launch or copy that uses the source.
  virtual void pull() = 0;
  /// After each that changes it.
  virtual void push() = 0;
};

/// The data behind an array or a family of views, and the state that keeps its replicas coherent.
///
/// Every byte is valid in at least one replica, or else is discarded. A discarded byte is never moved, but
/// stays valid where it was until it is written.
class Source final : public reamp_source {
public:
  static std::unique_ptr<Source> overHost(const void* data, uint64_t size, bool writable);
  static std::unique_ptr<Source> homeless(uint64_t size);
  static std::unique_ptr<Source> array(Queue& queue, uint64_t size, reamp_access cpuAccess);
  static std::unique_ptr<Source> staging(Queue& queue, Queue& associated, uint64_t size);
  static std::unique_ptr<Source> overBuffer(Queue& queue, uint64_t size, std::unique_ptr<Buffer> buffer);

  /// Removes a reference. The last one writes back to the program's memory, and destroys the source.
  void release() noexcept;

  uint64_t id() const { return id_; }
  uint64_t size() const { return size_; }
  bool isWritable() const { return isWritable_; }
  /// Null unless the home is the program's own memory.
  const char* programMemory() const { return isOverHost_ ? head.host_data : nullptr; }
  Queue* homeQueue() const { return homeQueue_.get(); }
  Queue* associatedQueue() const { return associatedQueue_.get() ? associatedQueue_.get() : homeQueue(); }
  Place home() const { return homeQueue() ? placeOf(homeQueue()->accelerator()) : nullptr; }
  reamp_access cpuAccess() const { return cpuAccess_; }

  /// Only before the source is shared.
  void makeTexture(bool allowsReadWrite) {
    isTexture_ = true;
    allowsReadWrite_ = allowsReadWrite;
  }
  void setTwin(std::unique_ptr<Twin> twin) { twin_ = std::move(twin); }
  Twin* twin() const { return twin_.get(); }
  bool isTexture() const { return isTexture_; }
  /// Whether a kernel may both read and write through one capture.
  bool allowsReadWrite() const { return allowsReadWrite_; }

  /// Whether the host may do anything to any byte at once. That needs no lock, and no change of state.
  bool isHostOnly() const { return isHostOnly_.load(std::memory_order_acquire); }
  uint32_t hostStamp() const { return __atomic_load_n(&head.host_stamp, __ATOMIC_ACQUIRE); }
  /// Grows with each operation that may take rights from the host.
  uint64_t revocations() const { return revocations_.load(std::memory_order_relaxed); }

  /// Through `lock`.
  bool isHeldByThisThread() const {
    return holder_.load(std::memory_order_relaxed) == std::this_thread::get_id();
  }

  /// The rest needs this lock.
  void lock() {
    mutex_.lock();
    holder_.store(std::this_thread::get_id(), std::memory_order_relaxed);
  }
  bool try_lock() { return mutex_.try_lock(); } // NOLINT(readability-identifier-naming)
  void unlock() {
    holder_.store({}, std::memory_order_relaxed);
    mutex_.unlock();
  }

  /// Only while there is a trace.
  DataHistory& history();

  Replica& replicaAt(Place place);
  Replica* findReplica(Place place);
  /// Whether the replica has all of the elements that are not discarded.
  bool isCurrent(const Replica& replica, const Layout& layout) const;
  /// The replica to read from, preferably at `preferred`. If none is current, it gathers the elements at one
  /// that is not the program's memory. Null if there is no replica at all.
  Replica* currentReplica(const Layout& layout, Place preferred);

  /// Brings the stale elements to `to`, on `queue` if that is possible.
  void fetch(const Layout& layout, Replica& to, Queue* queue, Completion completion);
  /// Makes `writer` the only valid replica of the elements.
  void markWritten(const Layout& layout, Replica& writer);
  void markWritten(const Region& region, Replica& writer);
  /// After a command that failed, and may have written some of the elements: other replicas stand for them.
  void distrust(const Layout& layout, Replica& writer) noexcept;

  /// The ends of all commands that may still be using the source.
  Fences pendingFences();

  void refresh(const Layout& layout);
  void discard(const Layout& layout);

  /// Makes the elements ready for the host's direct use.
  void acquireOnHost(const Layout& layout, Access access);
  bool isReadyOnHost(const Layout& layout, Access access);
  /// The stamp for a view that is ready on the host.
  uint32_t issueStamp(Access access);
  /// Sends every host access through the runtime again.
  void revokeStamps();

  /// Notes that the host wrote through the array itself, which makes its host replica a part of its home.
  void noteDirectHostWrite() { wasWrittenDirectly_ = true; }

  /// For an array on a GPU that the program is about to use through another API: makes its buffer the only
  /// current replica, and from now on the one that copies read.
  Buffer& shareHome();

  /// Moves what only `accelerator` has into the runtime's own host memory.
  void evacuate(Accelerator& accelerator);
  /// The same, and then gives up the replica there. Returns its size, or 0 if there is none.
  uint64_t evict(Accelerator& accelerator);

private:
  explicit Source(uint64_t size);

  void fetch(Region missing, Replica& to, Queue* queue, Completion completion);
  void noteMirroring(const Replica& from, const Replica& to, std::span<const Transfer> transfers);
  bool isWhole(const Layout& layout) const { return layout.elementCount * layout.elementSize == size_; }
  /// Exact unless it says yes.
  bool mayBeElsewhere(const Layout& layout, const Replica& replica) const;
  void writeBack() noexcept;
  Replica& addReplica(Place place);
  /// Once the program has given up the elements, a lost download into them need not be reported again.
  void forgetLostDownloads(const Layout& layout);

  std::atomic<bool> isHostOnly_{false};
  bool isOverHost_ = false;
  bool isWritable_ = true;
  bool isTexture_ = false;
  bool allowsReadWrite_ = true;
  reamp_access cpuAccess_ = REAMP_ACCESS_READ_WRITE;
  uint64_t size_;
  uint64_t id_;
  Ref<Queue> homeQueue_;
  Ref<Queue> associatedQueue_;
  std::atomic<uint64_t> revocations_{0};

  std::mutex mutex_;
  std::atomic<std::thread::id> holder_;
  std::forward_list<Replica> replicas_; ///< Those in the host's memory stand first.
  Region discarded_;
  std::unique_ptr<DataHistory> history_;
  bool isStampInUse_ = false;
  bool wasWrittenDirectly_ = false;
  bool isWatched_ = false;
  bool isHomeShared_ = false;
  std::unique_ptr<Twin> twin_;
};

struct ReleaseSource {
  void operator()(Source* source) const { source->release(); }
};
using SourceReference = std::unique_ptr<Source, ReleaseSource>;

/// Throws if the view has none.
Source& sourceOf(reamp_view_ref view);

/// A checked view.
struct View {
  Source& source;
  Layout layout;

  explicit View(reamp_view_ref view);
};

} // namespace reamp::runtime
