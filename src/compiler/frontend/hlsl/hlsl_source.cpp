#include "compiler/frontend/hlsl/hlsl_source.h"

#include "compiler/frontend/hlsl/limits.h"
#include "compiler/frontend/hlsl/source_text.h"
#include "compiler/frontend/hlsl/translator.h"
#include "text/decoding.h"

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/thread.h>

#include <deque>

namespace reamp::compiler {
namespace {

using llvm::StringRef;

constexpr int kHlslVersion = 100;
const auto kHlslRules = static_cast<EShMessages>(EShMsgReadHlsl | EShMsgSpvRules | EShMsgVulkanRules |
                                                 EShMsgDebugInfo | EShMsgSuppressWarnings);

/// Reads files as Windows' tools save them.
class HlslFiles : public glslang::TShader::Includer {
public:
  explicit HlslFiles(const KernelFile& file) : file_(file) {}

  llvm::ErrorOr<std::string> read(const std::string& path) {
    if (bool isStream = false; !llvm::sys::fs::is_other(path, isStream) && isStream)
      return std::make_error_code(std::errc::not_supported);
    auto bytes = llvm::MemoryBuffer::getFile(path);
    if (!bytes)
      return bytes.getError();
    StringRef text = (*bytes)->getBuffer();
    if (text.size() > 2 * hlsl::kLargestText) // It may be UTF-16.
      return std::make_error_code(std::errc::file_too_large);
    const std::optional<text::Decoded> decoded = text::decode(text, "");
    if (decoded && decoded->isBroken)
      return std::make_error_code(std::errc::illegal_byte_sequence);
    if (decoded)
      text = decoded->text;
    text.consume_front("\xEF\xBB\xBF");
    return hlsl::respell(text) + "\n";
  }

  IncludeResult* includeLocal(const char* name, const char* includer, size_t depth) override {
    return open(llvm::sys::path::parent_path(includer), name, depth);
  }

  IncludeResult* includeSystem(const char* name, const char*, size_t depth) override {
    for (const std::string& folder : file_.includeFolders)
      if (IncludeResult* found = open(folder, name, depth))
        return found;
    return nullptr;
  }

  void releaseInclude(IncludeResult* result) override { delete result; }

private:
  IncludeResult* open(StringRef folder, const char* name, size_t depth) {
    constexpr size_t deepest = 200;
    llvm::SmallString<128> path(llvm::sys::path::is_absolute(name) ? "" : folder);
    llvm::sys::path::append(path, llvm::sys::path::convert_to_slash(name, llvm::sys::path::Style::windows));
    llvm::ErrorOr<std::string> text = read(path.str().str());
    if (!text || depth > deepest)
      return nullptr;
    const std::string& kept = texts_.emplace_back(std::move(*text));
    return new IncludeResult(path.str().str(), kept.data(), kept.size(), nullptr);
  }

  const KernelFile& file_;
  std::deque<std::string> texts_;
};

class HlslReader {
public:
  HlslReader(const KernelFile& file, std::string text, HlslFiles& files)
      : file_(file), text_(std::move(text)), files_(files) {
    preamble_ = ("#define __REAMP__ 1\nvoid " + hlsl::kSplitDouble +
                 "(double real, out uint low, out uint high) {}\n")
                    .str();
    for (StringRef definition : file.definitions)
      preamble_ += ("#define " + definition.split('=').first + " " +
                    (definition.contains('=') ? definition.split('=').second : "1") + "\n")
                       .str();
    limits_.maxComputeWorkGroupSizeX = limits_.maxComputeWorkGroupSizeY = limits_.maxComputeWorkGroupSizeZ =
        INT_MAX;
  }

  const std::string& preprocess() {
    glslang::TShader shader(EShLangCompute);
    prepare(shader);
    auto step = [&] {
      return shader.preprocess(&limits_, kHlslVersion, ENoProfile, false, false, kHlslRules, &preprocessed_,
                               files_);
    };
    if (!hlsl::endsSoon(step))
      throw hlsl::Refusal{{file_.path}, "its macros or includes nest too deeply, or grow without end"};
    if (!survive(step))
      complain(shader.getInfoLog());
    if (std::optional<Remark> excess = hlsl::findExcess(preprocessed_, file_.path))
      throw hlsl::Refusal(*excess);
    return preprocessed_;
  }

