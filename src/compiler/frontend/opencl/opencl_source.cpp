#include "compiler/frontend/opencl/opencl_source.h"

#include "compiler/frontend/common/diagnostic_log.h"
#include "compiler/frontend/msvc/source_files.h"
#include "compiler/messages/messages.h"

#include <clang/AST/Attr.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>

namespace reamp::compiler {
namespace {

using namespace clang;

constexpr const char* kOpenClArguments[] = {
    "-triple",
    "nvptx64-nvidia-cuda",
    "-x",
    "cl",
    "-cl-std=CL1.2",
    "-finclude-default-header",
    "-fdeclare-opencl-builtins",
    "-internal-isystem",
    (REAMP_CLANG_RESOURCES "/include"),
    "-cl-ext=-all,+cl_khr_fp64,+cl_khr_byte_addressable_store,+cl_khr_3d_image_writes",
    "-cl-ext=+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics",
    "-cl-ext=+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics",
    "-cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+cl_clang_storage_class_specifiers",
    "-D__OPENCL_VERSION__=120",
    "-D__IMAGE_SUPPORT__=1",
    "-D__REAMP__=1",
    "-U__NVPTX__",
    "-U__PTX__",
    "-U__CUDA_ARCH__",
    "-O2",
    "-disable-llvm-passes",
    "-fwrapv",
    "-relaxed-aliasing",
    "-fno-finite-loops",
    "-ffp-contract=off",
    "-fdebug-compilation-dir=.",
    "-ferror-limit",
    "19",
    "-Wno-psabi"};

/// The words of later versions, of which Clang would only say that it does not know them.
constexpr std::pair<StringRef, StringRef> kLaterWords[] = {
    {"'pipe'", "pipes"},
    {"_pipe'", "pipes"},
    {"'enqueue_kernel'", "a launch from a kernel"},
    {"'queue_t'", "a launch from a kernel"},
    {"'sub_group_", "sub-groups"},
    {"'get_sub_group_", "sub-groups"},
    {"'work_group_", "the work-group functions of OpenCL 2"},
    {"'atomic_int'", "the atomics of OpenCL 2"},
    {"'atomic_uint'", "the atomics of OpenCL 2"},
    {"'half'", "arithmetic on half"}};

class OpenClPrinter : public TextDiagnosticPrinter {
public:
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic& diagnostic) override {
    TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
    if (level < DiagnosticsEngine::Error || !diagnostic.hasSourceManager() ||
        diagnostic.getLocation().isInvalid())
      return;
    llvm::SmallString<128> text;
    diagnostic.FormatDiagnostic(text);
    // Not every message has the word that it is about.
    const StringRef source = diagnostic.getSourceManager().getCharacterData(diagnostic.getLocation());
    text.append({"'", source.take_while([](char each) { return isAsciiIdentifierContinue(each); }), "'"});
    const auto* later =
        llvm::find_if(kLaterWords, [&](const auto& row) { return text.str().contains(row.first); });
    if (later == std::end(kLaterWords))
      return;
    const SourcePosition place =
        positionOf(FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager()));
    llvm::errs() << place.file << ':' << place.line << ':' << place.column
                 << ": note: " << messageText(Message::Uncovered, {later->second.str()}) << '\n';
  }
};

/// 0 for a kind of image that is not covered.
unsigned dimensionsOf(QualType image) {
  const std::string name = image.getCanonicalType().getAsString();
  for (auto [word, dimensions] :
       {std::pair{"image1d_t", 1}, {"image1d_buffer_t", 1}, {"image2d_t", 2}, {"image3d_t", 3}})
    if (StringRef(name).contains(word))
      return dimensions;
  return 0;
}

void refuse(const Decl& place, const std::string& what) {
  reportText(place.getASTContext().getDiagnostics(), DiagnosticsEngine::Error, place.getLocation(),
             messageText(Message::Uncovered, {what}));
}

