#include "compiler/driver/driver.h"

#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>

int main(int argc, char** argv) {
  llvm::InitLLVM crashReports(argc, argv);
  llvm::setBugReportMsg("reamp++ crashed. This is a fault of Reamp, and not of your program.\n");
  return reamp::compiler::runDriver({argv, static_cast<size_t>(argc)});
}
