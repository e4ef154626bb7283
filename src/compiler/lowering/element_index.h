#pragma once

#include <llvm/IR/IRBuilder.h>

#include <map>

namespace reamp::compiler {

/// `zext(index) * scale + displacement` bytes.
struct ElementIndex {
  llvm::Value* index = nullptr; ///< i32
  unsigned scale = 1;
  unsigned displacement = 0;
};

/// Writes the byte offsets of pointer arithmetic as 32-bit numbers of elements, which stay linear in the
/// thread's index. They are exact for an access that is aligned and lies within 2^32 steps of its root's
/// start.
class OffsetDivider {
public:
  explicit OffsetDivider(const llvm::DataLayout& layout) : layout_(layout) {}

  /// The scale divides `elementSize` where the offset allows that. Otherwise it is `accessSize`, or 4 if an
  /// access of 8 bytes is not known to be aligned.
  ElementIndex split(llvm::IRBuilderBase& builder, llvm::Value* offset, unsigned elementSize,
                     unsigned accessSize);

private:
  /// The largest divisor of `most` that is known to divide the value.
  uint64_t commonDivisor(llvm::Value* value, uint64_t most, unsigned depth = 0) const;
  uint64_t divisorOfTerm(llvm::Value* term, uint64_t most, unsigned depth) const;
  llvm::Value* quotient(llvm::Value* value, uint64_t divisor);
  llvm::Value* emitQuotient(llvm::Instruction& instruction, uint64_t divisor);

  const llvm::DataLayout& layout_;
  std::map<std::pair<llvm::Value*, uint64_t>, llvm::Value*> quotients_;
};

} // namespace reamp::compiler
