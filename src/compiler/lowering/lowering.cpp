#include "compiler/lowering/lowering.h"

#include <llvm/Demangle/Demangle.h>

using namespace llvm;

namespace reamp::compiler {

void Lowering::error(const Instruction* where, Message message, MessageArguments arguments,
                     std::vector<Remark> notes) {
  if (std::string hint = hintOf(message); !hint.empty())
    notes.insert(notes.begin(), {positionOf(where), std::move(hint)});
  fail(where, messageText(message, arguments), std::move(notes));
}

void Lowering::fail(const Instruction* where, std::string text, std::vector<Remark> notes) {
  if (failed)
    return;
  failed = true;
  SourcePosition position = positionOf(where);
  if (position != source.position)
    notes.push_back({source.position, messageText(Message::InThisKernel)});
  diagnostics.push_back({KernelDiagnostic::Severity::Error, {position, std::move(text)}, std::move(notes)});
}

std::string readableName(const GlobalValue& symbol) {
  std::string name = demangle(symbol.getName());
  // A restriction reaches the symbol as an ABI tag.
  for (size_t tag = name.find("[abi:"); tag != std::string::npos; tag = name.find("[abi:"))
    name.erase(tag, name.find(']', tag) - tag + 1);
  return name;
}

} // namespace reamp::compiler
