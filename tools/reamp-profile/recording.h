#pragma once

#include <filesystem>
#include <vector>

namespace reamp::profile {

/// One run of a program, with a trace from each of its processes that uses Reamp.
class Recording {
public:
  Recording();
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  /// `command` ends with a null pointer. Gives the status as a shell would. Ctrl-C ends only the program.
  int run(char* const* command) const;
  std::vector<std::filesystem::path> traces() const;

private:
  std::filesystem::path folder_;
};

} // namespace reamp::profile
