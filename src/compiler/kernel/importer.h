#pragma once

#include <llvm/Transforms/Utils/ValueMapper.h>

#include <vector>

namespace llvm {
class GlobalValue;
class Module;
} // namespace llvm

namespace reamp::compiler {

/// Copies functions, with all that they reach, into another module of the same context. LLVM's CloneModule
/// and Linker visit the whole source module, which would make a file of many kernels cost quadratic time.
/// Debug information is shared with the original.
class Importer final : private llvm::ValueMaterializer {
public:
  explicit Importer(llvm::Module& destination, bool describesVariables = false)
      : destination_(destination), describesVariables_(describesVariables) {}

  llvm::Function* import(const llvm::Function& function);

private:
  llvm::Value* materialize(llvm::Value* value) override;
  void copyBody(llvm::Function& from, llvm::Function& to);

  llvm::Module& destination_;
  bool describesVariables_;
  llvm::ValueToValueMapTy copies_;
  std::vector<std::pair<llvm::GlobalValue*, llvm::GlobalValue*>> unfilled_;
};

} // namespace reamp::compiler
