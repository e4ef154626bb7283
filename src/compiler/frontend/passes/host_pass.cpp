#include "compiler/frontend/passes/host_pass.h"

#include "compiler/frontend/passes/backend_diagnostics.h"
#include "compiler/frontend/passes/cuda_registration.h"
#include "compiler/frontend/passes/device_pass.h"
#include "compiler/frontend/passes/kernel_linking.h"
#include "compiler/linking/late_kernels.h"
#include "compiler/messages/messages.h"

#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/CodeGen/ModuleBuilder.h>

#include <algorithm>
#include <future>
#include <map>

namespace reamp::compiler {
namespace {

struct OutputKind {
  clang::frontend::ActionKind action;
  clang::BackendAction backendAction;
  const char* extension;
  bool isBinary;
};

constexpr OutputKind kOutputKinds[] = {
    {clang::frontend::EmitObj, clang::Backend_EmitObj, "o", true},
    {clang::frontend::EmitAssembly, clang::Backend_EmitAssembly, "s", false},
    {clang::frontend::EmitBC, clang::Backend_EmitBC, "bc", true},
    {clang::frontend::EmitLLVM, clang::Backend_EmitLL, "ll", false},
};

struct KernelCode {
  std::string bitcode; ///< Empty after an error.
  std::vector<KernelDiagnostic> diagnostics;
};

KernelCode runBackend(const DeviceCode& device, const std::vector<KernelSource>& kernels,
                      const BackendOptions& options) {
  BuiltKernels built = buildKernels(*device.module, kernels, options);
  return {built.module ? toBitcode(*built.module) : "", std::move(built.diagnostics)};
}

bool agree(const KernelSource& host, const KernelSource& device) {
  return host.position == device.position && host.rank == device.rank && host.tile == device.tile &&
         host.closure == device.closure;
}

KernelDiagnostic disagreement(const KernelSource& kernel, const std::string& what) {
  if (kernel.language == image::Language::Cuda)
    return {.finding = {kernel.position, "this kernel " + what + " on the host and on the device"},
            .notes = {{kernel.position, "its parameters and its launches must not depend on __CUDA_ARCH__"}}};
  return {.finding = {kernel.position, "this kernel " + what + " for restrict(cpu) and restrict(amp)"},
          .notes = {{kernel.position, "each expression must have one type under both restrictions; look for "
                                      "overloads that differ in restriction and in their result"}}};
}

class HostAction : public clang::EmitLLVMOnlyAction {
public:
  HostAction(Pass& pass, std::future<DeviceCode>& devicePass, const BackendOptions& options,
             DiagnosticPrinter& printer, Repairs& repairs)
      : pass_(pass), compiler_(pass.compiler()), devicePass_(devicePass), options_(options),
        printer_(printer), repairs_(repairs) {}

private:
  void ExecuteAction() override {
    // Exceptions must not pass through Clang's frames.
    try {
      compile();
    } catch (const std::exception& error) {
      reportText(compiler_.getDiagnostics(), clang::DiagnosticsEngine::Error, {},
                 "internal error in reamp++ while compiling " + getCurrentFileOrBufferName().str() + ": " +
                     error.what());
    }
  }

