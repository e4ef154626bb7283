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
        refuse(instruction, "a kernel cannot have an array whose length is not a constant [C3581]");
      if (auto* call = dyn_cast<CallBase>(&instruction))
        visitCall(*call);
    }
  }

private:
  void visitCall(CallBase& call) {
    if (call.isInlineAsm())
      return refuse(call, "a kernel cannot contain inline assembly [C3592]");
    Function* callee = call.getCalledFunction();
    if (!callee)
      return refuse(call, "a kernel cannot call through a pointer or make a virtual call [C3581]");
    if (callee->isIntrinsic() || callee->getName().starts_with("reamp.") || isMessageBuiltin(*callee))
      return;
    if (callee->isDeclaration())
      return refuse(call, "a kernel calls '" + readableName(*callee) +
                              "', which has no restrict(amp) body in this file [C3560]");
    if (callee->isVarArg())
      return refuse(call, "a kernel cannot call '" + readableName(*callee) + "', which takes '...' [C3581]");
    chain_.push_back(&call);
    if (any_of(chain_, [&](const CallBase* earlier) { return earlier->getFunction() == callee; }))
      refuse(call,
             "'" + readableName(*callee) + "' is recursive, which a kernel's functions cannot be [C3559]");
    visit(*callee);
    chain_.pop_back();
  }

  void refuse(const Instruction& where, std::string message) {
    std::vector<Remark> notes;
    for (const CallBase* call : reverse(chain_))
      if (SourcePosition position = lowering_.positionOf(call);
          call != &where && position != lowering_.source.position)
        notes.push_back(
            {position, "reached through this call of '" + readableName(*call->getCalledFunction()) + "'"});
    lowering_.error(&where, std::move(message), std::move(notes));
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
