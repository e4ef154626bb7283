#include "compiler/frontend/compile_job.h"

#include "compiler/frontend/amp/amp_dialect.h"
#include "compiler/frontend/amp/library_prefix.h"
#include "compiler/frontend/cuda/cuda_dialect.h"
#include "compiler/frontend/passes/header_cache.h"
#include "compiler/frontend/passes/host_pass.h"
#include "compiler/frontend/passes/precompile.h"

#include <clang/Frontend/ChainedDiagnosticConsumer.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/FrontendTool/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/ASTReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace reamp::compiler {
namespace {

using Invocation = std::shared_ptr<clang::CompilerInvocation>;

bool parsesCxxSource(const clang::FrontendOptions& options) {
  using namespace clang::frontend;
  return options.Inputs.size() == 1 && options.Inputs[0].getKind().getLanguage() == clang::Language::CXX &&
         options.Inputs[0].getKind().getFormat() == clang::InputKind::Source &&
         llvm::is_contained({EmitObj, EmitAssembly, EmitBC, EmitLLVM, ParseSyntaxOnly, GeneratePCH},
                            options.ProgramAction);
}

bool isCudaSource(const clang::FrontendOptions& frontend, const CompileOptions& options) {
  return frontend.Inputs.size() == 1 && frontend.Inputs[0].getKind().getLanguage() == clang::Language::CXX &&
         (frontend.Inputs[0].getFile().ends_with(".cu") || frontend.Inputs[0].getFile().ends_with(".cu.ii") ||
          llvm::is_contained(options.cudaFiles, frontend.Inputs[0].getFile()));
}

/// Standard input and pipes can be read only once. The result must outlive the passes.
std::unique_ptr<llvm::MemoryBuffer> keepStreamedInput(clang::FrontendInputFile& input) {
  bool isPipe = false;
  if (input.getFile() != "-" && (llvm::sys::fs::is_other(input.getFile(), isPipe) || !isPipe))
    return nullptr;
  auto text = llvm::MemoryBuffer::getFileOrSTDIN(input.getFile());
  if (!text)
    return nullptr;
  input = clang::FrontendInputFile((*text)->getMemBufferRef(), input.getKind());
  return std::move(*text);
}

/// Preprocesses no further than the first sign of C++ AMP, or not at all without a folder to look for.
class Probe : public clang::PreprocessorFrontendAction {
public:
  explicit Probe(std::string includeFolder) : includeFolder_(std::move(includeFolder)) {}

  void run(Invocation invocation, const LanguageOptions& language) {
    clang::IgnoringDiagConsumer silence;
    clang::CompilerInstance compiler(std::move(invocation));
    compiler.getDependencyOutputOpts() = clang::DependencyOutputOptions();
    compiler.getHeaderSearchOpts().Verbose = false;
    compiler.getDiagnosticOpts().DiagnosticSerializationFile.clear();
    createFiles(compiler, language);
    compiler.createDiagnostics(&silence, /*ShouldOwnClient=*/false);
    compiler.ExecuteAction(*this);
  }

  std::string predefines;
  bool foundAmp = false;
  LibraryPrefix prefix;

private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    predefines = preprocessor.getPredefines();
    preprocessor.IgnorePragmas();
    watchLibraryPrefix(preprocessor, includeFolder_, prefix);
    foundAmp = !includeFolder_.empty() && usesAmp(preprocessor, includeFolder_);
  }

  std::string includeFolder_;
};

Invocation copyOf(const clang::CompilerInvocation& invocation) {
  return std::make_shared<clang::CompilerInvocation>(invocation);
}

std::string settingsOf(const clang::CompilerInvocation& invocation, const LanguageOptions& language) {
  Invocation bare = copyOf(invocation);
  bare->getPreprocessorOpts().Macros.clear();
  bare->getPreprocessorOpts().Includes.clear();
  bare->getPreprocessorOpts().ImplicitPCHInclude.clear();
  Probe probe("");
  probe.run(bare, language);
  return PrecompiledHeader::describeSettings(invocation, language, probe.predefines);
}

/// Has the job read `header` where it would have read the precompiled form.
void readAsText(clang::CompilerInvocation& invocation, const std::string& header,
                const LanguageOptions& language) {
  clang::PreprocessorOptions& options = invocation.getPreprocessorOpts();
  options.ImplicitPCHInclude.clear();
  if (!header.empty())
    options.Includes.insert(options.Includes.begin() + (language.visualCxx ? 1 : 0), header);
}

