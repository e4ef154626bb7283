#include "compiler/frontend/passes/header_cache.h"

#include "cache/disk_cache.h"
#include "compiler/frontend/passes/precompile.h"

#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace reamp::compiler {
namespace {

constexpr uint64_t kRoomForHeader = uint64_t{64} << 20;

bool isUsersFolder(const clang::HeaderSearchOptions::Entry& folder) {
  return folder.Group == clang::frontend::Quoted || folder.Group == clang::frontend::Angled;
}

bool asksToSeeHeaders(const clang::CompilerInvocation& invocation) {
  const clang::DependencyOutputOptions& dependencies = invocation.getDependencyOutputOpts();
  return dependencies.ShowHeaderIncludes || !dependencies.HeaderIncludeOutputFile.empty() ||
         llvm::is_contained(invocation.getDiagnosticOpts().Warnings, "system-headers");
}

/// Leaves out what differs between a project's files, and has no bearing on the library.
KernelJob jobForHeader(KernelJob job, const std::string& source) {
  auto invocation = std::make_shared<clang::CompilerInvocation>(*job.invocation);
  clang::FrontendOptions& frontend = invocation->getFrontendOpts();
  frontend.Inputs = {clang::FrontendInputFile(source, frontend.Inputs[0].getKind().getHeader())};
  frontend.ProgramAction = clang::frontend::GeneratePCH;
  invocation->getDependencyOutputOpts() = clang::DependencyOutputOptions();
  invocation->getDiagnosticOpts() = clang::DiagnosticOptions();
  invocation->getHeaderSearchOpts().Verbose = false;
  std::erase_if(invocation->getHeaderSearchOpts().UserEntries, isUsersFolder);
  std::erase_if(invocation->getPreprocessorOpts().Macros,
                [](const auto& macro) { return !macro.first.starts_with('_') && macro.first != "NDEBUG"; });
  job.invocation = invocation;
  return job;
}

bool mayBeShadowed(const PrecompiledHeader& header, const clang::HeaderSearchOptions& search) {
  const llvm::StringSet<> names = header.namesInPaths();
  return llvm::any_of(search.UserEntries, [&](const clang::HeaderSearchOptions::Entry& folder) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::directory_iterator file(folder.Path, error), end; isUsersFolder(folder) && !error && file != end;
         file.increment(error))
      if (names.contains(file->path().filename().native()))
        return true;
    return false;
  });
}

} // namespace

std::unique_ptr<PrecompiledHeader> findCachedHeader(const KernelJob& job, const CachedHeader& wanted) {
  const clang::PreprocessorOptions& options = job.invocation->getPreprocessorOpts();
  const DiskCache cache = DiskCache::ofUser();
  if (!cache.isOn() || !options.Includes.empty() || !options.MacroIncludes.empty() ||
      asksToSeeHeaders(*job.invocation))
    return nullptr;

  KernelJob own = jobForHeader(job, wanted.source);
  const std::string settings = wanted.describe(own);
  std::string key = wanted.source + '\n' + settings;
  for (const auto& [macro, isRemoved] : own.invocation->getPreprocessorOpts().Macros)
    key += (isRemoved ? "\n-U" : "\n-D") + macro;

  std::unique_ptr<PrecompiledHeader> header = PrecompiledHeader::fromBytes(cache.find(key).value_or(""));
  if (!header || !header->findMismatch(*own.invocation, settings).empty()) {
    std::string bytes = cache.accepts(kRoomForHeader) ? precompileQuietly(own, settings) : "";
    if (bytes.empty())
      return nullptr;
    cache.store(key, bytes);
    header = PrecompiledHeader::fromBytes(std::move(bytes));
  }
  if (!header->findMismatch(*job.invocation, settings).empty() ||
      llvm::any_of(wanted.earlierMacros, [&](const std::string& name) { return header->mentions(name); }) ||
      mayBeShadowed(*header, job.invocation->getHeaderSearchOpts()))
    return nullptr;
  return header;
}

} // namespace reamp::compiler
