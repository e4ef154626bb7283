#include "commands.h"

#include <reamp/runtime.h>

#include <algorithm>
#include <iostream>
#include <vector>

namespace {

using namespace reamp::tool;

// The compiler does not run on Windows.
const Command kCommands[] = {
#ifndef _WIN32
    {"build", "FILE [OPTION...]",
     "Build a Visual Studio solution or project. 'reamp build --help' lists the options.", buildProject,
     true},
    {"clangd", "[--msvc]",
     "Print the settings with which clangd reads C++ AMP, for a file named .clangd.\n"
     "    --msvc is for Visual C++ code.",
     printClangdSettings},
    {"compile", "[OPTION...] FILE",
     "Make a module for the C API from OpenCL C or HLSL. 'reamp compile --help' lists the options.",
     compileModule, true},
#endif
    {"devices", "[--paths]",
     "List the devices, and say why any driver is not usable.\n"
     "    --paths prints only the path of each device that runs kernels, one a line.",
     listDevices},
#ifndef _WIN32
    {"gdb", "[GDB-OPTION...] PROGRAM",
     "Start gdb, with kernels on the device 'checked', a stop at each fault, and printers for AMP's types.",
     debugProgram, true},
    {"profile", "[OPTION...] -- PROGRAM [ARGUMENT...]",
     "Run a program, and say where its time goes. 'reamp profile --help' lists the options.", profileProgram,
     true},
#endif
};

void printUsage(std::ostream& out) {
  out << "usage: reamp COMMAND [OPTION...]\n"
         "       reamp --help | --version\n\n"
         "Commands:\n";
  for (const Command& command : kCommands)
    out << "  " << command.name << ' ' << command.options << "\n    " << command.help << '\n';
}

void run(Arguments arguments) {
  if (arguments.empty())
    throw UsageError("a command is missing");
  const Command* command = std::ranges::find(kCommands, arguments.front(), &Command::name);
  const bool hasOwnHelp = command != std::end(kCommands) && command->hasOwnHelp;
  if (arguments.front() == "-h" || (!hasOwnHelp && std::ranges::count(arguments, "--help") != 0))
    return printUsage(std::cout);
  if (arguments.front() == "--version") {
    std::cout << "reamp " << reamp_release() << '\n';
    return;
  }
  if (command == std::end(kCommands))
    throw UsageError("there is no command '" + std::string(arguments.front()) + "'");
  command->run(arguments.subspan(1));
}

} // namespace

int main(int argc, char** argv) {
  try {
    run(std::vector<std::string_view>(argv + 1, argv + argc));
    if (!std::cout.flush())
      throw std::runtime_error("cannot write to standard output");
    return 0;
  } catch (const UsageError& error) {
    std::cerr << "reamp: " << error.what() << "\n\n";
    printUsage(std::cerr);
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "reamp: " << error.what() << '\n';
    return 1;
  }
}
