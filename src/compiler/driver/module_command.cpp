#include "compiler/driver/module_command.h"

#include "compiler/driver/command_line.h"
#include "compiler/driver/linker.h"
#include "compiler/driver/runtime_library.h"
#include "compiler/frontend/hlsl/hlsl_source.h"
#include "compiler/frontend/opencl/opencl_source.h"
#include "compiler/pipeline/descriptor.h"
#include "image/module_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/TargetParser/Host.h>

namespace reamp::compiler {
namespace {

using llvm::StringRef;

constexpr const char* kModuleHelp = R"(usage: reamp compile [OPTION...] FILE

Turns the kernels of an OpenCL C (.cl) or HLSL (.hlsl, .fx, .compute) file into a module for reamp_module_load.

  -o OUTPUT             The default is FILE's name, ending in .reamp or, with --c-array, in .h
  --c-array NAME        Write C that defines the module as the array NAME
  -x cl|hlsl            The language, if FILE's name does not tell it
  -E KERNEL             Only this kernel. It may be repeated
  -D NAME[=VALUE]       Define a macro
  -I FOLDER             Look there for included files
  -g                    Describe the kernels for gdb
  -w, -Werror, -cl-*    As clBuildProgram takes them
  -ffp-contract=off, --target=TRIPLE, --reamp-targets=LIST, --reamp-remarks, --reamp-dump=FOLDER, --reamp-verify
                        As reamp++ takes them
  --help                Print this text
)";

struct ModuleCommand {
  KernelFile file;
  BackendOptions backend;
  std::string language;
  std::string output;
  std::string arrayName;
};

std::string languageOf(StringRef path) {
  const std::string ending = llvm::sys::path::extension(path).lower();
  return ending == ".cl"                                                       ? "cl"
         : llvm::is_contained({".hlsl", ".fx", ".compute"}, StringRef(ending)) ? "hlsl"
                                                                               : "";
}

void checkModuleCommand(const ModuleCommand& command) {
  const StringRef name = command.arrayName;
  if (command.file.path.empty())
    throw UsageError("no file is named");
  if (command.language != "cl" && command.language != "hlsl")
    throw UsageError("cannot tell the language of '" + command.file.path + "'; give -x cl or -x hlsl");
  if (!name.empty() && (llvm::isDigit(name[0]) ||
                        !llvm::all_of(name, [](char each) { return llvm::isAlnum(each) || each == '_'; })))
    throw UsageError("'" + name.str() + "' is not a name in C");
  if (llvm::sys::fs::equivalent(command.file.path, command.output))
    throw UsageError("the output would replace '" + command.file.path + "'");
  for (StringRef option : command.file.openClOptions)
    if (option.starts_with("-cl-std=") && !option.starts_with_insensitive("-cl-std=CL1."))
      throw UsageError("Reamp covers OpenCL C up to 1.2, and not " + option.str());
}

ModuleCommand parseModuleCommand(std::span<const char* const> words) {
  ModuleCommand command;
  std::vector<std::string> target{"--target=" + llvm::sys::getDefaultTargetTriple()};
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    auto takes = [&](StringRef name, std::string& value) {
      if (!word.consume_front(name))
        return false;
      if (word.empty() && i + 1 == words.size())
        throw UsageError(name.str() + " needs a value");
      value = word.empty() ? words[++i] : word.ltrim('=');
      return true;
    };
    std::string value;
    if (takes("-o", command.output) || takes("-x", command.language) ||
        takes("--c-array", command.arrayName) || takeBackendOption(word, command.backend))
      continue;
    if (takes("-E", value))
      command.file.entries.push_back(value);
    else if (takes("-D", value))
      command.file.definitions.push_back(value);
    else if (takes("-I", value))
      command.file.includeFolders.push_back(value);
    else if (word == "-g")
      command.file.keepsDebugInfo = command.backend.keepsDebugInfo = true;
    else if (word == "-ffp-contract=off")
      command.backend.fuseMultiplyAdd = false;
    else if (word.starts_with("--target="))
      target = {word.str()};
    else if (word == "-w" || word == "-Werror" || word.starts_with("-cl-"))
      command.file.openClOptions.push_back(word.str());
    else if (word.starts_with("-") || !std::exchange(command.file.path, word).empty())
      throw UsageError("did not expect '" + word.str() + "'");
  }
  respellTarget(target);
  command.backend.hostTriple = llvm::Triple::normalize(StringRef(target[0]).split('=').second);
  if (command.language.empty())
    command.language = languageOf(command.file.path);
  if (command.output.empty())
    command.output =
        llvm::sys::path::stem(command.file.path).str() + (command.arrayName.empty() ? ".reamp" : ".h");
  checkModuleCommand(command);
  return command;
}

