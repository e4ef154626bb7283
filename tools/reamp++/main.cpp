#include "compiler/driver/driver.h"

#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>

int main(int argc, char** argv) {
  llvm::InitLLVM crashReports(argc, argv);
  llvm::setBugReportMsg(
      "reamp++ crashed. Please report this to Reamp, with the command and the output of -E.\n");
  return reamp::compiler::runDriver({argv, static_cast<size_t>(argc)});
}
