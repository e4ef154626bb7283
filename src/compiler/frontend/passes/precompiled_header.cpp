#include "compiler/frontend/passes/precompiled_header.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/EndianStream.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace reamp::compiler {
namespace {

using llvm::StringRef;

/// Clang's driver takes a file for a precompiled header only if it begins with the first four.
constexpr StringRef kSignature = "CPCH for reamp++";
/// Clang reads its tables in place.
constexpr llvm::Align kPartAlignment = llvm::Align::Constant<8>();

void appendEntry(std::string& list, StringRef entry) {
  list.append(entry).push_back('\0');
}

llvm::SmallVector<StringRef> entriesOf(StringRef list) {
  llvm::SmallVector<StringRef> entries;
  list.split(entries, '\0');
  entries.pop_back();
  return entries;
}

std::string macroEntry(const std::pair<std::string, bool>& macro) {
  return (macro.second ? "-U" : "-D") + macro.first;
}

/// Changes when the file does.
std::string stampOf(StringRef path) {
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(path, status))
    return {};
  return std::to_string(status.getSize()) + " " +
         std::to_string(status.getLastModificationTime().time_since_epoch().count());
}

std::string compilerStamp() {
  static char addressInProgram = 0;
  return stampOf(llvm::sys::fs::getMainExecutable(nullptr, &addressInProgram));
}

} // namespace

std::string PrecompiledHeader::describeSettings(const clang::CompilerInvocation& invocation,
                                                const LanguageOptions& language, StringRef builtinMacros) {
  clang::CompilerInvocation relevant;
  clang::DiagnosticOptions diagnosticOptions;
  clang::DiagnosticsEngine engine(clang::DiagnosticIDs::create(), diagnosticOptions,
                                  new clang::IgnoringDiagConsumer);
  clang::CompilerInvocation::CreateFromArgs(relevant, {"-x", "c++"}, engine);
  relevant.getTargetOpts() = invocation.getTargetOpts();
  relevant.getLangOpts() = invocation.getLangOpts();
  relevant.getLangOpts().IsHeaderFile = false;
  relevant.getLangOpts().PCHInstantiateTemplates = false;
  relevant.getHeaderSearchOpts() = invocation.getHeaderSearchOpts();
  relevant.getHeaderSearchOpts().Verbose = false;
  relevant.getPreprocessorOpts().MacroIncludes = invocation.getPreprocessorOpts().MacroIncludes;
  return compilerStamp() + (language.visualCxx ? " msvc" : "") + (language.allIntegers ? " integers " : " ") +
         language.codePage + llvm::join(relevant.getCC1CommandLine(), " ") + " " +
         llvm::utohexstr(llvm::xxh3_64bits(builtinMacros));
}

void PrecompiledHeader::describeInput(clang::Preprocessor& preprocessor, Contents& contents) {
  for (const auto& macro : preprocessor.getPreprocessorOpts().Macros)
    appendEntry(contents[Macros], macroEntry(macro));
  for (const std::string& include : preprocessor.getPreprocessorOpts().Includes)
    appendEntry(contents[Includes], include);

  const clang::SourceManager& sources = preprocessor.getSourceManager();
  for (const auto& [file, content] : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end())) {
    llvm::SmallString<256> path = file.getName();
    preprocessor.getFileManager().makeAbsolutePath(path);
    StringRef realPath = file.getFileEntry().tryGetRealPathName();
    if (!llvm::sys::fs::exists(path) && !realPath.empty())
      path = realPath;
    appendEntry(contents[Files], path);
    appendEntry(contents[Files], stampOf(path));
  }

  appendEntry(contents[Words], "");
  for (const auto& word : preprocessor.getIdentifierTable())
    appendEntry(contents[Words], word.getKey());
}

