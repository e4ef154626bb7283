#pragma once

#include "runtime/device/device.h"
#include "runtime/trace/trace_file.h"

#include <deque>

namespace reamp::runtime::trace {

/// The commands of one stream, which enter the trace once the device has said when they ran.
class StreamTrack {
public:
  StreamTrack(TraceFile& file, Stream& stream, uint32_t number);

  void run(Label label, const std::function<void()>& command);

  /// Writes the commands that have finished, unless another thread is busy with the stream.
  void collect() noexcept;
  /// Waits for all, and writes them.
  void drain() noexcept;

private:
  struct Command {
    Label label;
    int64_t submitted;
    std::unique_ptr<Timestamp> begin;
    std::unique_ptr<Timestamp> end;
  };

  void calibrate();
  void writeFinished(size_t mostLeft) noexcept;
  void write(Command& command);

  TraceFile& file_;
  Stream& stream_;
  uint32_t number_;

  std::mutex mutex_;
  std::deque<Command> pending_;
  /// The latest stamp that has been read, and its time on the host's clock. Null if the device has no clock.
  std::unique_ptr<Timestamp> anchor_;
  int64_t anchorTime_ = 0;
};

} // namespace reamp::runtime::trace