/// In a folder that was copied or moved, that is the header beside the precompiled one, and not the original.
std::string headerMeant(llvm::StringRef precompiled, const std::string& original) {
  namespace sys = llvm::sys;
  const llvm::StringRef beside = precompiled.drop_back(sys::path::extension(precompiled).size());
  bool isCopy = sys::path::filename(beside) == sys::path::filename(original) && sys::fs::exists(beside) &&
                !sys::fs::equivalent(beside, original);
  return isCopy ? beside.str() : original;
}

/// Gives the job's precompiled header if that has AMP code and suits the job. As with g++, one that does not
/// suit it is passed over for the text.
std::unique_ptr<PrecompiledHeader> takePrecompiledHeader(clang::CompilerInvocation& invocation,
                                                         const LanguageOptions& language,
                                                         clang::DiagnosticsEngine& engine) {
  std::string path = invocation.getPreprocessorOpts().ImplicitPCHInclude;
  std::unique_ptr<PrecompiledHeader> header = path.empty() ? nullptr : PrecompiledHeader::open(path);
  if (header == nullptr)
    return nullptr;
  const std::string original = (*header)[PrecompiledHeader::Source].str();
  const std::string text = headerMeant(path, original);
  const clang::FrontendOptions& frontend = invocation.getFrontendOpts();
  if (parsesCxxSource(frontend) && frontend.ProgramAction != clang::frontend::GeneratePCH) {
    std::string mismatch = text != original
                               ? "it was made from '" + original + "'"
                               : header->findMismatch(invocation, settingsOf(invocation, language));
    if (mismatch.empty())
      return header;
    const clang::DiagnosticOptions& warnings = invocation.getDiagnosticOpts();
    if (!warnings.IgnoreWarnings && llvm::is_contained(warnings.Warnings, "invalid-pch"))
      reportText(engine, clang::DiagnosticsEngine::Warning, {},
                 "the precompiled header '" + path + "' is not used, because " + mismatch +
                     " [-Winvalid-pch]");
  }
  if (original.empty())
    reportText(engine, clang::DiagnosticsEngine::Error, {},
               "the precompiled header '" + path + "' is damaged");
  readAsText(invocation, text, language);
  return nullptr;
}

/// Clang's own precompiled headers hold the host's view alone, so a file with kernels reads the text.
Invocation withoutPlainHeader(const clang::CompilerInvocation& original, const LanguageOptions& language,
                              clang::DiagnosticsEngine& engine) {
  Invocation copy = copyOf(original);
  if (const std::string& path = original.getPreprocessorOpts().ImplicitPCHInclude; !path.empty()) {
    clang::FileManager files(copy->getFileSystemOpts());
    readAsText(*copy,
               headerMeant(path, clang::ASTReader::getOriginalSourceFile(
                                     path, files, clang::RawPCHContainerReader(), engine)),
               language);
  }
  return copy;
}

class FirstErrorWatcher : public clang::DiagnosticConsumer {
public:
  explicit FirstErrorWatcher(SourcePosition& place) : place_(place) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (level >= clang::DiagnosticsEngine::Error && place_.file.empty() && diagnostic.hasSourceManager())
      place_ = positionOf(clang::FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager()));
  }

private:
  SourcePosition& place_;
};

bool runPlainPass(Invocation invocation, const KernelJob& job) {
  clang::CompilerInstance compiler(std::move(invocation));
  createFiles(compiler, job.language);
  compiler.createDiagnostics();
  clang::DiagnosticsEngine& engine = compiler.getDiagnostics();
  engine.setClient(new clang::ChainedDiagnosticConsumer(
      engine.takeClient(), std::make_unique<FirstErrorWatcher>(*job.firstError)));
  return clang::ExecuteCompilerInvocation(&compiler);
}

void applyLlvmOptions(const std::vector<std::string>& options) {
  if (options.empty())
    return;
  std::vector<const char*> arguments{"reamp++"};
  for (const std::string& option : options)
    arguments.push_back(option.c_str());
  llvm::cl::ParseCommandLineOptions(static_cast<int>(arguments.size()), arguments.data());
}

BackendOptions backendOptionsFor(const clang::CompilerInvocation& invocation, BackendOptions options) {
  options.hostTriple = invocation.getTargetOpts().Triple;
  options.fuseMultiplyAdd =
      invocation.getLangOpts().getDefaultFPContractMode() != clang::LangOptions::FPM_Off;
  options.keepsDebugInfo = invocation.getCodeGenOpts().getDebugInfo() > llvm::codegenoptions::LocTrackingOnly;
  return options;
}

LibraryPrefix probeText(KernelJob& job, const std::string& includeFolder) {
  Probe probe(includeFolder);
  probe.run(copyOf(*job.invocation), job.language);
  job.predefines = std::move(probe.predefines);
  job.needsDevicePass = probe.foundAmp;
  return probe.prefix;
}

