#pragma once

#include "project/report.h"

#include <pugixml.hpp>

namespace reamp::project {

/// A file's text in UTF-8. `namedAt` is where to report that it cannot be read.
std::string readText(const std::filesystem::path& file, const Place& namedAt, const std::string& codePage);

/// A well-formed XML file that knows the lines of its elements.
class Document {
public:
  Document(const std::filesystem::path& file, const Place& namedAt, const std::string& codePage);

  const std::filesystem::path& file() const { return file_; }
  pugi::xml_node root() const { return xml_.document_element(); }
  Place placeOf(pugi::xml_node node) const { return placeAt(node.offset_debug()); }

private:
  Place placeAt(ptrdiff_t offset) const;

  std::filesystem::path file_;
  std::vector<ptrdiff_t> lineEnds_;
  pugi::xml_document xml_;
};

} // namespace reamp::project
