// How the Visual C++ mode changes the preprocessor's view of files and macros.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

namespace clang {
class CompilerInstance;
}

namespace reamp::compiler {

/// Where no file has a name exactly, this finds one whose name differs only in the case of ASCII letters.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
ignoringCase(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files);

/// The system's libraries were not built for Visual C++, and their headers must not take this compiler for
/// it. Nor can they bear the min and max of <windows.h>.
void hideVisualCxxMacrosFromSystemHeaders(clang::CompilerInstance& compiler);

} // namespace reamp::compiler