  void compile() {
    ParsedUnit unit = pass_.parse();
    const auto* output =
        std::ranges::find(kOutputKinds, compiler_.getFrontendOpts().ProgramAction, &OutputKind::action);
    bool wantsCode = output != std::end(kOutputKinds);
    if (wantsCode && !pass_.failed())
      generateCode();

    DeviceCode device = devicePass_.get();
    std::vector<RenderedGroup> findings = mergeFindings(pass_.log().take(), device.diagnostics);
    if (gatherRepairs(findings, repairs_))
      return;
    printer_.print(findings);
    pass_.rememberFirstError(findings);
    if (printer_.sawError())
      return;
    std::vector<KernelSource> kernels = matchKernels(unit, device);
    if (!wantsCode || pass_.failed())
      return;

    llvm::Module& module = *getCodeGenerator()->GetModule();
    // `#pragma comment(lib)` names Windows' libraries, which lld would look for.
    if (llvm::NamedMDNode* libraries = module.getNamedMetadata("llvm.dependent-libraries");
        libraries != nullptr && compiler_.getLangOpts().MSVCCompat)
      libraries->eraseFromParent();
    forwardLlvmDiagnostics(module.getContext(), compiler_.getDiagnostics());
    std::vector<KernelSymbol> symbols = pass_.isCuda() ? registerStubs(module, unit, kernels, device)
                                                       : claimStubs(module, unit, kernels, device);
    if (pass_.failed())
      return;
    std::future<KernelCode> backend;
    if (!kernels.empty())
      backend = std::async(std::launch::async, [&] { return runBackend(device, kernels, options_); });
    runLlvm(module, compiler_.getCodeGenOpts(), clang::Backend_EmitNothing, nullptr);
    if (backend.valid() && !addKernels(module, backend.get(), symbols))
      return;
    if (!record_.bitcode.empty())
      embedRecord(module, record_);
    writeOutput(module, *output, !kernels.empty());
  }

  /// Stops short of optimisation, which must not see the stubs.
  void generateCode() {
    clang::CodeGenOptions& options = compiler_.getCodeGenOpts();
    bool wasDisabled = options.DisableLLVMPasses;
    options.DisableLLVMPasses = true;
    compiler_.getASTConsumer().HandleTranslationUnit(compiler_.getASTContext());
    options.DisableLLVMPasses = wasDisabled;
  }

  /// Gives the device's record of each of the host's kernels, in the host's order.
  std::vector<KernelSource> matchKernels(const ParsedUnit& unit, const DeviceCode& device) {
    std::multimap<std::string_view, const KernelSource*> unmatched;
    for (const DeviceKernel& kernel : device.kernels)
      unmatched.emplace(kernel.identity, &kernel.source);

    std::vector<KernelSource> matched;
    for (const ParsedKernel& kernel : unit.kernels) {
      auto twin = unmatched.lower_bound(kernel.identity);
      if (twin == unmatched.end() || twin->first != kernel.identity) {
        report(disagreement(kernel.source, "has different types"));
        continue;
      }
      if (!agree(kernel.source, *twin->second))
        report(disagreement(kernel.source, kernel.source.parameters.empty()
                                               ? "has its captures laid out differently"
                                               : "has its parameters laid out differently"));
      matched.push_back(*twin->second);
      unmatched.erase(twin);
    }
    return matched;
  }

  /// Also drops the kernels that only unused inline functions launch, and leaves to the link those that call
  /// into other files.
  std::vector<KernelSymbol> claimStubs(llvm::Module& module, const ParsedUnit& unit,
                                       std::vector<KernelSource>& kernels, const DeviceCode& device) {
    std::vector<KernelSymbol> symbols;
    if (device.module && exportsFunctions(*device.module))
      startRecord(device);
    for (auto [parsed, kernel] : llvm::zip_equal(unit.kernels, kernels)) {
      auto nameOf = [&, entry = parsed.entry](clang::KernelReferenceKind kind) {
        return getCodeGenerator()->GetMangledName({entry, kind});
      };
      llvm::Function* stub = module.getFunction(nameOf(clang::KernelReferenceKind::Stub));
      if (stub != nullptr && callsAnotherFile(*device.module, kernel)) {
        startRecord(device);
        record_.kernels.push_back(kernel);
        record_.kernels.back().symbol = lateKernelSymbol(record_);
        replaceStub(*stub, record_.kernels.back().symbol);
      } else if (stub != nullptr) {
        kernel.symbol = nameOf(clang::KernelReferenceKind::Kernel);
        symbols.push_back(replaceStub(*stub, kernel.symbol));
      }
    }
    std::erase_if(kernels, [](const KernelSource& kernel) { return kernel.symbol.empty(); });
    removeCudaDeclarations(module);
    return symbols;
  }

