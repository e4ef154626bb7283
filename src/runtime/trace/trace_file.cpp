#include "runtime/trace/trace_file.h"

#include "runtime/support/console.h"
#include "runtime/support/error.h"

#include <chrono>

namespace reamp::runtime::trace {
namespace {

constexpr uint64_t kTraceVersion = 1;
constexpr std::string_view kTrailer = "\n]}\n";
constexpr size_t kMostBuffered = size_t{64} << 10;
constexpr int64_t kLongestBuffered = 100'000'000;

} // namespace

int64_t now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

TraceFile::TraceFile(std::string path) : path_(std::move(path)), process_(os::processNumber()) {
  for (size_t at = 0; (at = path_.find("%p")) != std::string::npos;)
    path_.replace(at, 2, std::to_string(process_));
  file_ = os::File::createAlone(os::pathOf(path_));
  // The children of a program inherit its setting.
  if (file_.error() == std::errc::operation_would_block)
    file_ = os::File::createAlone(os::pathOf(path_ += concat(".", process_)));
  if (const std::error_code error = file_.error(); !file_.isOpen())
    fail(REAMP_INVALID_ARGUMENT, "REAMP_TRACE names '", path_, "', which cannot be written: ",
         error == std::errc::invalid_argument || error == std::errc::no_such_device_or_address
             ? "it is not a regular file"
             : error.message());

  const Fields process = Fields()
                             .text("ph", "M")
                             .text("name", "process_name")
                             .number("pid", process_)
                             .object("args", Fields().text("name", os::programName()));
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
  if (file_.isOpen() && !file_.writeAt(buffer_.append(kTrailer), written_)) {
    writeText(stderr, concat("reamp: the trace '", path_, "' ends early: ", file_.error().message(), "\n"));
    if (file_.truncate(written_) && written_ != 0)
      file_.writeAt(kTrailer, written_);
    file_ = {};
  }
  written_ += size;
  buffer_.clear();
  flushedAt_ = now();
}

} // namespace reamp::runtime::trace
