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

/// libclc's generic bitcode, read when a kernel first needs it. It is linked in before lowering, so one
/// library serves every device, and the CPU vectorises it like any other code.
class MathLibrary {
public:
  explicit MathLibrary(llvm::LLVMContext& context);
  ~MathLibrary();

  llvm::Expected<llvm::Function&> find(llvm::StringRef symbol);

private:
  llvm::LLVMContext& context_;
  std::unique_ptr<llvm::Module> module_;
};

} // namespace reamp::compiler