  std::vector<KernelSymbol> registerStubs(llvm::Module& module, const ParsedUnit& unit,
                                          std::vector<KernelSource>& kernels, const DeviceCode& device) {
    CudaRegistration registration(module);
    std::vector<KernelSymbol> symbols;
    for (auto [parsed, kernel] : llvm::zip_equal(unit.kernels, kernels))
      if (llvm::Function* stub = module.getFunction(
              getCodeGenerator()->GetMangledName({parsed.entry, clang::KernelReferenceKind::Stub})))
        kernel.symbol = symbols.emplace_back(registration.addKernel(*stub)).name;
    std::erase_if(kernels, [](const KernelSource& kernel) { return kernel.symbol.empty(); });

    const std::vector<std::string> refused =
        device.module ? registration.addVariables(*device.module) : std::vector<std::string>();
    for (const clang::Decl* definition : unit.deviceDefinitions)
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(definition);
          variable && llvm::is_contained(refused, getCodeGenerator()->GetMangledName(variable)))
        reportText(compiler_.getDiagnostics(), clang::DiagnosticsEngine::Error, variable->getLocation(),
                   messageText(Message::Uncovered,
                               {"an address in the initial value of '" + variable->getNameAsString() + "'"}));
    return symbols;
  }

  void startRecord(const DeviceCode& device) {
    if (record_.bitcode.empty())
      record_ = {options_, {}, toBitcode(*device.module)};
  }

  bool addKernels(llvm::Module& module, const KernelCode& code, const std::vector<KernelSymbol>& symbols) {
    for (const KernelDiagnostic& diagnostic : code.diagnostics)
      report(diagnostic);
    if (pass_.failed())
      return false;
    linkKernels(module, code.bitcode, symbols, options_.keepsDebugInfo);
    return true;
  }

  void writeOutput(llvm::Module& module, const OutputKind& kind, bool hasKernels) {
    clang::CodeGenOptions options = compiler_.getCodeGenOpts();
    options.DisableLLVMPasses = true;
    // At -O0 the host's own functions are marked optnone, and keep their plain code.
    if (hasKernels && options.OptimizationLevel < 2)
      options.OptimizationLevel = 2;
    if (auto stream =
            compiler_.createDefaultOutputFile(kind.isBinary, getCurrentFileOrBufferName(), kind.extension))
      runLlvm(module, options, kind.backendAction, std::move(stream));
  }

  void runLlvm(llvm::Module& module, clang::CodeGenOptions& options, clang::BackendAction action,
               std::unique_ptr<llvm::raw_pwrite_stream> stream) {
    clang::emitBackendOutput(compiler_, options, module.getDataLayoutStr(), &module, action,
                             compiler_.getVirtualFileSystemPtr(), std::move(stream));
  }

  void report(const KernelDiagnostic& diagnostic) {
    reportKernelDiagnostic(compiler_.getDiagnostics(), diagnostic);
  }

  Pass& pass_;
  clang::CompilerInstance& compiler_;
  std::future<DeviceCode>& devicePass_;
  const BackendOptions& options_;
  DiagnosticPrinter& printer_;
  Repairs& repairs_;
  DeviceRecord record_;
};

} // namespace

bool compileWithKernels(const KernelJob& job, const BackendOptions& options, Repairs& repairs) {
  std::future<DeviceCode> devicePass = std::async(std::launch::async, runDevicePass, std::cref(job));

  auto invocation = std::make_shared<clang::CompilerInvocation>(*job.invocation);
  invocation->getCodeGenOpts().ClearASTBeforeBackend = false;
  Pass pass(job, std::move(invocation));
  DiagnosticPrinter printer;
  HostAction action(pass, devicePass, options, printer, repairs);
  bool succeeded = pass.compiler().ExecuteAction(action);
  printer.print(pass.log().take());
  if (job.invocation->getDiagnosticOpts().ShowCarets)
    printer.printTotals();
  return succeeded && !printer.sawError() && repairs == job.repairs;
}

} // namespace reamp::compiler