  /// As with fxc, the variable of a `for` lasts to the end of the enclosing block, if the code asks for that.
  std::vector<uint32_t> compile(const std::string& entry) {
    for (;;) {
      try {
        return translate(entry);
      } catch (const hlsl::Refusal& refusal) {
        const auto [name, rest] = StringRef(refusal.message).drop_front().split('\'');
        std::string widened =
            rest.contains("unknown variable") ? hlsl::widenLoopScopes(preprocessed_, name) : preprocessed_;
        if (widened == preprocessed_)
          throw;
        text_ = preprocessed_ = std::move(widened);
        textStart_ = text_.c_str();
        preamble_.clear();
      }
    }
  }

private:
  /// glslang crashes on some of what it does not cover.
  bool survive(llvm::function_ref<bool()> step) const {
    bool result = false;
    llvm::CrashRecoveryContext::Enable();
    const bool hasSurvived = llvm::CrashRecoveryContext().RunSafely([&] { result = step(); });
    llvm::CrashRecoveryContext::Disable();
    if (!hasSurvived)
      throw hlsl::Refusal{{file_.path},
                          "glslang, which parses HLSL for Reamp, fails on this file without saying where; it "
                          "does so for operators on integer matrices"};
    return result;
  }

  std::vector<uint32_t> translate(const std::string& entry) {
    glslang::TShader shader(EShLangCompute);
    prepare(shader);
    shader.setEntryPoint(entry.c_str());
    if (!survive([&] { return shader.parse(&limits_, kHlslVersion, false, kHlslRules, files_); }))
      complain(shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    if (!survive([&] { return program.link(kHlslRules); }))
      complain(program.getInfoLog());
    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    options.disableOptimizer = true;
    program.getIntermediate(EShLangCompute)->setUseStorageBuffer();
    std::vector<uint32_t> words;
    survive([&] {
      glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), words, &options);
      return true;
    });
    return words;
  }

  void prepare(glslang::TShader& shader) {
    shader.setStringsWithLengthsAndNames(&textStart_, nullptr, &pathStart_, 1);
    shader.setPreamble(preamble_.c_str());
    shader.setEnvInput(glslang::EShSourceHlsl, EShLangCompute, glslang::EShClientVulkan, kHlslVersion);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  }

  /// glslang stops at its first error, and what it says after that adds nothing.
  [[noreturn]] void complain(StringRef log) const {
    llvm::SmallVector<StringRef> groups;
    unsigned line = 0;
    if (llvm::Regex("^ERROR: (.*):([0-9]+): (.*)$", llvm::Regex::Newline).match(log, &groups) &&
        !groups[2].getAsInteger(10, line))
      throw hlsl::Refusal{{groups[1].str(), line}, groups[3].trim().str()};
    throw hlsl::Refusal{{file_.path}, log.trim().str()};
  }

  const KernelFile& file_;
  std::string text_;
  HlslFiles& files_;
  std::string preamble_;
  std::string preprocessed_;
  const char* textStart_ = text_.c_str();
  const char* pathStart_ = file_.path.c_str();
  TBuiltInResource limits_ = *GetDefaultResources();
};

DeviceUnit readOnLargeStack(const KernelFile& file, llvm::LLVMContext& context) {
  DeviceUnit unit;
  try {
    HlslFiles files(file);
    llvm::ErrorOr<std::string> text = files.read(file.path);
    if (!text || !glslang::InitializeProcess())
      throw hlsl::Refusal{{file.path},
                          "cannot read it: " + (text ? "glslang does not start" : text.getError().message())};
    HlslReader reader(file, std::move(*text), files);
    const std::string preprocessed = reader.preprocess();
    const hlsl::Annotations annotations = hlsl::findAnnotations(preprocessed);
    hlsl::Output output(context, file.path);
    for (const std::string& entry : hlsl::findEntries(preprocessed))
      if (file.entries.empty() || llvm::is_contained(file.entries, entry))
        unit.kernels.push_back(
            hlsl::Translator(hlsl::SpirvModule(reader.compile(entry), context), annotations, output)
                .translate(entry));
    unit.module = output.finish();
  } catch (const hlsl::Refusal& refusal) {
    unit.diagnostics.push_back({KernelDiagnostic::Severity::Error, refusal, {}});
  } catch (const std::logic_error& error) {
    const Remark remark{
        {file.path}, std::string("Reamp cannot read the SPIR-V that glslang makes of it: ") + error.what()};
    unit.diagnostics.push_back({KernelDiagnostic::Severity::Error, remark, {}});
  }
  return unit;
}

} // namespace

DeviceUnit readHlsl(const KernelFile& file, llvm::LLVMContext& context) {
  DeviceUnit unit;
  llvm::thread(std::optional(hlsl::kParserStackBytes), [&] {
    unit = readOnLargeStack(file, context);
  }).join();
  return unit;
}

} // namespace reamp::compiler
