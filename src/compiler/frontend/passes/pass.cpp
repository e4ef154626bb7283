#include "compiler/frontend/passes/pass.h"

#include "compiler/frontend/msvc/preprocessing.h"
#include "compiler/frontend/msvc/source_files.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/ExternalPreprocessorSource.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace reamp::compiler {
namespace {

constexpr const char* kAstPath = "/<precompiled header>";

/// Lets Clang read one pass's part of the header as a file of its own.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> withAstFile(llvm::StringRef ast) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  memory->addFileNoOwn(kAstPath, 0, llvm::MemoryBufferRef(ast, kAstPath));
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  files->pushOverlay(memory);
  return files;
}

/// libstdc++ uses some of Clang's keywords as names, such as __is_signed, and the header records that. Clang
/// reads the record when it lexes the word, which it never does in a template that the header left unparsed.
void updateKeywords(clang::Preprocessor& preprocessor) {
  std::vector<const clang::IdentifierInfo*> keywords;
  for (const auto& word : preprocessor.getIdentifierTable())
    if (word.getValue()->isOutOfDate() && word.getValue()->getTokenID() != clang::tok::identifier)
      keywords.push_back(word.getValue());
  for (const clang::IdentifierInfo* keyword : keywords)
    preprocessor.getExternalSource()->updateOutOfDateIdentifier(*keyword);
}

/// The device pass knows all of the host's built-in functions, even Microsoft's. MinGW's headers define
/// those.
void forgetMicrosoftBuiltins(clang::CompilerInstance& compiler) {
  const clang::LangOptions plain;
  clang::IdentifierTable known(plain);
  clang::Builtin::Context builtins;
  builtins.InitializeTarget(*compiler.getAuxTarget(), nullptr);
  builtins.initializeBuiltins(known, plain);
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  for (const auto& word : preprocessor.getIdentifierTable())
    if (preprocessor.getBuiltinInfo().isAuxBuiltinID(word.getValue()->getBuiltinID()) &&
        known.get(word.getKey()).getBuiltinID() == 0)
      word.getValue()->clearBuiltinID();
}

} // namespace

void createFiles(clang::CompilerInstance& compiler, const LanguageOptions& language,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  if (language.visualCxx) {
    files = ignoringCase(std::move(files));
    hideVisualCxxMacrosFromSystemHeaders(compiler);
    explainUncoveredHeaders(compiler);
  }
  if (language.visualCxx || !language.codePage.empty())
    files = decoding(std::move(files), language.codePage, compiler);
  compiler.createVirtualFileSystem(std::move(files));
}

Pass::Pass(const KernelJob& job, std::shared_ptr<clang::CompilerInvocation> invocation)
    : job_(job), dialect_(job.makeDialect(job.language)), compiler_(std::move(invocation)),
      log_(compiler_.getLangOpts(), compiler_.getDiagnosticOpts(), *dialect_) {
  clang::LangOptions& language = compiler_.getLangOpts();
  language.CUDA = true;
  language.CUDAHostDeviceConstexpr = isCuda();
  language.GPUExcludeWrongSideOverloads = true;
  // With a toolkit's version, Clang's stubs launch through cudaLaunchKernel.
  if (isCuda())
    compiler_.getTargetOpts().SDKVersion = llvm::VersionTuple(12, 0);

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files = llvm::vfs::getRealFileSystem();
  if (const PrecompiledHeader* header = job.header.get()) {
    files = withAstFile(
        (*header)[language.CUDAIsDevice ? PrecompiledHeader::DeviceAst : PrecompiledHeader::HostAst]);
    header->removeAppliedOptions(compiler_.getInvocation());
    compiler_.getPreprocessorOpts().ImplicitPCHInclude = kAstPath;
    compiler_.getPreprocessorOpts().DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
  }
  createFiles(compiler_, job.language, files);
  compiler_.createDiagnostics(&log_, /*ShouldOwnClient=*/false);
  compiler_.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  // The host pass reads every function too, and gives Clang's warnings.
  if (language.CUDAIsDevice)
    compiler_.getDiagnostics().setIgnoreAllWarnings(true);
}

void Pass::rememberFirstError(const std::vector<RenderedGroup>& findings) const {
  auto first = std::ranges::find_if(findings, &RenderedGroup::isError);
  if (first != findings.end() && job_.firstError->file.empty() &&
      first->identity.find(" [C") == std::string::npos)
    *job_.firstError = first->position;
}

ParsedUnit Pass::parse() {
  if (const PrecompiledHeader* header = job_.header.get()) {
    updateKeywords(compiler_.getPreprocessor());
    bool isDevice = compiler_.getLangOpts().CUDAIsDevice;
    dialect_->restoreState(
        compiler_, (*header)[isDevice ? PrecompiledHeader::DeviceState : PrecompiledHeader::HostState]);
  } else {
    compiler_.getPreprocessor().setPredefines(job_.predefines);
  }
  if (compiler_.getAuxTarget() != nullptr && compiler_.getAuxTarget()->getTriple().isOSWindows())
    forgetMicrosoftBuiltins(compiler_);
  return dialect_->parse(compiler_, job_.repairs);
}

} // namespace reamp::compiler