void PrecompiledHeader::write(const Contents& contents, llvm::raw_ostream& stream) {
  stream << kSignature;
  for (const std::string& part : contents) {
    llvm::support::endian::write<uint64_t>(stream, part.size(), llvm::endianness::little);
    stream << part;
    stream.write_zeros(llvm::offsetToAlignment(part.size(), kPartAlignment));
  }
}

std::unique_ptr<PrecompiledHeader> PrecompiledHeader::open(const std::string& path) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file)
    return nullptr;
  auto header = std::make_unique<PrecompiledHeader>();
  header->file_ = std::move(*file);
  return header->findParts(header->file_->getBuffer()) ? std::move(header) : nullptr;
}

std::unique_ptr<PrecompiledHeader> PrecompiledHeader::fromBytes(std::string bytes) {
  auto header = std::make_unique<PrecompiledHeader>();
  header->bytes_ = std::move(bytes);
  return header->findParts(header->bytes_) ? std::move(header) : nullptr;
}

bool PrecompiledHeader::findParts(StringRef bytes) {
  StringRef rest = bytes;
  if (!rest.consume_front(kSignature))
    return false;
  for (StringRef& part : parts_) {
    if (rest.size() < sizeof(uint64_t))
      break;
    uint64_t size = llvm::support::endian::read64le(rest.data());
    rest = rest.drop_front(sizeof(uint64_t));
    if (size > rest.size())
      break;
    part = rest.take_front(size);
    rest = rest.substr(llvm::alignTo(size, kPartAlignment));
  }
  return true;
}

bool PrecompiledHeader::mentions(StringRef identifier) const {
  return parts_[Words].contains('\0' + identifier.str() + '\0');
}

llvm::StringSet<> PrecompiledHeader::namesInPaths() const {
  llvm::StringSet<> names;
  const llvm::SmallVector<StringRef> files = entriesOf(parts_[Files]);
  for (size_t i = 0; i < files.size(); i += 2)
    names.insert(llvm::sys::path::begin(files[i]), llvm::sys::path::end(files[i]));
  return names;
}

std::string PrecompiledHeader::findMismatch(const clang::CompilerInvocation& invocation,
                                            StringRef settings) const {
  if (parts_[DeviceAst].empty())
    return "it is incomplete";
  if (parts_[Settings] != settings)
    return "it was made with other options, or by another reamp++";

  // As for g++, a further macro does no harm if the header never mentions it.
  const clang::PreprocessorOptions& options = invocation.getPreprocessorOpts();
  llvm::SmallVector<StringRef> stored = entriesOf(parts_[Macros]);
  const StringRef* awaited = stored.begin();
  for (const auto& macro : options.Macros) {
    StringRef name = StringRef(macro.first).take_until([](char c) { return c == '=' || c == '('; });
    if (awaited != stored.end() && *awaited == macroEntry(macro))
      ++awaited;
    else if (mentions(name))
      return "it was made without " + macroEntry(macro);
  }
  if (awaited != stored.end())
    return "it was made with " + awaited->str();

  for (StringRef include : entriesOf(parts_[Includes]))
    if (!llvm::is_contained(options.Includes, include))
      return "it was made with -include " + include.str();

  llvm::SmallVector<StringRef> files = entriesOf(parts_[Files]);
  for (size_t i = 0; i + 1 < files.size(); i += 2)
    if (stampOf(files[i]) != files[i + 1])
      return "'" + files[i].str() + "' has changed";
  return {};
}

void PrecompiledHeader::removeAppliedOptions(clang::CompilerInvocation& invocation) const {
  clang::PreprocessorOptions& options = invocation.getPreprocessorOpts();
  std::erase_if(options.Macros, [stored = entriesOf(parts_[Macros])](const auto& macro) {
    return llvm::is_contained(stored, macroEntry(macro));
  });
  std::erase_if(options.Includes, [stored = entriesOf(parts_[Includes])](const std::string& include) {
    return llvm::is_contained(stored, include);
  });
}

} // namespace reamp::compiler
