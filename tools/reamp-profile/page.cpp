#include "page.h"

#include "units.h"

#include <cmath>

namespace reamp::profile {
namespace {

constexpr std::string_view kTemplate =
#include "page_template.inc"
    ;
constexpr std::string_view kPlaceholder = "{{profile}}";
constexpr size_t kMostSpans = 100'000;

/// Neighbours become one span as long as that stays within `grain`. It has the label of its longest part.
std::vector<Span> coarsened(const std::vector<Span>& sorted, double grain) {
  std::vector<Span> spans;
  double longest = 0;
  for (const Span& span : sorted) {
    const double length = span.end - span.begin;
    if (spans.empty() || std::max(span.end, spans.back().end) - spans.back().begin >= grain) {
      spans.push_back(span);
      longest = length;
      continue;
    }
    Span& last = spans.back();
    last = {last.begin, std::max(last.end, span.end), length > longest ? span.label : last.label,
            last.count + 1};
    longest = std::max(longest, length);
  }
  return spans;
}

Json timelineOf(const Profile& profile) {
  size_t count = 0;
  for (const auto& [key, track] : profile.tracks)
    count += track.spans.size();
  const double grain =
      count <= kMostSpans ? 0 : profile.length() * static_cast<double>(profile.tracks.size()) / kMostSpans;
  auto nanoseconds = [](double microseconds) { return std::round(microseconds * 1000); };

  Json timeline{
      {"length", nanoseconds(profile.length())}, {"tracks", Json::array()}, {"labels", Json::array()}};
  std::map<uint32_t, size_t> used;
  for (const auto& [key, track] : profile.tracks) {
    std::vector<Span> sorted = track.spans;
    std::ranges::sort(sorted, {}, [](const Span& span) { return std::pair(span.begin, -span.end); });
    Json spans = Json::array();
    for (const Span& span : coarsened(sorted, grain)) {
      const auto [place, isNew] = used.emplace(span.label, used.size());
      if (const Label& label = profile.labels[span.label]; isNew)
        timeline["labels"].push_back(
            {{"category", label.category}, {"name", label.name}, {"details", label.details}});
      spans.push_back({nanoseconds(span.begin - profile.begin), nanoseconds(span.end - span.begin),
                       place->second, span.count});
    }
    const std::string process = profile.programs.size() > 1 ? " (" + std::to_string(key.first) + ")" : "";
    timeline["tracks"].push_back({{"name", track.name + process}, {"spans", std::move(spans)}});
  }
  return timeline;
}

Json contentOf(const Profile& profile, const Report& report) {
  Json content{{"program", report.program}, {"notes", report.notes}, {"timeline", timelineOf(profile)}};
  for (const char* list : {"figures", "devices", "tables", "advice"})
    content[list] = Json::array();
  for (const auto& [name, value] : report.figures)
    content["figures"].push_back({{"name", name}, {"value", value}});
  for (const DeviceUse& use : report.devices)
    content["devices"].push_back(
        {{"name", use.device},
         {"launch", shareText(use.kernels, profile.length())},
         {"copy", shareText(use.copies, profile.length())},
         {"idle", shareText(std::max(profile.length() - use.busy, 0.0), profile.length())}});
  for (const Table& table : report.tables)
    content["tables"].push_back({{"title", table.title},
                                 {"columns", table.columns},
                                 {"alignments", table.alignments},
                                 {"rows", table.rows}});
  for (const Advice& advice : report.advice)
    content["advice"].push_back(
        {{"title", advice.title}, {"evidence", advice.evidence}, {"remedy", advice.remedy}});
  return content;
}

} // namespace

std::string pageOf(const Profile& profile, const Report& report) {
  const size_t place = kTemplate.find(kPlaceholder);
  std::string page(kTemplate.substr(0, place));
  // Without a `<`, no name can end the script element.
  for (char character : contentOf(profile, report).dump())
    page += character == '<' ? std::string_view("\\u003c") : std::string_view(&character, 1);
  return page += kTemplate.substr(place + kPlaceholder.size());
}

} // namespace reamp::profile