void useCachedLibrary(KernelJob& job, const LibraryPrefix& prefix, const std::string& includeFolder) {
  auto describe = [](KernelJob& own) {
    probeText(own, "");
    return settingsOf(*own.invocation, own.language);
  };
  if (prefix.isPlain && job.invocation->getFrontendOpts().ProgramAction != clang::frontend::GeneratePCH)
    job.header =
        findCachedHeader(job, {includeFolder + "/reamp/detail/precompiled.h", prefix.macros, describe});
}

/// Each round but the last finds a new repair, and there are only so many tokens.
bool compileAndRepair(KernelJob job, const CompileOptions& options) {
  for (;;) {
    Repairs repairs = job.repairs;
    if (compileWithKernels(job, backendOptionsFor(*job.invocation, options.backend), repairs))
      return true;
    if (repairs == job.repairs)
      return false;
    job.repairs = std::move(repairs);
    if (job.header != nullptr && llvm::any_of(job.repairs, std::mem_fn(&Repair::isInPrecompiledHeader))) {
      Invocation text = copyOf(*job.invocation);
      readAsText(*text, (*job.header)[PrecompiledHeader::Source].str(), job.language);
      job.invocation = text;
      job.header = nullptr;
      job.repairs.clear();
      probeText(job, options.includeFolder);
    }
  }
}

} // namespace

bool runCompileJob(std::span<const char* const> arguments, const CompileOptions& options,
                   SourcePosition& firstError) {
  llvm::cl::ResetAllOptionOccurrences();
  clang::DiagnosticOptions diagnosticOptions;
  clang::TextDiagnosticPrinter printer(llvm::errs(), diagnosticOptions);
  printer.setPrefix("reamp++");
  clang::DiagnosticsEngine engine(clang::DiagnosticIDs::create(), diagnosticOptions, &printer,
                                  /*ShouldOwnClient=*/false);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  if (!clang::CompilerInvocation::CreateFromArgs(*invocation, {arguments.data(), arguments.size()}, engine))
    return false;
  clang::FrontendOptions& frontend = invocation->getFrontendOpts();
  frontend.DisableFree = options.isLastJob;
  invocation->getCodeGenOpts().DisableFree = options.isLastJob;

  // Not an option of the driver, which looks for a precompiled form of the first -include alone.
  LanguageOptions language = options.language;
  language.visualCxx = language.visualCxx && !invocation->getLangOpts().AsmPreprocessor;
  std::vector<std::string>& includes = invocation->getPreprocessorOpts().Includes;
  const bool isPreprocessed = !frontend.Inputs.empty() && frontend.Inputs[0].isPreprocessed();
  if (language.visualCxx && !isPreprocessed)
    includes.insert(includes.begin(), options.compatFolder + "/reamp_msvc/prelude.h");

  language.isCuda = isCudaSource(frontend, options);
  if (language.isCuda && !isPreprocessed) {
    invocation->getPreprocessorOpts().addMacroDef("__CUDACC__");
    includes.insert(includes.begin(), options.cudaFolder + "/cuda_runtime.h");
  }

  std::unique_ptr<llvm::MemoryBuffer> streamedInput =
      parsesCxxSource(frontend) ? keepStreamedInput(frontend.Inputs[0]) : nullptr;
  KernelJob job{.invocation = invocation,
                .language = language,
                .predefines = {},
                .header = language.isCuda ? nullptr : takePrecompiledHeader(*invocation, language, engine),
                .makeDialect = language.isCuda ? makeCudaDialect : makeAmpDialect,
                .firstError = &firstError};
  if (!parsesCxxSource(frontend))
    return !engine.hasErrorOccurred() && runPlainPass(invocation, job);
  if (job.header == nullptr) {
    job.invocation = withoutPlainHeader(*invocation, language, engine);
    if (engine.hasErrorOccurred())
      return false;
    const LibraryPrefix prefix = probeText(job, language.isCuda ? "" : options.includeFolder);
    job.needsDevicePass |= language.isCuda;
    if (!job.needsDevicePass && !language.visualCxx)
      return runPlainPass(invocation, job);
    if (!language.isCuda)
      useCachedLibrary(job, prefix, options.includeFolder);
  }
  if (frontend.ProgramAction == clang::frontend::GeneratePCH)
    return precompileWithKernels(job, settingsOf(*invocation, language));
  applyLlvmOptions(frontend.LLVMArgs);
  return compileAndRepair(job, options);
}

} // namespace reamp::compiler
