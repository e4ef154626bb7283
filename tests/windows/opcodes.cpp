// Fails unless the shaders in the named programs together have each instruction that the encoder can emit.
#include "image/dxbc/container.h"

#include <cstring>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>

using namespace reamp::image::dxbc;

int main(int argc, char** argv) try {
  constexpr size_t sizePlace = 24;
  std::set<Opcode> seen;
  for (const char* file : std::span(argv, argc).subspan(1)) {
    std::ostringstream contents;
    contents << std::ifstream(file, std::ios::binary).rdbuf();
    const std::string bytes = contents.str();
    for (size_t at = bytes.find("DXBC"); at != std::string::npos; at = bytes.find("DXBC", at + 1)) {
      if (bytes.compare(at + sizePlace - 4, 4, "\1\0\0\0", 4) != 0)
        continue;
      uint32_t size = 0;
      std::memcpy(&size, &bytes[at + sizePlace], sizeof size);
      for (const Instruction& instruction : readContainer(std::string_view(bytes).substr(at, size)))
        seen.insert(instruction.opcode);
    }
  }
  for (const OpcodeTraits& traits : allOpcodes())
    if (!seen.contains(traits.opcode))
      std::cout << "no kernel has " << traits.mnemonic << '\n';
  return seen.size() == allOpcodes().size() ? 0 : 1;
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
  return 1;
}
