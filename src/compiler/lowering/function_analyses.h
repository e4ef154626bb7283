#pragma once

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>

namespace reamp::compiler {

/// LLVM's knowledge of loops and their counters. It holds while the function's control flow is unchanged.
struct FunctionAnalyses {
  explicit FunctionAnalyses(llvm::Function& function)
      : libraries(function.getParent()->getTargetTriple()), library(libraries), assumptions(function),
        dominators(function), loops(dominators),
        evolution(function, library, assumptions, dominators, loops) {}

  llvm::TargetLibraryInfoImpl libraries;
  llvm::TargetLibraryInfo library;
  llvm::AssumptionCache assumptions;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::ScalarEvolution evolution;
};

} // namespace reamp::compiler
