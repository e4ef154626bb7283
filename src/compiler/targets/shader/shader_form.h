// What the legaliser makes of a kernel: LLVM IR so plain that a writer needs one pattern for each operation.
//
// - Memory is arrays of 32-bit words with 32-bit indices, reached through WordAccess.
// - Arithmetic is on i32, i64, float and double, and logic on i1. An integer of another width is only
//   truncated to, zero-extended, chosen and passed on, so a writer keeps it in the next wider type. For a
//   language without 64-bit integers, none is wider than 32 bits.
// - There is no signed remainder, sign extension from below i32, or cast between i64 and double's bits.
//   Floats compare as in C.
// - Of LLVM's intrinsics these remain: the minima and maxima, fabs, floor, ceil, trunc, rint, fma, fmuladd, a
//   sqrt that need not round correctly, and ctlz and ctpop of i32. Of the kernel form's operations: Barrier,
//   Fence and Native.
#pragma once

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler::shader {

constexpr unsigned kWordBytes = 4;

enum class ShaderOp {
  None,
  Thread,     ///< (axis): its place in the group.
  Group,      ///< (axis): its place in the dispatch.
  GroupSize,  ///< (axis)
  GroupCount, ///< (axis)
  InlineWord, ///< (number)
  HasFusedFma,
  Join,    ///< (low, high): a double.
  LowHalf, ///< (double)
  HighHalf,
  MultiplyHigh, ///< The upper word of an unsigned product.
  QuadPart, ///< (array, quad, part): a word of a buffer that does not change, read with its three neighbours.
  Read,     ///< See WordAccess.
  Write,
  Update,
};

ShaderOp shaderOpOf(const llvm::Value* value);

llvm::CallInst* emitShaderOp(llvm::IRBuilderBase& builder, ShaderOp op, llvm::Type* result,
                             llvm::ArrayRef<llvm::Value*> operands);

/// For the operations that take a number and give a word.
llvm::CallInst* emitShaderOp(llvm::IRBuilderBase& builder, ShaderOp op, unsigned selector);

/// A load, store or atomic operation on one word. Unless `guard` holds, it does nothing and yields 0.
struct WordAccess {
  ShaderOp op = ShaderOp::Read;
  unsigned array = 0;
  llvm::Value* guard = nullptr; ///< Null if it always happens.
  llvm::Value* index = nullptr;
  llvm::Value* value = nullptr;
  AtomicKind atomic = AtomicKind::Add;
  llvm::Value* expected = nullptr;

  static std::optional<WordAccess> of(const llvm::Value* value);
  llvm::CallInst* emit(llvm::IRBuilderBase& builder) const;
};

/// The one or two words that hold a value, the lowest first.
llvm::SmallVector<llvm::Value*, 2> splitIntoWords(llvm::IRBuilderBase& builder, llvm::Value* value);
llvm::Value* joinWords(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> words, llvm::Type* type);
unsigned wordCount(const llvm::Type* type);

enum class Space { Buffer, UniformBlock, StorageBlock, Tables, Scratch, Group, Private, LaunchGroup };

constexpr const char* kTablesName = "tables";

/// The letters and digits of a user's name, which help a reader, and a suffix that makes them unique.
std::string identifierFrom(llvm::StringRef name, const llvm::Twine& suffix);

struct WordArray {
  Space space = Space::Private;
  std::string name;   ///< An identifier.
  unsigned words = 0; ///< 0 if only the launch knows.
};

struct ShaderForm {
  KernelForm kernel;
  /// All but the target, the entry and the program.
  image::Code code;
  /// The buffers stand in the order of their slots. An array that no access names has no declaration.
  std::vector<WordArray> arrays;
  /// Whether threads may read, after a barrier or a fence, what others wrote to a buffer before it.
  bool sharesBuffers = false;

  unsigned addArray(Space space, std::string name, unsigned words = 0);
};

/// Offers each instruction of the functions to `rewrite`, which emits a replacement or returns null.
/// Returns whether any was replaced.
bool rewriteInstructions(llvm::ArrayRef<llvm::Function*> functions,
                         llvm::function_ref<llvm::Value*(llvm::IRBuilderBase&, llvm::Instruction&)> rewrite);

} // namespace reamp::compiler::shader
