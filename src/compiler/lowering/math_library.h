#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <memory>

namespace llvm {
class Function;
class LLVMContext;
class Module;
} // namespace llvm

namespace reamp::compiler {

/// libclc's generic bitcode and that of compiler/builtins, each read when a kernel first needs it. They are
/// linked in before lowering, so one library serves every device, and the CPU vectorises it like any other
/// code.
class MathLibrary {
public:
  explicit MathLibrary(llvm::LLVMContext& context);
  ~MathLibrary();

  /// Each gives null unless it defines the function.
  llvm::Expected<llvm::Function*> findInLibclc(llvm::StringRef symbol);
  llvm::Function* findBuiltin(llvm::StringRef symbol);

private:
  llvm::LLVMContext& context_;
  std::unique_ptr<llvm::Module> libclc_;
  std::unique_ptr<llvm::Module> builtins_;
};

} // namespace reamp::compiler
