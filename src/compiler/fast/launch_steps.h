#pragma once

#include "image/interior.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace llvm {
class Value;
}

namespace reamp::compiler::fast {

/// Turns values that depend on nothing but a launch's arguments into steps that the runtime can take.
class LaunchSteps {
public:
  explicit LaunchSteps(std::vector<image::Step>& steps);

  bool canCompute(llvm::Value* value);
  /// The number of the step that gives such a value.
  uint32_t stepOf(llvm::Value* value);
  /// Equal steps share a number.
  uint32_t add(const image::Step& step);

private:
  image::Step translate(llvm::Value* value);

  std::vector<image::Step>& steps_;
  std::map<image::Step, uint32_t> numbers_;
  llvm::DenseMap<llvm::Value*, bool> computable_;
  llvm::DenseMap<llvm::Value*, uint32_t> translated_;
};

} // namespace reamp::compiler::fast
