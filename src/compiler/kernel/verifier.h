#pragma once

#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler {

struct Violation {
  const llvm::Instruction* instruction = nullptr; ///< Null if the fault is a whole function's.
  std::string reason;
};

/// The first way in which `kernel` is not in kernel form, if any. The form is valid LLVM IR in which:
///
/// - every value is an integer of at most 64 bits, a float or a double, and none is undefined;
/// - memory is reached only through Access operations, on roots that exist and allow them, aligned, and
///   without a limit only where the root's size is fixed;
/// - calls go to the operations of intrinsics.h, to LLVM intrinsics that compute a scalar from scalars, and
///   to functions of the module, which read no memory but constant tables and do not know their thread;
/// - control flow is as normalizeControlFlow leaves it.
std::optional<Violation> findViolation(const KernelForm& kernel);

/// LLVM's own complaint about a module, or nothing.
std::string findInvalidIr(const llvm::Module& module);

} // namespace reamp::compiler
