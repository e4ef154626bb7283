#include "compiler/driver/nvcc_options.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/StringSaver.h>

namespace reamp::compiler {
namespace {

constexpr llvm::StringRef kNvccFlags[] = {"--expt-extended-lambda", "--expt-relaxed-constexpr",
                                          "--extended-lambda",      "--generate-line-info",
                                          "--use_fast_math",        "-lineinfo",
                                          "-use_fast_math",         "-lcudart",
                                          "-lcudart_static",        "-Wno-deprecated-gpu-targets"};
/// The value follows an equals sign, or is the next word.
constexpr llvm::StringRef kNvccSettings[] = {"--generate-code", "--gpu-architecture",
                                             "--gpu-code",      "--maxrregcount",
                                             "--ptxas-options", "-Xptxas",
                                             "-arch",           "-ccbin",
                                             "-code",           "-gencode",
                                             "-maxrregcount"};
constexpr llvm::StringRef kNvccHostOptions[] = {"-Xcompiler", "--compiler-options"};

} // namespace

void respellNvccOptions(llvm::SmallVectorImpl<const char*>& words, llvm::BumpPtrAllocator& storage) {
  llvm::SmallVector<const char*> kept;
  for (size_t i = 0; i < words.size(); ++i) {
    const llvm::StringRef word = words[i];
    auto [name, value] = word.split('=');
    const bool isForHost = llvm::is_contained(kNvccHostOptions, name);
    if (!isForHost && !llvm::is_contained(kNvccSettings, name)) {
      if (!llvm::is_contained(kNvccFlags, word))
        kept.push_back(words[i]);
      continue;
    }
    if (name == word && i + 1 < words.size())
      value = words[++i];
    llvm::SmallVector<llvm::StringRef> parts;
    llvm::SplitString(isForHost ? value : "", parts, ", ");
    for (llvm::StringRef part : parts)
      kept.push_back(llvm::StringSaver(storage).save(part).begin());
  }
  words = kept;
}

} // namespace reamp::compiler
