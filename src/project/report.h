// What the reader of a project has to tell its owner.
#pragma once

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace reamp::project {

struct Place {
  std::filesystem::path file;
  size_t line = 0; ///< 0 for the file as a whole.

  std::string text() const {
    std::error_code ignored;
    std::string near = std::filesystem::proximate(file, ignored);
    return (near.empty() || near.starts_with("../..") ? file.string() : near) +
           (line == 0 ? "" : ":" + std::to_string(line));
  }
};

class ProjectError : public std::runtime_error {
public:
  ProjectError(const Place& place, const std::string& cause)
      : std::runtime_error(place.text() + ": error: " + cause) {}
};

/// What was ignored. Each line stands once.
class Notes {
public:
  void add(const Place& place, const std::string& text) {
    if (std::string line = place.text() + ": note: " + text; known_.insert(line).second)
      lines_.push_back(std::move(line));
  }
  const std::vector<std::string>& lines() const { return lines_; }

private:
  std::vector<std::string> lines_;
  std::set<std::string> known_;
};

} // namespace reamp::project
