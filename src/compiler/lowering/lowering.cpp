#include "compiler/lowering/lowering.h"

#include <llvm/Demangle/Demangle.h>

using namespace llvm;

namespace reamp::compiler {

static Message outsideAmp(Message message) {
  switch (message) {
  case Message::InlineAssembly:
    return Message::UncoveredAssembly;
  case Message::IndirectCall:
    return Message::UncoveredCall;
  case Message::MissingBody:
    return Message::UndefinedFunction;
  case Message::GlobalVariable:
    return Message::UncoveredVariable;
  case Message::TooMuchTileMemory:
    return Message::TooMuchSharedMemory;
  default:
    return message;
  }
}

void Lowering::error(const Instruction* where, Message message, MessageArguments arguments,
                     std::vector<Remark> notes) {
  const bool isAmp = source.language == image::Language::Amp;
  if (!isAmp)
    message = outsideAmp(message);
  // Microsoft's number marks a row whose hint is about AMP.
  if (std::string hint = hintOf(message); !hint.empty() && (isAmp || rowOf(message).number == 0))
    notes.insert(notes.begin(), {positionOf(where), std::move(hint)});
  fail(where, isAmp ? messageText(message, arguments) : bareText(message, arguments), std::move(notes));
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