image::Parameter& addOpenClParameter(KernelSource& kernel, const ParmVarDecl& parameter) {
  using Kind = image::Parameter::Kind;
  const ASTContext& context = parameter.getASTContext();
  const QualType type = parameter.getType();
  const std::string name = parameter.getNameAsString();
  auto sizeOf = [&](QualType each) {
    return static_cast<uint32_t>(context.getTypeSizeInChars(each).getQuantity());
  };
  if (type->isImageType()) {
    if (dimensionsOf(type) == 0)
      refuse(parameter, "arrays of images, or depth images");
    return kernel.addImage(name, dimensionsOf(type));
  }
  if (type->isSamplerT())
    return kernel.addWord(name, Kind::Sampler);
  if (!type->isPointerType())
    return kernel.addParameter({Kind::Value, name, "", 0, sizeOf(type)},
                               context.getTypeAlignInChars(type).getQuantity());
  const QualType element = type->getPointeeType();
  if (element.getAddressSpace() == LangAS::opencl_local)
    return kernel.addWord(name, Kind::TileMemory);
  return kernel.addBuffer(name,
                          element->isIncompleteType() ? 1 : sizeOf(context.getBaseElementType(element)));
}

template <class Attribute>
std::array<unsigned, 3> groupSizeBy(const FunctionDecl& function) {
  const auto* attribute = function.getAttr<Attribute>();
  auto number = [&](const Expr* size) {
    return static_cast<unsigned>(size->EvaluateKnownConstInt(function.getASTContext()).getZExtValue());
  };
  return attribute ? std::array{number(attribute->getXDim()), number(attribute->getYDim()),
                                number(attribute->getZDim())}
                   : std::array<unsigned, 3>{};
}

KernelSource describeOpenClKernel(const FunctionDecl& function) {
  KernelSource kernel =
      KernelSource::ofGrid(image::Language::OpenCl, function.getNameAsString(),
                           positionOf(function.getASTContext().getFullLoc(function.getLocation())));
  kernel.entry = kernel.name;
  kernel.tile = groupSizeBy<ReqdWorkGroupSizeAttr>(function);
  kernel.suggestedTile = groupSizeBy<WorkGroupSizeHintAttr>(function);
  if (1.0 * kernel.tile[0] * kernel.tile[1] * kernel.tile[2] > image::kMostTileThreads)
    refuse(function, "a work-group of more than " + std::to_string(image::kMostTileThreads) + " items");
  for (const ParmVarDecl* parameter : function.parameters())
    addOpenClParameter(kernel, *parameter).registerName = std::to_string(parameter->getFunctionScopeIndex());
  return kernel;
}

class OpenClAction : public EmitLLVMOnlyAction {
public:
  OpenClAction(llvm::LLVMContext& context, DeviceUnit& unit) : EmitLLVMOnlyAction(&context), unit_(unit) {}

private:
  void ExecuteAction() override {
    EmitLLVMOnlyAction::ExecuteAction();
    if (getCompilerInstance().getDiagnostics().hasErrorOccurred())
      return;
    for (const Decl* declaration : getCompilerInstance().getASTContext().getTranslationUnitDecl()->decls())
      if (const auto* function = dyn_cast<FunctionDecl>(declaration);
          function && function->hasAttr<DeviceKernelAttr>() && function->doesThisDeclarationHaveABody())
        unit_.kernels.push_back(describeOpenClKernel(*function));
  }

  DeviceUnit& unit_;
};

} // namespace

DeviceUnit readOpenCl(const KernelFile& file, llvm::LLVMContext& context) {
  std::vector<std::string> words(std::begin(kOpenClArguments), std::end(kOpenClArguments));
  words.emplace_back(file.keepsDebugInfo ? "-debug-info-kind=limited" : "-debug-info-kind=line-tables-only");
  for (const std::string& definition : file.definitions)
    words.push_back("-D" + definition);
  for (const std::string& folder : file.includeFolders)
    words.push_back("-I" + folder);
  llvm::append_range(words, file.openClOptions);
  words.push_back(file.path);
  const llvm::SmallVector<const char*> arguments(llvm::map_range(words, std::mem_fn(&std::string::c_str)));

  DiagnosticOptions options;
  OpenClPrinter printer(llvm::errs(), options);
  DiagnosticsEngine engine(DiagnosticIDs::create(), options, &printer, /*ShouldOwnClient=*/false);
  auto invocation = std::make_shared<CompilerInvocation>();
  DeviceUnit unit;
  if (!CompilerInvocation::CreateFromArgs(*invocation, arguments, engine))
    return unit;
  CompilerInstance compiler(std::move(invocation));
  compiler.createVirtualFileSystem(decoding(llvm::vfs::getRealFileSystem(), "", compiler));
  compiler.createDiagnostics(new OpenClPrinter(llvm::errs(), compiler.getDiagnosticOpts()));
  if (OpenClAction action(context, unit); compiler.ExecuteAction(action))
    unit.module = action.takeModule();
  return unit;
}

} // namespace reamp::compiler
