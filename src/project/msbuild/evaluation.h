// Evaluates an MSBuild file for one configuration: its properties and items. No target of it ever runs.
#pragma once

#include "project/report.h"
#include "project/words.h"

namespace reamp::project {

struct Setting {
  std::string value; ///< Escaped.
  Place place;
};

struct Settings : ByName<Setting> {
  /// Unescaped and trimmed, or empty.
  std::string textOf(const std::string& name) const;
  std::vector<std::string> listOf(const std::string& name) const;
  bool isOn(const std::string& name) const { return same(textOf(name), "true"); }
};

struct Item {
  std::string type;
  std::string written; ///< As in the Include attribute.
  std::filesystem::path file;
  Settings metadata;
  Place place;
};

struct Project {
  std::filesystem::path file;
  Settings properties;
  ByName<Settings> definitions; ///< The metadata that each type of item starts with.
  std::vector<Item> items;
  std::vector<std::pair<std::string, Place>> targets;
};

struct ReadOptions {
  ByName<std::string> properties; ///< The file cannot change these. They are not escaped.
  std::string codePage;
  bool skipsMissingImports = false;
};

/// `namedAt` is where to report that the file cannot be read.
Project evaluateProject(const std::filesystem::path& file, const Place& namedAt, const ReadOptions& options,
                        Notes& notes);

} // namespace reamp::project
