#include "compiler/frontend/passes/device_pass.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclGroup.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/Stack.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/FrontendAction.h>

namespace reamp::compiler {
namespace {

void useDeviceTarget(clang::CompilerInvocation& invocation) {
  clang::TargetOptions host = invocation.getTargetOpts();
  clang::FrontendOptions& frontend = invocation.getFrontendOpts();
  frontend.AuxTriple = host.Triple;
  frontend.AuxTargetCPU = host.CPU;
  frontend.AuxTargetFeatures = host.FeaturesAsWritten;

  clang::TargetOptions device;
  device.Triple = "nvptx64-nvidia-cuda";
  device.CPU = "sm_52";
  device.CodeModel = "default";
  device.HostTriple = host.Triple;
  invocation.getTargetOpts() = device;

  clang::LangOptions& language = invocation.getLangOpts();
  language.CUDAIsDevice = true;
  language.ConvergentFunctions = true;
  if (language.LongDoubleSize == 0)
    language.LongDoubleSize = 128;
}

/// A kernel means the same whatever the host's options are. The back end decides what to fuse.
void useKernelArithmetic(clang::LangOptions& language) {
  language.NoBuiltin = true;
  language.MathErrno = false;
  language.FastMath = false;
  language.UnsafeFPMath = false;
  language.AllowFPReassoc = false;
  language.NoHonorNaNs = false;
  language.NoHonorInfs = false;
  language.NoSignedZero = false;
  language.AllowRecip = false;
  language.ApproxFunc = false;
  language.RoundingMath = false;
  language.setFPExceptionMode(clang::LangOptions::FPE_Default);
  language.setDefaultFPContractMode(clang::LangOptions::FPM_Off);
  language.setSignedOverflowBehavior(clang::LangOptions::SOB_Defined);
  language.PointerOverflowDefined = true;
}

/// On an NVIDIA GPU, CUDA's indices are as fast as nvcc's only if they are known not to wrap.
void useCudaRules(clang::LangOptions& language) {
  language.setSignedOverflowBehavior(clang::LangOptions::SOB_Undefined);
  language.PointerOverflowDefined = false;
  language.OpenMP = 0;
}

/// Starts afresh, so that none of the host's instrumentation carries over.
clang::CodeGenOptions deviceCodeOptions(const clang::CodeGenOptions& host) {
  clang::CodeGenOptions device;
  device.OptimizationLevel = 2;
  device.setInlining(clang::CodeGenOptions::NormalInlining);
  device.DisableLLVMPasses = true;
  device.RelaxedAliasing = true;
  device.NullPointerIsValid = true;
  device.StrictReturn = false;
  device.setFiniteLoops(clang::CodeGenOptions::FiniteLoopsKind::Never);
  device.MainFileName = host.MainFileName;
  device.DebugColumnInfo = true;
  device.DwarfVersion = host.DwarfVersion != 0 ? host.DwarfVersion : 5;
  device.setDebugInfo(host.hasReducedDebugInfo() ? llvm::codegenoptions::LimitedDebugInfo
                                                 : llvm::codegenoptions::DebugLineTablesOnly);
  device.DebugCompilationDir = host.hasReducedDebugInfo() ? host.DebugCompilationDir : ".";
  device.DebugPrefixMap = host.DebugPrefixMap;
  return device;
}

/// These options show in the source text, through __has_feature or a header's pragmas, so they must stay
/// until it is parsed.
void dropHostOnlyFeatures(clang::LangOptions& language) {
  language.Sanitize.clear();
  language.OpenMP = 0;
  language.OpenMPSimd = false;
  language.setStackProtector(clang::LangOptions::SSPOff);
  language.setTrivialAutoVarInit(clang::LangOptions::TrivialAutoVarInitKind::Uninitialized);
}

class DeclarationWatcher : public clang::ASTConsumer {
public:
  explicit DeclarationWatcher(Dialect& dialect) : dialect_(dialect) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef) override {
    dialect_.finishDeviceDeclaration();
    return true;
  }

  void HandleTagDeclDefinition(clang::TagDecl* tag) override { dialect_.finishDeviceClass(*tag); }

private:
  Dialect& dialect_;
};

/// Generates code only after the whole unit is checked, and only for what the dialect picks.
class DeviceAction : public clang::ASTFrontendAction {
public:
  DeviceAction(Pass& pass, DeviceCode& code) : pass_(pass), code_(code) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
    return makeDeviceConsumer(pass_.dialect());
  }

  void ExecuteAction() override {
    ParsedUnit unit = pass_.parse();
    if (!pass_.failed() && !(unit.kernels.empty() && unit.deviceDefinitions.empty()) &&
        pass_.compiler().getFrontendOpts().ProgramAction != clang::frontend::ParseSyntaxOnly)
      generateCode(unit);
    for (ParsedKernel& kernel : unit.kernels)
      code_.kernels.push_back({std::move(kernel.identity), std::move(kernel.source)});
  }

  void generateCode(ParsedUnit& unit) {
    clang::CompilerInstance& compiler = pass_.compiler();
    dropHostOnlyFeatures(compiler.getLangOpts());
    code_.context = std::make_unique<llvm::LLVMContext>();
    std::unique_ptr<clang::CodeGenerator> generator =
        clang::CreateLLVMCodeGen(compiler, getCurrentFileOrBufferName(), *code_.context);
    generator->Initialize(compiler.getASTContext());
    for (clang::Decl* definition : unit.deviceDefinitions)
      generator->HandleTopLevelDecl(clang::DeclGroupRef(definition));
    for (ParsedKernel& kernel : unit.kernels)
      kernel.source.entry = generator->GetMangledName({kernel.entry, clang::KernelReferenceKind::Kernel});
    generator->HandleTranslationUnit(compiler.getASTContext());
    code_.module = generator->ReleaseModule();
  }

  Pass& pass_;
  DeviceCode& code_;
};

} // namespace

std::shared_ptr<clang::CompilerInvocation> deviceInvocation(const clang::CompilerInvocation& host) {
  auto device = std::make_shared<clang::CompilerInvocation>(host);
  useDeviceTarget(*device);
  useKernelArithmetic(device->getLangOpts());
  device->getCodeGenOpts() = deviceCodeOptions(host.getCodeGenOpts());
  device->getDependencyOutputOpts() = clang::DependencyOutputOptions();
  device->getHeaderSearchOpts().Verbose = false;
  device->getDiagnosticOpts().DiagnosticSerializationFile.clear();
  return device;
}

std::unique_ptr<clang::ASTConsumer> makeDeviceConsumer(Dialect& dialect) {
  return std::make_unique<DeclarationWatcher>(dialect);
}

DeviceCode runDevicePass(const KernelJob& job) {
  clang::noteBottomOfStack();
  DeviceCode code;
  if (!job.needsDevicePass)
    return code;
  std::shared_ptr<clang::CompilerInvocation> invocation = deviceInvocation(*job.invocation);
  if (job.language.isCuda)
    useCudaRules(invocation->getLangOpts());
  Pass pass(job, std::move(invocation));
  DeviceAction action(pass, code);
  pass.compiler().ExecuteAction(action);
  code.diagnostics = pass.log().take();
  return code;
}

} // namespace reamp::compiler
