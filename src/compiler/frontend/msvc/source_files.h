// Lets Clang read files as Windows would find them and as its editors saved them.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

namespace clang {
class CompilerInstance;
}

namespace reamp::compiler {

using FileSystem = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// Where no file has a name exactly, this finds one whose name differs only in the case of ASCII letters.
FileSystem ignoringCase(FileSystem files);

/// Gives each file in UTF-8, and has `compiler` report where that is doubtful. See text::decode for
/// `codePage`.
FileSystem decoding(FileSystem files, const std::string& codePage, clang::CompilerInstance& compiler);

} // namespace reamp::compiler
