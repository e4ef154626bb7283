#pragma once

#include "compiler/lowering/lowering.h"

#include <llvm/ADT/DenseMap.h>

#include <set>

namespace reamp::compiler {

/// Numbers the variables that a kernel's pointers stem from, and finds those that each pointer may reach.
class RootTable {
public:
  /// Adds a root to the kernel for each local array, tile variable and constant table in use.
  explicit RootTable(Lowering& lowering);

  /// The root that `value` is the start of, or 0.
  unsigned rootStartingAt(const llvm::Value* value) const;

  std::set<unsigned> possibleRoots(const llvm::Value* pointer) const;

private:
  void addGlobal(llvm::GlobalVariable& global, const llvm::Instruction& user);
  void add(const llvm::Value& variable, Root root);
  /// Returns whether the pointer may also have come from memory or an integer.
  bool trace(const llvm::Value* pointer, std::set<unsigned>& roots) const;

  Lowering& lowering_;
  llvm::DenseMap<const llvm::Value*, unsigned> numbers_;
  std::set<unsigned> escaped_; ///< The roots that a pointer in memory may have.
};

} // namespace reamp::compiler
