// The operations of the kernel form that LLVM has no instruction for. Each is a call to a declaration.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace reamp::compiler {

enum class Op {
  None,
  GlobalId, ///< (axis). Only in untiled kernels.
  LocalId,  ///< (axis)
  TileId,   ///< (axis)
  Argument, ///< (offset): a value at a fixed place in the argument block.
  Load,     ///< See Access.
  Store,
  Atomic,
  Barrier, ///< (Fences)
  Fence,   ///< (Fences)
  Native,  ///< (NativeFunction, x)
  Keep,    ///< (number, value): saves a value at the end of a stretch between barriers.
  Recall,  ///< (number)
  Warp,    ///< (image::Site::WarpOperation, mask, value, lane). A mask of 0 means the lanes that are there.
};

enum Fences : unsigned {
  FenceTile = 1,
  FenceGlobal = 2,
  FenceDevice = 4, ///< The order holds for other tiles too.
  AmongWarp = 8,   ///< A barrier that other warps need not reach.
};

/// Increment and Decrement wrap at their operand, as in CUDA.
enum class AtomicKind {
  Add,
  And,
  Or,
  Xor,
  SMin,
  SMax,
  UMin,
  UMax,
  Exchange,
  CompareExchange,
  AddReal,
  Increment,
  Decrement
};

/// Nothing for one that the kernel form lacks.
std::optional<AtomicKind> atomicKindOf(llvm::AtomicRMWInst::BinOp operation);

enum class NativeFunction { Sin, Cos, Exp2, Log2, Sqrt, Rsqrt };

Op opOf(const llvm::Value* value);

/// The axis, offset, fences, function or number of an operation.
unsigned selectorOf(const llvm::Value* op);

llvm::CallInst* emitOp(llvm::IRBuilderBase& builder, Op op, llvm::Type* result, unsigned selector,
                       llvm::ArrayRef<llvm::Value*> operands = {});

/// Among the lanes that are there.
void emitWarpSync(llvm::IRBuilderBase& builder);
std::vector<llvm::CallInst*> findOps(llvm::Function& function, std::initializer_list<Op> ops);

/// A load, store or atomic operation, `zext(index) * scale + displacement` bytes into a root.
///
/// It happens only if `index < limit`, unsigned; otherwise it does nothing and yields 0. It is aligned
/// to its size, apart from what a slot's own address lacks.
struct Access {
  Op op = Op::Load;
  llvm::Type* type = nullptr;
  unsigned root = 0;
  llvm::Value* index = nullptr; ///< i32 or i64.
  llvm::Value* limit = nullptr; ///< Of the same type, and equal in all threads. Null if always in range.
  unsigned scale = 1;
  unsigned displacement = 0;
  llvm::Value* value = nullptr; ///< For Store and Atomic.
  AtomicKind atomic = AtomicKind::Add;
  llvm::Value* expected = nullptr; ///< For AtomicKind::CompareExchange.
  bool isInvariant = false;        ///< For a Load of memory that does not change during the launch.

  static std::optional<Access> of(const llvm::Value* value);
  static void setPlace(llvm::CallInst& access, llvm::Value* index, unsigned displacement);
  llvm::CallInst* emit(llvm::IRBuilderBase& builder) const;
  unsigned size() const { return type->getPrimitiveSizeInBits() / 8; }
};

/// `visit` may replace the call that it is given.
void forEachAccess(llvm::Function& function, llvm::function_ref<void(llvm::CallInst&, const Access&)> visit);

/// Emits a 64-bit load or store as two of 32 bits, and gives a load's value.
llvm::Value* emitAsWords(llvm::IRBuilderBase& builder, const Access& access);

/// Emits the access on a plain address, for a target that runs one thread at a time. An atomic
/// operation is locked only if the memory `isShared`.
llvm::Value* emitPlainAccess(llvm::IRBuilderBase& builder, const Access& access, llvm::Value* address,
                             bool isShared);

/// What an atomic operation leaves in memory.
llvm::Value* emitUpdate(llvm::IRBuilderBase& builder, const Access& access, llvm::Value* old);

/// Emits a read of the argument block at `block`, for a target that has addresses.
llvm::Value* emitArgumentLoad(llvm::IRBuilderBase& builder, llvm::Value* block, llvm::Type* type,
                              uint64_t offset);

void markInvariant(llvm::LoadInst& load);

/// Replaces `old` by `replacement`, which may be null if `old` has no value.
void replaceInstruction(llvm::Instruction* old, llvm::Value* replacement);

/// Declares a function that returns and never throws, named `stem` and its types.
llvm::Function* declareHelper(llvm::Module& module, llvm::StringRef stem, llvm::Type* result,
                              llvm::ArrayRef<llvm::Value*> arguments, llvm::MemoryEffects effects);

/// The place in `stems` of the helper that `value` calls, or 0.
unsigned helperNumber(const llvm::Value* value, llvm::ArrayRef<llvm::StringLiteral> stems);

} // namespace reamp::compiler
