#include "compiler/frontend/cuda/cuda_dialect.h"

#include "compiler/frontend/cuda/global_functions.h"
#include "compiler/messages/messages.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <llvm/ADT/StringExtras.h>

namespace reamp::compiler {
namespace {

using namespace clang;

/// Each list has the beginnings of names.
constexpr std::pair<StringRef, StringRef> kUncoveredCudaHeaders[] = {
    {"NVIDIA's libraries",
     "cub/ cublas cuda/ cudnn cufft cufile curand cusolver cusparse cutensor nccl. npp nvToolsExt "
     "nvjpeg nvml. nvrtc. nvtx3/ thrust/"},
    {"CUDA's reduced precision", "cuda_bf16. cuda_fp16. cuda_fp8. mma."},
    {"CUDA's graphics interop", "cuda_d3d cuda_egl cuda_gl_interop."}};

/// They may well be installed, but they would need NVIDIA's runtime.
class CudaHeaderWatcher : public PPCallbacks {
public:
  explicit CudaHeaderWatcher(DiagnosticsEngine& engine) : engine_(engine) {}

  bool FileNotFound(StringRef name) override { return !ownerOf(name).empty(); }

  void InclusionDirective(SourceLocation, const Token&, StringRef name, bool isAngled, CharSourceRange range,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module*, bool,
                          SrcMgr::CharacteristicKind kind) override {
    if (StringRef owner = ownerOf(name); !owner.empty() && (isAngled || !file || kind != SrcMgr::C_User))
      reportText(engine_, DiagnosticsEngine::Fatal, range.getBegin(),
                 messageText(Message::UncoveredHeader, {name.str(), owner.str()}));
    if (name == "amp.h")
      reportText(engine_, DiagnosticsEngine::Fatal, range.getBegin(),
                 messageText(Message::Uncovered, {"C++ AMP in a .cu file"}));
  }

private:
  static StringRef ownerOf(StringRef name) {
    for (auto [owner, beginnings] : kUncoveredCudaHeaders)
      if (llvm::any_of(llvm::split(beginnings, ' '),
                       [&](StringRef beginning) { return name.starts_with(beginning); }))
        return owner;
    return "";
  }

  DiagnosticsEngine& engine_;
};

/// Code generation leaves out those that nothing uses.
void collectDeviceCode(Decl& declaration, ParsedUnit& unit) {
  auto collectAll = [&](auto declarations) {
    for (Decl* each : declarations)
      collectDeviceCode(*each, unit);
  };
  if (auto* pattern = dyn_cast<RedeclarableTemplateDecl>(&declaration); pattern && !pattern->isFirstDecl())
    return;
  if (auto* functions = dyn_cast<FunctionTemplateDecl>(&declaration))
    return collectAll(functions->specializations());
  if (auto* classes = dyn_cast<ClassTemplateDecl>(&declaration))
    return collectAll(classes->specializations());
  if (auto* variables = dyn_cast<VarTemplateDecl>(&declaration))
    return collectAll(variables->specializations());
  if (auto* companion = dyn_cast<FriendDecl>(&declaration); companion && companion->getFriendDecl())
    return collectDeviceCode(*companion->getFriendDecl(), unit);
  if (declaration.isTemplated())
    return;
  if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl, RecordDecl>(declaration))
    return collectAll(cast<DeclContext>(declaration).decls());

  auto* function = dyn_cast<FunctionDecl>(&declaration);
  const bool isForDevice = declaration.hasAttr<CUDADeviceAttr>() || declaration.hasAttr<CUDAGlobalAttr>() ||
                           declaration.hasAttr<CUDAConstantAttr>();
  if (isForDevice && (function ? function->doesThisDeclarationHaveABody() : isa<VarDecl>(declaration)))
    unit.deviceDefinitions.push_back(&declaration);
}

class CudaDialect : public Dialect {
public:
  ParsedUnit parse(CompilerInstance& compiler, const Repairs&) override {
    Preprocessor& preprocessor = compiler.getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<CudaHeaderWatcher>(compiler.getDiagnostics()));
    if (compiler.getLangOpts().CUDAIsDevice)
      preprocessor.setPredefines("#define __CUDA_ARCH__ 600\n" + preprocessor.getPredefines());
    compiler.createSema(preprocessor.TUKind, nullptr);
    parseAll(compiler.getSema());

    ParsedUnit unit;
    if (compiler.getDiagnostics().hasErrorOccurred())
      return unit;
    collectDeviceCode(*compiler.getASTContext().getTranslationUnitDecl(), unit);
    // An explicit specialisation is found both by its template and where it stands.
    llvm::SmallPtrSet<const Decl*, 32> seen;
    std::erase_if(unit.deviceDefinitions, [&](const Decl* each) { return !seen.insert(each).second; });
    for (const Decl* definition : unit.deviceDefinitions)
      if (definition->hasAttr<CUDAGlobalAttr>())
        unit.kernels.push_back(describeGlobalFunction(*cast<FunctionDecl>(definition)));
    return unit;
  }

  void reword(const Diagnostic& diagnostic, MessageGroup& group) override {
    if (group.finding.level < DiagnosticsEngine::Error || !group.notes.empty())
      return;
    if (diagnostic.getID() == diag::err_cuda_device_kernel_launch_require_rdc ||
        (diagnostic.getID() == diag::err_ref_bad_target &&
         group.finding.text.starts_with("reference to __global__")))
      group.finding.text = messageText(Message::Uncovered, {"a launch from a kernel"});
    const StringRef text = group.finding.text;
    const StringRef name = text.split('\'').second.split('\'').first;
    const bool isUnknown = text.starts_with("use of undeclared identifier") ||
                           text.starts_with("unknown type name") || text.starts_with("no template named");
    if (isUnknown && llvm::any_of(llvm::split("cuda __ tex surf CU", ' '),
                                  [&](StringRef stem) { return name.starts_with(stem); }))
      group.hint = messageText(Message::PerhapsUncovered, {name.str()});
  }

private:
  static void parseAll(Sema& sema) {
    Parser parser(sema.getPreprocessor(), sema, /*SkipFunctionBodies=*/false);
    sema.getPreprocessor().EnterMainSourceFile();
    parser.Initialize();
    const EnterExpressionEvaluationContext evaluation(
        sema, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    Sema::ModuleImportState imports{};
    Parser::DeclGroupPtrTy group;
    for (bool atEnd = parser.ParseFirstTopLevelDecl(group, imports); !atEnd;
         atEnd = parser.ParseTopLevelDecl(group, imports))
      if (group)
        sema.getASTConsumer().HandleTopLevelDecl(group.get());
    for (Decl* weak : sema.WeakTopLevelDecls())
      sema.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(weak));
  }
};

} // namespace

std::unique_ptr<Dialect> makeCudaDialect(const LanguageOptions&) {
  return std::make_unique<CudaDialect>();
}

} // namespace reamp::compiler
