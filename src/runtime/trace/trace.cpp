#include "runtime/trace/trace.h"

#include "runtime/support/environment.h"
#include "runtime/support/error.h"
#include "runtime/support/per_thread.h"
#include "runtime/trace/stream_track.h"

#include <map>
#include <utility>

namespace reamp::runtime::trace {
namespace {

struct CauseWords {
  const char* word;
  const char* category;
  const char* span;
};

constexpr CauseWords kCauses[] = {
    {"nothing", "call", ""},
    {"launch", "call", "parallel_for_each"},
    {"load", "load", "load"},
    {"access", "wait", "access on the host"},
    {"synchronize", "wait", "synchronize"},
    {"refresh", "call", "refresh"},
    {"copy", "wait", "copy"},
    {"wait", "wait", "wait"},
    {"release", "wait", "destroy the last view"},
    {"exit", "wait", "exit"},
    {"eviction", "wait", "make room on the device"},
};

struct Tracer {
  explicit Tracer(std::string path) : file(std::move(path)) {}

  TraceFile file;
  std::atomic<bool> isEnding{false};
  std::atomic<uint32_t> threads{0};

  std::mutex mutex;
  std::map<Stream*, std::shared_ptr<StreamTrack>> streams;
  std::map<std::string, uint32_t> queueCounts;
};

Tracer* tracer = nullptr;
thread_local Call* innermost = nullptr;

/// A synchronous device works on the calling thread, so each thread has a track for it.
class ThreadTracks {
public:
  uint32_t ofHost() { return of("host", ""); }
  uint32_t of(const DeviceInfo& device) {
    return device.targets.empty() ? ofHost() : of(device.path, device.path);
  }

private:
  uint32_t of(const std::string& name, const std::string& device) {
    uint32_t& track = tracks_[name];
    if (track == 0)
      track = tracer->file.addTrack(thread_ == 1 ? name : concat(name, ", thread ", thread_), device);
    return track;
  }

  uint32_t thread_ = ++tracer->threads;
  std::map<std::string, uint32_t> tracks_;
};

std::vector<std::shared_ptr<StreamTrack>> allStreamTracks() {
  std::lock_guard lock(tracer->mutex);
  std::vector<std::shared_ptr<StreamTrack>> tracks;
  tracks.reserve(tracer->streams.size());
  for (const auto& [stream, track] : tracer->streams)
    tracks.push_back(track);
  return tracks;
}

// The destructors of global views may still make work afterwards.
void finishAtExit() {
  if (!isOn())
    return;
  tracer->isEnding = true;
  for (const std::shared_ptr<StreamTrack>& track : allStreamTracks())
    track->drain();
  tracer->file.stopBuffering();
}

std::shared_ptr<StreamTrack> trackOf(const DeviceInfo& device, Stream& stream) {
  std::lock_guard lock(tracer->mutex);
  if (auto known = tracer->streams.find(&stream); known != tracer->streams.end())
    return known->second;
  const uint32_t queue = ++tracer->queueCounts[device.path];
  if (queue == 1)
    std::atexit(finishAtExit); // It must run before the handlers of the driver, which has started by now.
  const uint32_t number =
      tracer->file.addTrack(queue == 1 ? device.path : concat(device.path, ", queue ", queue), device.path);
  return tracer->streams.emplace(&stream, std::make_shared<StreamTrack>(tracer->file, stream, number))
      .first->second;
}

} // namespace

void start() {
  const std::optional<std::string> path = environmentText("REAMP_TRACE");
  if (!path || tracer)
    return;
  tracer = new Tracer(*path);
  std::atexit(finishAtExit);
  pthread_atfork(nullptr, nullptr, [] { isSwitchedOn = false; });
  isSwitchedOn = true;
}

std::string nameOf(const image::KernelImage& kernel) {
  return concat(kernel.file.substr(kernel.file.find_last_of('/') + 1), ":", kernel.line);
}

const char* wordFor(Cause cause) {
  return kCauses[static_cast<int>(cause)].word;
}

const Call& Call::current() {
  static const auto* none = new Call;
  return innermost ? *innermost : *none;
}

void Call::noteWork() {
  if (isOn() && innermost)
    innermost->hasWorked_ = true;
}

void Call::begin() {
  outer_ = std::exchange(innermost, this);
  hasWorked_ = cause_ != Cause::Access && cause_ != Cause::Release && cause_ != Cause::Exit;
  began_ = now();
}

void Call::end() noexcept {
  innermost = outer_;
  if (!hasWorked_ || !isOn())
    return;
  try {
    const int64_t ended = now();
    const CauseWords& words = kCauses[static_cast<int>(cause_)];
    Label label{words.category, cause_ == Cause::Launch && kernel_->isGrid() ? "launch" : words.span, {}};
    if (kernel_)
      label.details.text("kernel", concat(kernel_->file, ":", kernel_->line));
    tracer->file.addSpan(perThread<ThreadTracks>().ofHost(), label, began_, ended);
    if (cause_ != Cause::Launch)
      for (const std::shared_ptr<StreamTrack>& track : allStreamTracks())
        track->collect();
  } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the call itself has succeeded.
  }
}

void runTimed(const DeviceInfo& device, Stream* stream, Label label, const std::function<void()>& command) {
  Call::noteWork();
  if (device.isSynchronous) {
    const int64_t begin = now();
    command();
    const int64_t end = now();
    return tracer->file.addSpan(perThread<ThreadTracks>().of(device), label, begin, end);
  }
  const std::shared_ptr<StreamTrack> track = trackOf(device, *stream);
  track->run(std::move(label), command);
  if (tracer->isEnding)
    track->drain();
}

void forget(Stream* stream) noexcept {
  if (!isOn())
    return;
  std::unique_lock lock(tracer->mutex);
  const auto node = tracer->streams.extract(stream);
  lock.unlock();
  if (node)
    node.mapped()->drain();
}

} // namespace reamp::runtime::trace
