#pragma once

#include <llvm/IR/Instructions.h>

namespace reamp::compiler::checked {

/// The subscripts of one view or array.
struct IndexCheck {
  llvm::Instruction* before = nullptr; ///< Where to check them.
  llvm::Value* pointer = nullptr;
  bool isOfView = false;
  llvm::SmallVector<llvm::Value*, 3> index{};
  llvm::SmallVector<llvm::Value*, 3> extent{};
};

/// Those that lead to the address of an access. To form an address is no fault, as in `&v[n]`, so an index
/// counts only when its element is used, and not after arithmetic on the pointer.
llvm::SmallVector<IndexCheck, 2> findIndices(llvm::Instruction& access, llvm::Value* pointer);

} // namespace reamp::compiler::checked
