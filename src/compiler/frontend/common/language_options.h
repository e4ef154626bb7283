// The options of reamp++ that change which programs it accepts.
#pragma once

#include <string>

namespace reamp::compiler {

struct LanguageOptions {
  bool visualCxx = false;   ///< --reamp-msvc
  bool allIntegers = false; ///< --reamp-all-integers
  bool isCuda = false;      ///< Of one file.
  std::string codePage;     ///< -finput-charset
};

} // namespace reamp::compiler
