// LLVM assumes that every access is in range, and would hand a value stored out of range to the next load.
// So while it optimises, accesses are calls that it can order and merge but not see through. Only the pass
// that moves variables into registers is shown the real ones.
#pragma once

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler {

enum class HiddenOp {
  None,
  Load,     ///< (pointer, alignment)
  Store,    ///< (pointer, value, alignment)
  Copy,     ///< (destination, source, size, alignment)
  Fill,     ///< (destination, byte, size, alignment)
  Atomic,   ///< (pointer, AtomicKind, value, expected)
  Slot,     ///< (slot): the pointer to its start.
  Address,  ///< (pointer): an integer that is equal for equal places, also in views that alias.
  Volatile, ///< (pointer): stands before a volatile access.
};

HiddenOp hiddenOpOf(const llvm::Value* value);

llvm::Value* emitHiddenAtomic(llvm::IRBuilderBase& builder, AtomicKind kind, llvm::Value* pointer,
                              llvm::Value* value, llvm::Value* expected);

/// For a value that is aligned to its size.
llvm::Value* emitHiddenLoad(llvm::IRBuilderBase& builder, llvm::Type* type, llvm::Value* pointer);
void emitHiddenStore(llvm::IRBuilderBase& builder, llvm::Value* pointer, llvm::Value* value);

llvm::Value* emitHiddenSlot(llvm::IRBuilderBase& builder, unsigned slot);

/// Routes the source's comparisons and differences of pointers through HiddenOp::Address.
void hideAddresses(llvm::Function& function, bool slotsMayBeNull);

/// Replaces LLVM's own atomics and fences, and marks the volatile accesses.
void hideOrdering(llvm::Function& function);

/// Hides each load, store, copy and fill, as accesses of scalars. Loads from fixed places in the arguments
/// or a constant become their values; returns whether there were any.
bool hideMemory(llvm::Function& function, const image::KernelImage& image);

void exposeMemory(llvm::Function& function);

} // namespace reamp::compiler
