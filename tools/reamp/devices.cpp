#include "commands.h"

#include <reamp/runtime.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

namespace reamp::tool {
namespace {

using Row = std::array<std::string, 6>;

void check(reamp_status status) {
  if (status != REAMP_OK)
    throw std::runtime_error(reamp_last_error());
}

template <class Item, class List>
std::vector<Item> collect(const List& list) {
  size_t count = 0;
  check(list(nullptr, 0, &count));
  std::vector<Item> items(count);
  check(list(items.data(), items.size(), &count));
  return items;
}

std::string describeMemory(uint64_t kilobytes) {
  if (kilobytes == 0)
    return "host";
  uint64_t tenths = (kilobytes * 10 + (1 << 19)) >> 20;
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " GiB";
}

Row rowFor(const reamp_device_info& info, bool isDefault) {
  const char* kind = info.is_emulated ? "emulated" : "GPU";
  const char* doubles = info.supports_limited_double_precision ? "limited" : "no";
  std::string description = info.description;
  if (std::string_view(info.path) != info.amp_path)
    description += std::string(", also ") + info.amp_path;
  return {isDefault ? "*" : "",
          info.path,
          info.runs_kernels ? kind : "data only",
          describeMemory(info.dedicated_memory_kb),
          info.supports_double_precision ? "yes" : doubles,
          description};
}

void printTable(const std::vector<Row>& rows) {
  std::array<size_t, std::tuple_size_v<Row>> widths{};
  for (const Row& row : rows)
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], row[i].size());
  for (const Row& row : rows) {
    for (size_t i = 0; i + 1 < row.size(); ++i)
      std::cout << row[i] << std::string(widths[i] - row[i].size() + (i == 0 ? 1 : 2), ' ');
    std::cout << row.back() << '\n';
  }
}

void printReport(const std::vector<reamp_device*>& devices) {
  reamp_device* byDefault = nullptr;
  std::string noDefault = reamp_device_find("default", &byDefault) == REAMP_OK ? "" : reamp_last_error();

  std::vector<Row> rows = {{"", "PATH", "KIND", "MEMORY", "DOUBLE", "DESCRIPTION"}};
  for (reamp_device* device : devices)
    rows.push_back(rowFor(*reamp_device_get_info(device), device == byDefault));
  printTable(rows);
  if (byDefault)
    std::cout << "\n* is the default. Set CPPAMP_DEFAULT_ACCELERATOR to a path to choose another.\n";

  std::vector problems = collect<reamp_driver_problem>(reamp_driver_problems);
  if (!problems.empty())
    std::cout << "\nNot usable:\n";
  for (const reamp_driver_problem& problem : problems)
    std::cout << "  " << problem.driver << ": " << problem.reason << '\n';
  if (!byDefault)
    throw std::runtime_error("there is no default device: " + noDefault);
}

} // namespace

void listDevices(Arguments arguments) {
  for (std::string_view argument : arguments)
    if (argument != "--paths")
      throw UsageError("'devices' has no option '" + std::string(argument) + "'");

  std::vector devices = collect<reamp_device*>([](reamp_device** out, size_t capacity, size_t* count) {
    return reamp_device_list(REAMP_LIST_EVERYTHING, out, capacity, count);
  });
  if (arguments.empty())
    return printReport(devices);
  for (reamp_device* device : devices)
    if (const reamp_device_info* info = reamp_device_get_info(device); info->runs_kernels)
      std::cout << info->path << '\n';
}

} // namespace reamp::tool
