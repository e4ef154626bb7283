#include "report.h"

#include "units.h"

namespace reamp::profile {
namespace {

constexpr size_t kMostPrintedRows = 20;

template <class Map, class Time>
auto longestFirst(const Map& map, Time timeOf) {
  std::multimap<double, const typename Map::mapped_type*, std::greater<>> sorted;
  for (const auto& [key, value] : map)
    sorted.emplace(timeOf(value), &value);
  return sorted;
}

Table kernelTable(const Profile& profile) {
  Table table{"Kernels",
              {"kernel", "in", "device", "launches", "threads", "mean", "longest", "total", "of run"},
              "lllrrrrrr",
              {}};
  for (const auto& [time, kernel] :
       longestFirst(profile.kernels, [](const Kernel& each) { return each.launches.time; }))
    table.rows.push_back({kernel->name, kernel->function, kernel->device, countText(kernel->launches.count),
                          countText(static_cast<uint64_t>(kernel->launches.meanAmount())),
                          timeText(kernel->launches.meanTime()), timeText(kernel->longest), timeText(time),
                          shareText(time, profile.length())});
  return table;
}

Table copyTable(const Profile& profile) {
  Table table{"Copies", {"copy", "times", "bytes", "total", "of run", "why"}, "lrrrrl", {}};
  for (const auto& [time, copies] :
       longestFirst(profile.copies, [](const Copies& each) { return each.tally.time; }))
    table.rows.push_back({copies->name, countText(copies->tally.count), bytesText(copies->tally.amount),
                          timeText(time), shareText(time, profile.length()), copies->why});
  return table;
}

std::vector<DeviceUse> deviceUses(const Profile& profile) {
  std::vector<DeviceUse> uses;
  for (const auto& [key, track] : profile.tracks)
    if (!track.device.empty() && std::ranges::count(uses, track.device, &DeviceUse::device) == 0)
      uses.push_back({track.device, profile.busyTime(track.device, "launch"),
                      profile.busyTime(track.device, "copy"), profile.busyTime(track.device, "")});
  return uses;
}

/// Names come from the program, and must not steer the terminal.
std::string printable(std::string text) {
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool isHighControl = byte == 0xc2 && static_cast<unsigned char>(text[i + 1]) < 0xa0;
    if (byte < ' ' || byte == 0x7f || isHighControl)
      text.replace(i, isHighControl ? 2 : 1, "?");
  }
  return text;
}

size_t widthOf(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

void printTable(const Table& table, std::ostream& out) {
  std::vector<std::vector<std::string>> rows{table.columns};
  std::copy_n(table.rows.begin(), std::min(table.rows.size(), kMostPrintedRows), std::back_inserter(rows));
  std::vector<size_t> widths(table.columns.size());
  for (const std::vector<std::string>& row : rows)
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], widthOf(row[column]));
  out << '\n';
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - widthOf(row[column]), ' ');
      line += (table.alignments[column] == 'r' ? padding + row[column] : row[column] + padding) + "  ";
    }
    out << printable(line.substr(0, line.find_last_not_of(' ') + 1)) << '\n';
  }
  if (table.rows.size() > kMostPrintedRows)
    out << "and " << table.rows.size() - kMostPrintedRows << " more, on the page\n";
}

} // namespace

Report::Report(const Profile& profile) : devices(deviceUses(profile)), advice(advise(profile)) {
  std::set<std::string> names;
  for (const auto& [process, name] : profile.programs)
    if (names.insert(name).second)
      program += (program.empty() ? "" : ", ") + name;

  Tally launches;
  Tally copies;
  for (const auto& [key, kernel] : profile.kernels)
    launches += kernel.launches;
  for (const auto& [key, each] : profile.copies)
    copies += each.tally;
  figures = {{"run", timeText(profile.length())},
             {"kernels", timeText(launches.time)},
             {"copies", timeText(copies.time)},
             {"moved", bytesText(copies.amount)},
             {"transfer share", shareText(copies.time, copies.time + launches.time)},
             {"loading kernels", timeText(profile.loads.time)}};

  tables = {kernelTable(profile), copyTable(profile)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  if (launches.count == 0)
    notes.emplace_back("No kernel ran.");
  for (const DeviceUse& use : devices) {
    if (use.device == "simd" && use.copies == 0)
      notes.emplace_back(
          "simd works in the host's memory. With --separate-memory it makes the copies that a GPU would.");
    if (use.device == "checked")
      notes.emplace_back("The times of checked include its checks, and say little about other devices.");
  }
}

void printReport(const Report& report, std::ostream& out) {
  out << "\nProfile of " << printable(report.program);
  const char* separator = ": ";
  for (const auto& [name, value] : report.figures)
    out << std::exchange(separator, ", ") << name << ' ' << value;
  out << '\n';
  for (const Table& table : report.tables)
    printTable(table, out);
  for (const Advice& advice : report.advice)
    out << "\n* " << printable(advice.title) << "\n  " << printable(advice.evidence) << "\n  "
        << advice.remedy << '\n';
  for (const std::string& note : report.notes)
    out << '\n' << note << '\n';
}

} // namespace reamp::profile
