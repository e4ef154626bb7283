#include "profile.h"

namespace reamp::profile {

void Profile::add(Json& event) {
  const std::string phase = event.value("ph", "");
  const uint64_t process = event.value("pid", uint64_t{0});
  Label label{event.value("cat", ""), event.value("name", ""), event.value("args", Json::object())};
  if (phase == "M" && label.name == "process_name")
    programs[process] = label.details.value("name", "");
  if (phase != "X" && (phase != "M" || label.name != "thread_name"))
    return;

  Track& track = tracks[{process, event.value("tid", uint64_t{0})}];
  if (phase == "M") {
    track.name = label.details.value("name", "");
    track.device = label.details.value("device", "");
    return;
  }
  const double start = event.at("ts");
  const double time = std::max(event.at("dur").get<double>(), 0.0);
  begin = std::min(begin, start);
  end = std::max(end, start + time);
  if (label.category == "launch")
    addLaunch(label, track, time);
  else if (label.category == "copy")
    addCopy(label, process, time);
  else if (label.category == "load")
    loads.add(0, time);
  track.spans.push_back({start, start + time, numberOf(std::move(label))});
}

void Profile::addLaunch(const Label& label, const Track& track, double time) {
  const std::string function = label.details.value("function", "");
  Kernel& kernel = kernels[Json{label.details.value("file", ""), label.name, function, track.device}.dump()];
  if (kernel.launches.count == 0)
    kernel = {label.name, function, track.device, {}};
  kernel.launches.add(label.details.value("threads", 0.0), time);
  kernel.longest = std::max(kernel.longest, time);
}

void Profile::addCopy(const Label& label, uint64_t process, double time) {
  const Json& details = label.details;
  const double bytes = details.value("bytes", 0.0);
  const std::string why = details.value("why", "");
  copies.try_emplace({label.name, why}, Copies{label.name, why, {}}).first->second.tally.add(bytes, time);
  if (!details.value("implicit", false))
    return;

  const std::string name = details.value("name", "");
  const std::string cause = details.value("cause", "");
  const std::string changedBy = details.value("changedBy", "");
  const uint64_t source = details.value("data", uint64_t{0});
  const bool isUpload = details.value("from", "") == "host";
  if (!details.value("read", true)) {
    const std::string kernel = details.value("kernel", "");
    unread[{name, kernel.substr(kernel.find_last_of('/') + 1)}].add(bytes, time);
  } else if (isUpload && changedBy == "nothing" && details.contains("address")) {
    Memory& memory = memories[{process, details.at("address"), bytes}];
    memory.name = name;
    memory.sources.insert(source);
    memory.uploads.add(bytes, time);
  } else if (isUpload ? changedBy != "launch" && changedBy != "nothing"
                      : cause == "access" || cause == "synchronize") {
    Data& own = data[{process, source}];
    own.name = name;
    (!isUpload                           ? own.fetchedByHost
     : details.value("unchanged", false) ? own.unchanged
                                         : own.returnedByHost)
        .add(bytes, time);
  }
}

uint32_t Profile::numberOf(Label label) {
  label.details.erase("data");
  label.details.erase("address");
  const auto [place, isNew] =
      labelNumbers_.emplace(Json{label.category, label.name, label.details}.dump(), labels.size());
  if (isNew)
    labels.push_back(std::move(label));
  return place->second;
}

double Profile::busyTime(const std::string& device, std::string_view category) const {
  std::vector<std::pair<double, double>> times;
  for (const auto& [key, track] : tracks)
    for (const Span& span : track.spans)
      if (track.device == device && (category.empty() || labels[span.label].category == category))
        times.emplace_back(span.begin, span.end);
  std::ranges::sort(times);
  double busy = 0;
  double covered = begin;
  for (const auto& [from, to] : times) {
    busy += std::max(to - std::max(from, covered), 0.0);
    covered = std::max(covered, to);
  }
  return busy;
}

} // namespace reamp::profile
