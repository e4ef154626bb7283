#include "runtime/trace/stream_track.h"

namespace reamp::runtime::trace {
namespace {

constexpr size_t kMostPending = 4096;

} // namespace

StreamTrack::StreamTrack(TraceFile& file, Stream& stream, uint32_t number)
    : file_(file), stream_(stream), number_(number) {
  calibrate();
  calibrate(); // The first round trip is slow.
}

void StreamTrack::calibrate() {
  anchor_ = stream_.stamp(Edge::Alone);
  if (anchor_)
    anchor_->wait(REAMP_WAIT_FOREVER);
  anchorTime_ = now();
}

void StreamTrack::run(Label label, const std::function<void()>& command) {
  std::lock_guard lock(mutex_);
  const int64_t submitted = now();
  if (!anchor_) {
    command();
    stream_.finish();
    return file_.addSpan(number_, label, submitted, now());
  }
  std::unique_ptr<Timestamp> begin = stream_.stamp(Edge::Begin);
  try {
    command();
  } catch (const std::exception&) {
    stream_.stamp(Edge::End);
    throw;
  }
  pending_.push_back({std::move(label), submitted, std::move(begin), stream_.stamp(Edge::End)});
  writeFinished(kMostPending);
}

void StreamTrack::collect() noexcept {
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock)
    writeFinished(kMostPending);
}

void StreamTrack::drain() noexcept {
  std::lock_guard lock(mutex_);
  writeFinished(0);
}

void StreamTrack::writeFinished(size_t mostLeft) noexcept {
  try {
    for (;
         !pending_.empty() && pending_.front().end->wait(pending_.size() > mostLeft ? REAMP_WAIT_FOREVER : 0);
         pending_.pop_front())
      write(pending_.front());
  } catch (const std::exception&) {
    pending_.clear(); // The device is lost, which the program learns from its own waits.
  }
}

// The two clocks drift. So a command moves, whole, to lie between its submission and the present.
void StreamTrack::write(Command& command) {
  const int64_t length = std::max<int64_t>(command.end->since(*command.begin), 0);
  const int64_t begin = std::max({std::min(anchorTime_ + command.begin->since(*anchor_), now() - length),
                                  command.submitted, anchorTime_});
  anchor_ = std::move(command.end);
  anchorTime_ = begin + length;
  file_.addSpan(number_, command.label, begin, anchorTime_);
}

} // namespace reamp::runtime::trace