void chooseKernels(std::vector<KernelSource>& kernels, const KernelFile& file) {
  for (const std::string& entry : file.entries)
    if (std::ranges::find(kernels, entry, &KernelSource::name) == kernels.end())
      throw std::runtime_error("'" + file.path + "' has no kernel '" + entry + "'");
  std::erase_if(kernels, [&](const KernelSource& kernel) {
    return !file.entries.empty() && !llvm::is_contained(file.entries, kernel.name);
  });
  if (kernels.empty())
    throw std::runtime_error("'" + file.path + "' has no kernel");
  for (auto [number, kernel] : llvm::enumerate(kernels))
    kernel.symbol = "reamp.kernel." + std::to_string(number);
}

void listKernels(llvm::Module& module, std::span<const KernelSource> kernels) {
  llvm::PointerType* pointer = llvm::PointerType::getUnqual(module.getContext());
  llvm::SmallVector<llvm::Constant*> list;
  for (const KernelSource& kernel : kernels)
    list.push_back(module.getNamedGlobal(kernel.symbol));
  list.push_back(llvm::ConstantPointerNull::get(pointer));
  llvm::Constant* array = llvm::ConstantArray::get(llvm::ArrayType::get(pointer, list.size()), list);
  auto* symbol = new llvm::GlobalVariable(module, array->getType(), true, llvm::GlobalValue::ExternalLinkage,
                                          array, image::kModuleKernelsSymbol);
  if (module.getTargetTriple().isOSWindows())
    symbol->setDLLStorageClass(llvm::GlobalValue::DLLExportStorageClass);
}

void writeFile(const std::string& path, StringRef contents) {
  if (llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& file) {
        file << contents;
        return llvm::Error::success();
      }))
    throw std::runtime_error("cannot write " + llvm::toString(std::move(error)));
}

std::string linkLibrary(const std::string& object, const std::string& triple) {
  llvm::SmallString<128> folder;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("reamp", folder))
    throw std::runtime_error("cannot make a temporary folder: " + error.message());
  const std::shared_ptr<void> remover(
      nullptr, [&](void*) { std::ignore = llvm::sys::fs::remove_directories(folder); });
  const std::string input = (folder + "/kernels.o").str();
  const std::string output = (folder + "/kernels.so").str();
  writeFile(input, object);
  std::vector<std::string> target{"--target=" + triple};
  const bool isForWindows = respellTarget(target).isOSWindows();
  llvm::SmallVector<StringRef> words{REAMP_CLANG_PROGRAM, target[0], "-shared", input, "-o", output};
  if (isForWindows)
    words.append({"-fuse-ld=lld", "-static", "-Wl,--no-insert-timestamp"});
  else
    words.append({"-nostdlib", "-Wl,-z,defs", "-lm", "-lc"});
  const int status = llvm::sys::ExecuteAndWait(REAMP_CLANG_PROGRAM, words);
  auto library = llvm::MemoryBuffer::getFile(output);
  if (status != 0 || !library)
    throw std::runtime_error("cannot link the kernels' machine code for " + triple);
  return (*library)->getBuffer().str();
}

std::string asCArray(const std::string& name, StringRef bytes) {
  constexpr size_t bytesInLine = 24;
  std::string text =
      "/* A module for reamp_module_load, made by 'reamp compile'. */\nstatic const unsigned char " + name +
      "[] = {";
  for (auto [number, byte] : llvm::enumerate(bytes.bytes()))
    text += (number % bytesInLine == 0 ? "\n" : "") + std::to_string(byte) + ",";
  return text + "\n};\n";
}

int buildModule(const ModuleCommand& command) {
  llvm::LLVMContext context;
  DeviceUnit unit = (command.language == "cl" ? readOpenCl : readHlsl)(command.file, context);
  printKernelDiagnostics(unit.diagnostics);
  if (!unit.module)
    return 1;
  chooseKernels(unit.kernels, command.file);
  const BuiltKernels built = buildKernels(*unit.module, unit.kernels, command.backend);
  printKernelDiagnostics(built.diagnostics);
  if (!built.module)
    return 1;
  listKernels(*built.module, unit.kernels);
  const std::string bytes = image::wrapModule(
      linkLibrary(objectCodeOf(*built.module, unit.kernels, command.backend), command.backend.hostTriple));
  writeFile(command.output, command.arrayName.empty() ? bytes : asCArray(command.arrayName, bytes));
  return 0;
}

} // namespace

int compileModule(std::span<const char* const> arguments) {
  if (llvm::is_contained(arguments, StringRef("--help"))) {
    llvm::outs() << kModuleHelp;
    return 0;
  }
  try {
    return buildModule(parseModuleCommand(arguments));
  } catch (const UsageError& error) {
    llvm::errs() << "reamp compile: error: " << error.what() << "; see reamp compile --help\n";
    return 2;
  } catch (const std::exception& error) {
    llvm::errs() << "reamp compile: error: " << error.what() << '\n';
    return 1;
  }
}

} // namespace reamp::compiler
