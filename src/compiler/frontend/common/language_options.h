// The options of reamp++ that change which programs it accepts.
#pragma once

namespace reamp::compiler {

struct LanguageOptions {
  bool visualCxx = false;   ///< --reamp-msvc
  bool allIntegers = false; ///< --reamp-all-integers
};

} // namespace reamp::compiler
