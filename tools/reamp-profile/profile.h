// What the traces of one run add up to. Times are in microseconds.
#pragma once

#include "trace_reader.h"

#include <limits>
#include <map>
#include <set>

namespace reamp::profile {

/// Spans that differ only in their times share one.
struct Label {
  std::string category;
  std::string name;
  Json details;
};

struct Span {
  double begin;
  double end;
  uint32_t label;
  uint32_t count = 1;
};

struct Track {
  std::string name;
  std::string device; ///< Empty for a thread of the host.
  std::vector<Span> spans;
};

struct Tally {
  uint64_t count = 0;
  double amount = 0; ///< Bytes, or threads.
  double time = 0;

  void add(double moreAmount, double moreTime) { *this += {1, moreAmount, moreTime}; }
  void operator+=(const Tally& other) {
    count += other.count;
    amount += other.amount;
    time += other.time;
  }
  double meanTime() const { return count == 0 ? 0 : time / static_cast<double>(count); }
  double meanAmount() const { return count == 0 ? 0 : amount / static_cast<double>(count); }
};

struct Kernel {
  std::string name;
  std::string function;
  std::string device;
  Tally launches;
  double longest = 0;
};

struct Copies {
  std::string name;
  std::string why;
  Tally tally;
};

/// The implicit copies of one data source.
struct Data {
  std::string name;
  Tally fetchedByHost;
  Tally returnedByHost;
  Tally unchanged; ///< Returned, although the host only read it.
};

/// The first uploads of the views over one piece of the program's memory.
struct Memory {
  std::string name;
  std::set<uint64_t> sources;
  Tally uploads;
};

struct Profile {
  void add(Json& event);

  double length() const { return end > begin ? end - begin : 0; }
  /// The time in which `device` has a span of the category, or of any if that is empty.
  double busyTime(const std::string& device, std::string_view category) const;

  double begin = std::numeric_limits<double>::max();
  double end = std::numeric_limits<double>::lowest();
  std::map<uint64_t, std::string> programs;              ///< By process.
  std::map<std::pair<uint64_t, uint64_t>, Track> tracks; ///< By process and number.
  std::vector<Label> labels;
  std::map<std::string, Kernel> kernels;
  std::map<std::pair<std::string, std::string>, Copies> copies;
  std::map<std::pair<uint64_t, uint64_t>, Data> data;
  std::map<std::tuple<uint64_t, uint64_t, double>, Memory> memories;
  /// Uploads of what a kernel does not read, by the data's name and the kernel.
  std::map<std::pair<std::string, std::string>, Tally> unread;
  Tally loads;

private:
  void addLaunch(const Label& label, const Track& track, double time);
  void addCopy(const Label& label, uint64_t process, double time);
  uint32_t numberOf(Label label);

  std::map<std::string, uint32_t> labelNumbers_;
};

} // namespace reamp::profile
