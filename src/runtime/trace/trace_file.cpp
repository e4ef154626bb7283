#include "runtime/trace/trace_file.h"

#include "runtime/support/console.h"
#include "runtime/support/error.h"

#include <cerrno>
#include <chrono>
#include <cstring>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <utility>

namespace reamp::runtime::trace {
namespace {

constexpr uint64_t kTraceVersion = 1;
constexpr std::string_view kTrailer = "\n]}\n";
constexpr size_t kMostBuffered = size_t{64} << 10;
constexpr int64_t kLongestBuffered = 100'000'000;

/// Returns -1 with errno EWOULDBLOCK if another process is writing the file.
int openAlone(const std::string& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
  if (descriptor < 0)
    return -1;
  const bool isTaken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (!isTaken && ftruncate(descriptor, 0) == 0)
    return descriptor;
  const int cause = errno;
  close(descriptor);
  errno = cause;
  return -1;
}

bool writeAt(int descriptor, std::string_view bytes, uint64_t offset) {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno != EINTR)
      return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
    offset += std::max<ssize_t>(count, 0);
  }
  return true;
}

} // namespace

int64_t now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

TraceFile::TraceFile(std::string path) : path_(std::move(path)), process_(getpid()) {
  for (size_t at = 0; (at = path_.find("%p")) != std::string::npos;)
    path_.replace(at, 2, std::to_string(process_));
  descriptor_ = openAlone(path_);
  // The children of a program inherit its setting.
  if (descriptor_ < 0 && errno == EWOULDBLOCK)
    descriptor_ = openAlone(path_ += concat(".", process_));
  if (descriptor_ < 0)
    fail(REAMP_INVALID_ARGUMENT, "REAMP_TRACE names '", path_, "', which cannot be written: ",
         errno == EINVAL || errno == ENXIO ? "it is not a regular file" : std::strerror(errno));

  const Fields process = Fields()
                             .text("ph", "M")
                             .text("name", "process_name")
                             .number("pid", process_)
                             .object("args", Fields().text("name", program_invocation_short_name));
  buffer_ = concat(R"({"otherData":)", Fields().number("reampTraceVersion", kTraceVersion).json(),
                   R"(,"displayTimeUnit":"ns","traceEvents":[)", "\n", process.json());
  flush();
}

uint32_t TraceFile::addTrack(const std::string& name, const std::string& device) {
  std::lock_guard lock(mutex_);
  add(Fields()
          .text("ph", "M")
          .text("name", "thread_name")
          .object("args", Fields().text("name", name).text("device", device)),
      ++tracks_);
  return tracks_;
}

void TraceFile::addSpan(uint32_t track, const Label& label, int64_t begin, int64_t end) {
  Fields event;
  event.text("ph", "X").text("cat", label.category).text("name", label.name);
  event.microseconds("ts", begin).microseconds("dur", end - begin).object("args", label.details);
  std::lock_guard lock(mutex_);
  add(std::move(event), track);
}

void TraceFile::stopBuffering() {
  std::lock_guard lock(mutex_);
  isBuffering_ = false;
  flush();
}

void TraceFile::add(Fields event, uint32_t track) {
  buffer_.append(",\n").append(event.number("pid", process_).number("tid", track).json());
  if (!isBuffering_ || buffer_.size() >= kMostBuffered || now() - flushedAt_ >= kLongestBuffered)
    flush();
}

void TraceFile::flush() {
  const size_t size = buffer_.size();
  if (descriptor_ >= 0 && !writeAt(descriptor_, buffer_.append(kTrailer), written_)) {
    writeText(stderr, concat("reamp: the trace '", path_, "' ends early: ", std::strerror(errno), "\n"));
    if (ftruncate(descriptor_, static_cast<off_t>(written_)) == 0 && written_ != 0)
      writeAt(descriptor_, kTrailer, written_);
    close(std::exchange(descriptor_, -1));
  }
  written_ += size;
  buffer_.clear();
  flushedAt_ = now();
}

} // namespace reamp::runtime::trace
