#include "trace_reader.h"

#include <cstring>
#include <fstream>
#include <iostream>

namespace reamp::profile {
namespace {

constexpr int kDeepestNesting = 32;

class EventSplitter {
public:
  explicit EventSplitter(const std::function<void(Json&)>& take) : take_(take) {}

  /// Returns whether the parser is to keep the value.
  bool operator()(int depth, Json::parse_event_t step, Json& value) {
    if (depth > kDeepestNesting)
      throw std::runtime_error("it is nested more deeply than any trace");
    if (depth == 1 && step == Json::parse_event_t::key)
      section_ = value;
    if (depth == 1 && step == Json::parse_event_t::object_end && section_ == "otherData")
      checkVersion(value.value("reampTraceVersion", 0));
    if (depth != 2 || step != Json::parse_event_t::object_end || section_ != "traceEvents")
      return true;
    ++events;
    try {
      take_(value);
    } catch (const Json::exception& error) {
      throw std::runtime_error("event " + std::to_string(events) + " is malformed: " + reasonOf(error));
    }
    return false;
  }

  static std::string reasonOf(const Json::exception& error) {
    const std::string text = error.what();
    return text.substr(text.find(' ') + 1, 200);
  }

  uint64_t events = 0;
  bool hasVersion = false;

private:
  void checkVersion(int version) {
    if (version > kTraceVersion)
      throw std::runtime_error("it has version " + std::to_string(version) + ", and this Reamp reads up to " +
                               std::to_string(kTraceVersion));
    hasVersion = version > 0;
  }

  const std::function<void(Json&)>& take_;
  std::string section_;
};

void parseTrace(const std::filesystem::path& file, EventSplitter& splitter) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream || std::filesystem::is_directory(file))
    throw std::runtime_error(stream ? "it is a folder" : std::strerror(errno));
  try {
    std::ignore = Json::parse(stream, std::ref(splitter));
  } catch (const Json::exception& error) {
    if (!stream.eof() || !splitter.hasVersion || splitter.events == 0)
      throw std::runtime_error(EventSplitter::reasonOf(error));
    std::cerr << "reamp profile: warning: " << file.string() << " breaks off after " << splitter.events
              << " events\n";
  }
  if (!splitter.hasVersion)
    throw std::runtime_error("it was not written by REAMP_TRACE");
}

} // namespace

void readTrace(const std::filesystem::path& file, const std::function<void(Json& event)>& take) {
  try {
    EventSplitter splitter(take);
    parseTrace(file, splitter);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot read " + file.string() + ": " + error.what());
  }
}

} // namespace reamp::profile
