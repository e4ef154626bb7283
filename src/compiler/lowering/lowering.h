#pragma once

#include "compiler/kernel/kernel_form.h"
#include "compiler/messages/messages.h"

namespace reamp::compiler {

class MathLibrary;

constexpr llvm::StringLiteral kMessageLogName = "__reamp_message_log";
constexpr llvm::StringLiteral kEndThreadName = "__reamp_end_thread";
/// The attribute of a function that comes from the compiler's own libraries.
constexpr llvm::StringLiteral kOfLibrary = "reamp.library";

/// One kernel on its way to kernel form.
struct Lowering {
  const KernelSource& source;
  MathLibrary& math;
  bool fuseMultiplyAdd;
  std::vector<KernelDiagnostic>& diagnostics;
  KernelForm kernel;
  bool failed = false;
  bool keepsPointers = false; ///< See lowerKeepingPointers.

  SourcePosition positionOf(const llvm::Instruction* instruction) const {
    return usersPosition(instruction, source);
  }

  /// Only the first of these counts.
  void error(const llvm::Instruction* where, Message message, MessageArguments arguments = {},
             std::vector<Remark> notes = {});
  void fail(const llvm::Instruction* where, std::string text, std::vector<Remark> notes = {});
};

/// A symbol as the user wrote it.
std::string readableName(const llvm::GlobalValue& symbol);

} // namespace reamp::compiler
