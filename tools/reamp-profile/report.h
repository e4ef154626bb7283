// The findings in words, for both the terminal and the page.
#pragma once

#include "advice.h"

namespace reamp::profile {

struct Table {
  std::string title;
  std::vector<std::string> columns;
  std::string alignments; ///< An `l` or an `r` for each column.
  std::vector<std::vector<std::string>> rows;
};

struct DeviceUse {
  std::string device;
  double kernels;
  double copies;
  double busy; ///< Less than their sum where they overlap.
};

struct Report {
  explicit Report(const Profile& profile);

  std::string program;
  std::vector<std::pair<std::string, std::string>> figures;
  std::vector<DeviceUse> devices;
  std::vector<Table> tables;
  std::vector<Advice> advice;
  std::vector<std::string> notes;
};

void printReport(const Report& report, std::ostream& out);

} // namespace reamp::profile
