#include "compiler/frontend/passes/precompile.h"

#include "compiler/frontend/passes/device_pass.h"

#include <clang/Basic/Stack.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/Support/FileSystem.h>

#include <future>

namespace reamp::compiler {
namespace {

using Contents = PrecompiledHeader::Contents;

/// Fills in one pass's parts.
class PrefixAction : public clang::ASTFrontendAction {
public:
  PrefixAction(Pass& pass, Contents& contents) : pass_(pass), contents_(contents) {}

private:
  clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    compiler.getLangOpts().CompilingPCH = true;
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<clang::PCHGenerator>(
        compiler.getPreprocessor(), compiler.getModuleCache(), compiler.getFrontendOpts().OutputFile, "",
        ast_, compiler.getCodeGenOpts(), compiler.getFrontendOpts().ModuleFileExtensions));
    if (compiler.getLangOpts().CUDAIsDevice)
      consumers.push_back(makeDeviceConsumer(pass_.dialect()));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    pass_.parse();
    if (pass_.failed())
      return;
    bool isDevice = compiler.getLangOpts().CUDAIsDevice;
    if (!isDevice)
      PrecompiledHeader::describeInput(compiler.getPreprocessor(), contents_);
    compiler.getASTConsumer().HandleTranslationUnit(compiler.getASTContext());
    contents_[isDevice ? PrecompiledHeader::DeviceState : PrecompiledHeader::HostState] =
        pass_.dialect().saveState();
    contents_[isDevice ? PrecompiledHeader::DeviceAst : PrecompiledHeader::HostAst].assign(ast_->Data.begin(),
                                                                                           ast_->Data.end());
  }

  Pass& pass_;
  Contents& contents_;
  std::shared_ptr<clang::PCHBuffer> ast_ = std::make_shared<clang::PCHBuffer>();
};

std::vector<RenderedGroup> runPrefixPass(const KernelJob& job,
                                         std::shared_ptr<clang::CompilerInvocation> invocation,
                                         Contents& contents) {
  clang::noteBottomOfStack();
  Pass pass(job, std::move(invocation));
  PrefixAction action(pass, contents);
  pass.compiler().ExecuteAction(action);
  return pass.log().take();
}

std::vector<RenderedGroup> runBothPasses(const KernelJob& job, bool instantiates, Contents& contents) {
  auto host = std::make_shared<clang::CompilerInvocation>(*job.invocation);
  host->getLangOpts().PCHInstantiateTemplates = instantiates;
  auto device = std::async(std::launch::async, runPrefixPass, std::cref(job), deviceInvocation(*host),
                           std::ref(contents));
  std::vector<RenderedGroup> ofHost = runPrefixPass(job, host, contents);
  return mergeFindings(std::move(ofHost), device.get());
}

std::vector<RenderedGroup> precompile(KernelJob job, const std::string& settings, Contents& contents) {
  // Instantiating what the header uses spares each file that work. It fails if a template needs something
  // that the files will only declare later.
  std::vector<RenderedGroup> findings;
  for (bool instantiates : {true, false}) {
    do
      findings = runBothPasses(job, instantiates, contents = {});
    while (gatherRepairs(findings, job.repairs));
    if (llvm::none_of(findings, std::mem_fn(&RenderedGroup::isError)))
      break;
  }
  const clang::FrontendOptions& frontend = job.invocation->getFrontendOpts();
  llvm::SmallString<256> source(frontend.Inputs[0].isFile() ? frontend.Inputs[0].getFile() : "");
  clang::FileManager(job.invocation->getFileSystemOpts()).makeAbsolutePath(source);
  contents[PrecompiledHeader::Source] = source.str();
  contents[PrecompiledHeader::Settings] = settings;
  return findings;
}

} // namespace

std::string precompileQuietly(const KernelJob& job, const std::string& settings) {
  Contents contents;
  std::string bytes;
  if (llvm::raw_string_ostream stream(bytes); precompile(job, settings, contents).empty())
    PrecompiledHeader::write(contents, stream);
  return bytes;
}

bool precompileWithKernels(const KernelJob& job, const std::string& settings) {
  Contents contents;
  DiagnosticPrinter printer;
  printer.print(precompile(job, settings, contents));
  if (job.invocation->getDiagnosticOpts().ShowCarets)
    printer.printTotals();
  if (printer.sawError())
    return false;

  const std::string& path = job.invocation->getFrontendOpts().OutputFile;
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& stream) {
    PrecompiledHeader::write(contents, stream);
    return llvm::Error::success();
  });
  if (!error)
    return true;
  llvm::errs() << "reamp++: error: cannot write " << llvm::toString(std::move(error)) << "\n";
  return false;
}

} // namespace reamp::compiler
