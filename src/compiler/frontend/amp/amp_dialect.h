// C++ AMP as a source language.
#pragma once

#include "compiler/frontend/common/dialect.h"

namespace clang {
class Preprocessor;
}

namespace reamp::compiler {

/// Preprocesses the main file until it includes one of AMP's headers or has something like a clause.
bool usesAmp(clang::Preprocessor& preprocessor, const std::string& includeFolder);

std::unique_ptr<Dialect> makeAmpDialect(const LanguageOptions& language);

} // namespace reamp::compiler
