// The steps that make checked code, one file each. checked_code.cpp has their order.
#pragma once

#include "compiler/kernel/intrinsics.h"
#include "compiler/lowering/lowering.h"

namespace reamp::compiler::checked {

/// Calls that carry a fact from the code as written to `instrument`.
enum class Mark {
  None,
  Element,    ///< (pointer, index..., extent...): gives the pointer.
  Address,    ///< (pointer): gives its real address, where a plain conversion would give a stored pointer.
  Projection, ///< (origin, row, rows)
  Division,   ///< (whether the divisor is 0)
  Abort,
  Pin,    ///< (variable): keeps it in memory.
  Mirror, ///< (variable, pointer): a store that only a debugger reads.
};

/// An attribute of the globals that were there before the math library.
constexpr llvm::StringLiteral kUsersGlobal = "reamp.users";

Mark markOf(const llvm::Value* value);
llvm::CallInst* emitMark(llvm::IRBuilderBase& builder, Mark mark, llvm::ArrayRef<llvm::Value*> operands);

/// Marks the indices and divisions, before lowering gives them their harmless meaning.
void markChecks(Lowering& lowering);

/// Marks the addresses that are compared or subtracted.
void markAddresses(llvm::Function& function);

/// Leaves debug information only in the user's own functions. What the library does then counts as part of
/// the line that called it.
void hideLibrary(Lowering& lowering, const llvm::Module& device);

/// Keeps arrays in memory, where their accesses are seen, and for a debugger all variables.
void pinVariables(Lowering& lowering);

/// Gives a debugger the `tile_static` variables, and the thread's index as `amp_thread`.
void describeThread(Lowering& lowering);

/// Inlines all that handles pointers or knows its thread, and takes the library's temporaries out of memory.
void inlineForChecks(Lowering& lowering);

/// Turns the accesses, the marks and the operations into what image/checked_abi.h describes. Gives the entry.
llvm::Function* instrument(Lowering& lowering, image::Code& code);

} // namespace reamp::compiler::checked
