// Which amp functions the kernels reach, and by which calls.
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SetVector.h>

#include <map>
#include <vector>

namespace clang {
class FunctionDecl;
class Stmt;
} // namespace clang

namespace reamp::compiler {

struct Call {
  clang::FunctionDecl* caller;
  clang::FunctionDecl* callee;
  clang::SourceLocation location;
  const clang::Stmt* node; ///< Null for the destruction of a base or a member.
};

/// Includes the calls that nobody writes, of constructors and destructors.
void forEachCall(clang::FunctionDecl& caller, llvm::function_ref<void(const Call& call)> visit);

using FunctionSet = llvm::SetVector<clang::FunctionDecl*>;

class CallGraph {
public:
  /// The definitions of `entry` and of all amp functions that it reaches.
  FunctionSet reachFrom(clang::FunctionDecl& entry);

  /// The last call of a shortest way from the latest entry that reaches the function, or null.
  const Call* wayInto(const clang::FunctionDecl& function) const { return ways_.lookup(&function); }

private:
  std::map<const clang::FunctionDecl*, std::vector<Call>> calls_;
  llvm::DenseMap<const clang::FunctionDecl*, const Call*> ways_;
};

} // namespace reamp::compiler
