#pragma once

#include <string>
#include <vector>

namespace clang {
class Preprocessor;
}

namespace reamp::compiler {

/// What a file does before it includes <amp.h>.
struct LibraryPrefix {
  /// Whether that is no more than to include standard headers, and to test or define `macros`. The file then
  /// means the same with <amp.h> in front, unless the library mentions one of them.
  bool isPlain = false;
  std::vector<std::string> macros;
};

/// Fills in `prefix` as the preprocessor runs.
void watchLibraryPrefix(clang::Preprocessor& preprocessor, const std::string& includeFolder,
                        LibraryPrefix& prefix);

} // namespace reamp::compiler
