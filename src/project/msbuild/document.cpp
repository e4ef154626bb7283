#include "project/msbuild/document.h"

#include "text/decoding.h"

#include <cstring>
#include <fstream>
#include <regex>

namespace reamp::project {
namespace {

constexpr uintmax_t kLargestFile = 64 << 20;

/// From `<?xml version="1.0" encoding="shift_jis"?>`. Files that say UTF-8 often are not.
std::string declaredEncoding(const std::string& bytes) {
  constexpr size_t longestDeclaration = 100;
  const std::string start = bytes.substr(0, longestDeclaration);
  std::smatch match;
  bool isDeclared = std::regex_search(
      start, match, std::regex(R"(^<\?xml[^>]*encoding=["'](?!utf)([\w-]+))", std::regex::icase));
  return isDeclared && text::isKnownEncoding(match[1]) ? match.str(1) : "";
}

} // namespace

std::string readText(const std::filesystem::path& file, const Place& namedAt, const std::string& codePage) {
  const std::string subject = namedAt.file == file ? "it" : "'" + Place{file}.text() + "'";
  std::error_code error;
  uintmax_t size = std::filesystem::file_size(file, error);
  if (error)
    throw ProjectError(namedAt, "cannot read " + subject + ": " + error.message());
  if (size > kLargestFile)
    throw ProjectError(namedAt, subject + " is larger than the 64 MiB that a project file may have");
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
    throw ProjectError(namedAt, "cannot read " + subject + ": " + std::strerror(errno));

  std::string declared = declaredEncoding(bytes);
  std::optional<text::Decoded> decoded = text::decode(bytes, declared.empty() ? codePage : declared);
  if (decoded && decoded->isBroken)
    throw ProjectError({file, static_cast<size_t>(std::ranges::count(decoded->text, '\n')) + 1},
                       "this line is not valid " + decoded->encoding);
  return decoded ? decoded->text : bytes;
}

Document::Document(const std::filesystem::path& file, const Place& namedAt, const std::string& codePage)
    : file_(file) {
  std::string text = readText(file, namedAt, codePage);
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
    lineEnds_.push_back(static_cast<ptrdiff_t>(at));
  pugi::xml_parse_result result =
      xml_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result)
    throw ProjectError(placeAt(result.offset),
                       std::string("this is not well-formed XML: ") + result.description());
  if (std::string_view name = root().name(); name != "Project")
    throw ProjectError(placeOf(root()),
                       name == "VisualStudioProject"
                           ? "this is a project of Visual Studio 2008 or older; let a newer one convert it"
                           : "an MSBuild file begins with <Project>, not <" + std::string(name) + ">");
}

Place Document::placeAt(ptrdiff_t offset) const {
  return {file_, static_cast<size_t>(std::ranges::lower_bound(lineEnds_, offset) - lineEnds_.begin()) + 1};
}

} // namespace reamp::project
