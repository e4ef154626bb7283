#pragma once

#include "compiler/checked/steps.h"

#include <map>

namespace reamp::compiler::checked {

/// What all functions of one kernel share: the tables of its code, and the way to the device.
class RuntimeCalls {
public:
  RuntimeCalls(Lowering& lowering, image::Code& code);

  /// To be emitted first in the entry.
  void connect(llvm::IRBuilderBase& builder, llvm::Value* thread);

  /// `hook` is an offset in image::checked::Hooks.
  llvm::Value* call(llvm::IRBuilderBase& builder, size_t hook, llvm::Type* result,
                    llvm::ArrayRef<llvm::Value*> arguments);

  llvm::Value* siteOf(const llvm::Instruction& instruction, image::Site::Kind kind, uint32_t detail = 0);

  /// For an alloca or a global.
  uint32_t rootOf(const llvm::Value& variable);
  /// Whether pointers go to memory as the addresses that the program itself may read.
  bool storesAddresses() const { return lowering_.source.language == image::Language::Cuda; }
  uint64_t sizeOf(const llvm::Value& variable) const;

private:
  Lowering& lowering_;
  image::Code& code_;
  llvm::GlobalVariable* hooks_;
  std::map<image::Site, uint32_t> sites_;
  llvm::DenseMap<const llvm::Value*, uint32_t> roots_;
};

llvm::Value* loadField(llvm::IRBuilderBase& builder, llvm::Type* type, llvm::Value* record, size_t offset);

} // namespace reamp::compiler::checked
