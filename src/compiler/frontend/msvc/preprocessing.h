// How the Visual C++ mode changes the preprocessor's view of macros and of missing headers.
#pragma once

#include <functional>
#include <memory>

namespace clang {
class CompilerInstance;
class FileID;
class PPCallbacks;
class Preprocessor;
} // namespace clang

namespace reamp::compiler {

using WatcherFactory = std::function<std::unique_ptr<clang::PPCallbacks>(clang::Preprocessor& preprocessor)>;

void watchPreprocessor(clang::CompilerInstance& compiler, WatcherFactory makeWatcher);

/// A missing header of Windows' GUI, of COM or of .NET gets a message that says so.
void explainUncoveredHeaders(clang::CompilerInstance& compiler);

/// The system's libraries were not built for Visual C++, and their headers must not take this compiler for
/// it. Nor can they bear the min and max of <windows.h>.
void hideVisualCxxMacrosFromSystemHeaders(clang::CompilerInstance& compiler);

/// By the folder that it was found in, since CMake includes a project's own headers from a system header.
bool isInSystemFolder(clang::FileID file, clang::Preprocessor& preprocessor);

/// In the device pass too.
bool isForWindows(const clang::Preprocessor& preprocessor);

} // namespace reamp::compiler
