#include "compiler/builtins/bitcode.h"

extern "C" const char kBuiltinsBegin[];
extern "C" const char kBuiltinsEnd[];

asm(".pushsection .rodata\n"
    ".balign 8\n"
    "kBuiltinsBegin: .incbin \"" REAMP_BUILTINS "\"\n"
    "kBuiltinsEnd:\n"
    ".popsection");

namespace reamp::compiler {

std::string_view builtinsBitcode() {
  return {kBuiltinsBegin, kBuiltinsEnd};
}

} // namespace reamp::compiler
