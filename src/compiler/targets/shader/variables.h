#pragma once

#include "compiler/targets/shader/plain_flow.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

#include <string>

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace reamp::compiler::shader {

/// Decides which values of a function get a variable. The others are written out where they are used.
class Variables {
public:
  Variables(const llvm::Function& function, const Steps& steps);

  /// Empty for a value without one.
  std::string nameOf(const llvm::Value* value) const;

  /// Those that must be declared first: the phis, and the values that are used outside their braces.
  const llvm::SetVector<const llvm::Instruction*>& early() const { return early_; }

private:
  llvm::DenseMap<const llvm::Value*, unsigned> numbers_;
  llvm::SetVector<const llvm::Instruction*> early_;
};

} // namespace reamp::compiler::shader
