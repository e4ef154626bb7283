#include "compiler/frontend/compile_job.h"

#include "compiler/frontend/amp/amp_dialect.h"
#include "compiler/frontend/common/host_pass.h"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/FrontendTool/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Serialization/ASTReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>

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

/// A precompiled header holds the host's view alone, so a file with kernels reads the header's text.
Invocation withoutPrecompiledHeader(const clang::CompilerInvocation& original,
                                    clang::DiagnosticsEngine& engine) {
  auto copy = std::make_shared<clang::CompilerInvocation>(original);
  clang::PreprocessorOptions& options = copy->getPreprocessorOpts();
  if (options.ImplicitPCHInclude.empty())
    return copy;
  clang::FileManager files(copy->getFileSystemOpts());
  std::string header = clang::ASTReader::getOriginalSourceFile(options.ImplicitPCHInclude, files,
                                                               clang::RawPCHContainerReader(), engine);
  options.ImplicitPCHInclude.clear();
  if (!header.empty())
    options.Includes.insert(options.Includes.begin(), header);
  return copy;
}

/// Preprocesses no further than the first sign of C++ AMP.
class Probe : public clang::PreprocessorFrontendAction {
public:
  Probe(const std::string& includeFolder, KernelJob& job) : includeFolder_(includeFolder), job_(job) {}

private:
  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    job_.predefines = preprocessor.getPredefines();
    preprocessor.IgnorePragmas();
    if (usesAmp(preprocessor, includeFolder_))
      job_.makeDialect = makeAmpDialect;
  }

  const std::string& includeFolder_;
  KernelJob& job_;
};

/// The job has no dialect if its source is plain C++.
KernelJob probe(const Invocation& invocation, const std::string& includeFolder) {
  KernelJob job{.invocation = invocation, .predefines = {}};
  clang::IgnoringDiagConsumer silence;
  clang::CompilerInstance compiler(std::make_shared<clang::CompilerInvocation>(*invocation));
  compiler.getDependencyOutputOpts() = clang::DependencyOutputOptions();
  compiler.getHeaderSearchOpts().Verbose = false;
  compiler.getDiagnosticOpts().DiagnosticSerializationFile.clear();
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&silence, /*ShouldOwnClient=*/false);
  Probe action(includeFolder, job);
  compiler.ExecuteAction(action);
  return job;
}

/// Stands for a header with AMP code. Its users read the header's text, and only need its name.
class NameOnlyPrecompile : public clang::GeneratePCHAction {
  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    compiler.createSema(getTranslationUnitKind(), nullptr);
    compiler.getPreprocessor().IgnorePragmas();
    compiler.getPreprocessor().EnterMainSourceFile();
    compiler.getPreprocessor().LexTokensUntilEOF();
    compiler.getSema().Initialize();
    compiler.getASTConsumer().HandleTranslationUnit(compiler.getASTContext());
  }
};

bool runPlainPass(Invocation invocation, clang::FrontendAction* action) {
  clang::CompilerInstance compiler(std::move(invocation));
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics();
  return action != nullptr ? compiler.ExecuteAction(*action) : clang::ExecuteCompilerInvocation(&compiler);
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
  return options;
}

} // namespace

bool runCompileJob(std::span<const char* const> arguments, const CompileOptions& options) {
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
  if (!parsesCxxSource(frontend))
    return runPlainPass(invocation, nullptr);

  std::unique_ptr<llvm::MemoryBuffer> streamedInput = keepStreamedInput(frontend.Inputs[0]);
  KernelJob job = probe(withoutPrecompiledHeader(*invocation, engine), options.includeFolder);
  if (engine.hasErrorOccurred())
    return false;
  if (job.makeDialect == nullptr)
    return runPlainPass(invocation, nullptr);
  if (frontend.ProgramAction == clang::frontend::GeneratePCH) {
    NameOnlyPrecompile action;
    return runPlainPass(invocation, &action);
  }
  applyLlvmOptions(frontend.LLVMArgs);
  return compileWithKernels(job, backendOptionsFor(*invocation, options.backend));
}

} // namespace reamp::compiler
