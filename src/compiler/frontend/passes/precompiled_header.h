// The file that stands for a header with AMP code. It holds the header as each of the two passes parsed it,
// and enough to tell whether that is what a given job would make of the header's text.
#pragma once

#include "compiler/frontend/common/language_options.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/MemoryBuffer.h>

#include <memory>
#include <string>

namespace clang {
class CompilerInvocation;
class Preprocessor;
} // namespace clang

namespace reamp::compiler {

class PrecompiledHeader {
public:
  /// Each is stored as plain bytes. Lists have a zero byte after each entry.
  enum Part {
    Source,   ///< The header's path. Later releases must keep it first, since they fall back on it.
    Settings, ///< From describeSettings().
    Macros,   ///< The list of -D and -U options.
    Includes, ///< The list of -include options.
    Files,    ///< Each file that was read, and then its stamp.
    Words,    ///< Each identifier that occurred.
    HostState,
    DeviceState,
    HostAst,
    DeviceAst,
    PartCount,
  };
  using Contents = std::array<std::string, PartCount>;

  /// All options of a job that bear on parsing, but for its macros and its forced includes. `builtinMacros`
  /// are the predefines without those.
  static std::string describeSettings(const clang::CompilerInvocation& invocation,
                                      const LanguageOptions& language, llvm::StringRef builtinMacros);

  /// Fills in Macros, Includes, Files and Words, once the header has been read.
  static void describeInput(clang::Preprocessor& preprocessor, Contents& contents);

  static void write(const Contents& contents, llvm::raw_ostream& stream);

  /// Null if the file is something else. Parts that are missing or cut short are empty.
  static std::unique_ptr<PrecompiledHeader> open(const std::string& path);
  static std::unique_ptr<PrecompiledHeader> fromBytes(std::string bytes);

  llvm::StringRef operator[](Part part) const { return parts_[part]; }

  /// Why the job must read the header's text instead, or nothing.
  std::string findMismatch(const clang::CompilerInvocation& invocation, llvm::StringRef settings) const;

  bool mentions(llvm::StringRef identifier) const;

  /// Those of the files that were read, and of their folders.
  llvm::StringSet<> namesInPaths() const;

  /// Removes the options whose effect this file holds already.
  void removeAppliedOptions(clang::CompilerInvocation& invocation) const;

private:
  bool findParts(llvm::StringRef bytes);

  std::unique_ptr<llvm::MemoryBuffer> file_;
  std::string bytes_; ///< Instead of the file.
  std::array<llvm::StringRef, PartCount> parts_;
};

} // namespace reamp::compiler
