#pragma once

#include "os/os.h"
#include "runtime/trace/fields.h"

#include <mutex>

namespace reamp::runtime::trace {

/// In nanoseconds, on a clock that all processes share.
int64_t now();

/// What happened, without when and where.
struct Label {
  const char* category = "";
  std::string name;
  Fields details;
};

/// A Chrome trace that is whole after each write, so a crash loses only the last moment of it.
class TraceFile {
public:
  /// `%p` stands for the process's number.
  explicit TraceFile(std::string path);

  /// A row of the timeline. `device` is empty for a thread of the host.
  uint32_t addTrack(const std::string& name, const std::string& device);
  void addSpan(uint32_t track, const Label& label, int64_t begin, int64_t end);

  /// From now on, each event is written at once.
  void stopBuffering();

private:
  void add(Fields event, uint32_t track);
  void flush();

  std::mutex mutex_;
  std::string path_;
  os::File file_;
  uint64_t process_;
  uint32_t tracks_ = 0;
  uint64_t written_ = 0;
  std::string buffer_;
  int64_t flushedAt_ = 0;
  bool isBuffering_ = true;
};

} // namespace reamp::runtime::trace
