#include "compiler/lowering/steps.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

class CallGraphCheck {
public:
  explicit CallGraphCheck(Lowering& lowering) : lowering_(lowering) {}

  void visit(Function& function) {
    if (!visited_.insert(&function).second)
      return;
    for (Instruction& instruction : instructions(function)) {
      if (auto* variable = dyn_cast<AllocaInst>(&instruction); variable && !variable->isStaticAlloca())
        refuse(instruction, Message::VariableLengthArray);
      if (auto* call = dyn_cast<CallBase>(&instruction))
        visitCall(*call);
    }
  }

private:
  void visitCall(CallBase& call) {
    if (call.isInlineAsm())
      return refuse(call, Message::InlineAssembly);
    Function* callee = call.getCalledFunction();
    if (!callee)
      return refuse(call, Message::IndirectCall, {"through a pointer, or a virtual function"});
    if (callee->isIntrinsic() || callee->getName().starts_with("reamp.") || isMessageBuiltin(*callee))
      return;
    if (callee->isDeclaration())
      return refuse(call, Message::MissingBody, {readableName(*callee)});
    if (callee->isVarArg())
      return refuse(call, Message::IndirectCall, {"'" + readableName(*callee) + "', which takes '...'"});
    chain_.push_back(&call);
    if (any_of(chain_, [&](const CallBase* earlier) { return earlier->getFunction() == callee; }))
      refuse(call, Message::Recursion, {readableName(*callee)});
    visit(*callee);
    chain_.pop_back();
  }

  void refuse(const Instruction& where, Message message, MessageArguments arguments = {}) {
    std::vector<Remark> notes;
    for (const CallBase* call : reverse(chain_))
      if (SourcePosition position = lowering_.positionOf(call);
          call != &where && position != lowering_.source.position)
        notes.push_back(
            {position, messageText(Message::ReachedThrough, {readableName(*call->getCalledFunction())})});
    lowering_.error(&where, message, arguments, std::move(notes));
  }

  Lowering& lowering_;
  SmallPtrSet<Function*, 32> visited_;
  std::vector<const CallBase*> chain_;
};

} // namespace

void checkCallGraph(Lowering& lowering) {
  CallGraphCheck(lowering).visit(*lowering.kernel.entry);
}

} // namespace reamp::compiler
