#include "compiler/kernel/verifier.h"

#include "compiler/kernel/intrinsics.h"
#include "image/launch_abi.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr Intrinsic::ID kScalarIntrinsics[] = {Intrinsic::abs,        Intrinsic::smin,
                                               Intrinsic::smax,       Intrinsic::umin,
                                               Intrinsic::umax,       Intrinsic::ctlz,
                                               Intrinsic::cttz,       Intrinsic::ctpop,
                                               Intrinsic::bswap,      Intrinsic::bitreverse,
                                               Intrinsic::fshl,       Intrinsic::fshr,
                                               Intrinsic::sadd_sat,   Intrinsic::uadd_sat,
                                               Intrinsic::ssub_sat,   Intrinsic::usub_sat,
                                               Intrinsic::fptosi_sat, Intrinsic::fptoui_sat,
                                               Intrinsic::fabs,       Intrinsic::copysign,
                                               Intrinsic::minnum,     Intrinsic::maxnum,
                                               Intrinsic::minimumnum, Intrinsic::maximumnum,
                                               Intrinsic::floor,      Intrinsic::ceil,
                                               Intrinsic::trunc,      Intrinsic::rint,
                                               Intrinsic::round,      Intrinsic::sqrt,
                                               Intrinsic::fma,        Intrinsic::fmuladd,
                                               Intrinsic::is_fpclass, Intrinsic::readcyclecounter};

bool isScalar(const Type* type) {
  return type->isFloatTy() || type->isDoubleTy() || (type->isIntegerTy() && type->getIntegerBitWidth() <= 64);
}

std::string checkAccess(const Access& access, const KernelForm& kernel) {
  if (access.root >= kernel.roots.size() || kernel.roots[access.root].kind == RootKind::Null)
    return "an access to no root";
  RootKind kind = kernel.roots[access.root].kind;
  if (access.op != Op::Load && (kind == RootKind::Arguments || kind == RootKind::Constant))
    return "a write to constant memory";
  if (!isPowerOf2_32(access.size()) || access.displacement % access.size() != 0)
    return "a misaligned access";
  if (kind != RootKind::Slot)
    return "";
  const image::Slot& slot = kernel.image.slots[access.root - image::kFirstSlotRoot];
  if ((access.op != Op::Store && !slot.read) || (access.op != Op::Load && !slot.written))
    return "an access that its slot's marks deny";
  return access.limit ? "" : "an access to a buffer with no limit";
}

std::string checkCall(const CallInst& call, const KernelForm& kernel) {
  const Function* callee = call.getCalledFunction();
  if (!callee)
    return "an indirect call";
  Op op = opOf(&call);
  if (op == Op::None)
    return !callee->isDeclaration() || is_contained(kScalarIntrinsics, callee->getIntrinsicID())
               ? ""
               : "a call of '" + callee->getName().str() + "'";

  auto access = Access::of(&call);
  if (std::string reason = access ? checkAccess(*access, kernel) : ""; !reason.empty())
    return reason;
  bool isPure = op == Op::Native || (access && kernel.roots[access->root].kind == RootKind::Constant);
  if (call.getFunction() != kernel.entry && !isPure)
    return "a function that is not pure";
  bool needsTile = op == Op::LocalId || op == Op::TileId || op == Op::Barrier || op == Op::Warp;
  if ((needsTile && !kernel.image.isTiled()) || (op == Op::GlobalId && kernel.image.isTiled()))
    return "an operation for the other kind of domain";
  return "";
}

std::string checkInstruction(const Instruction& instruction, const KernelForm& kernel) {
  if (!instruction.getType()->isVoidTy() && !isScalar(instruction.getType()))
    return "a value of a type other than an integer of up to 64 bits, float or double";
  const auto* call = dyn_cast<CallInst>(&instruction);
  for (const Value* operand : call ? call->args() : instruction.operands()) {
    if (!isa<BasicBlock>(operand) && !isScalar(operand->getType()))
      return "an operand of a type other than an integer of up to 64 bits, float or double";
    if (isa<Constant>(operand) && !isa<ConstantInt, ConstantFP>(operand))
      return "an undefined or symbolic constant";
  }
  if (call)
    return checkCall(*call, kernel);
  bool known =
      isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, PHINode, BranchInst, ReturnInst>(
          instruction);
  return known && instruction.getOpcode() != Instruction::FRem
             ? ""
             : std::string("the operation '") + instruction.getOpcodeName() + "'";
}

std::string checkControlFlow(Function& function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  ReversePostOrderTraversal<Function*> order(&function);
  if (static_cast<size_t>(std::distance(order.begin(), order.end())) != function.size())
    return "an unreachable block";
  if (containsIrreducibleCFG<BasicBlock*>(order, loops))
    return "irreducible control flow";
  if (count_if(function, [](BasicBlock& block) { return isa<ReturnInst>(block.getTerminator()); }) > 1)
    return "more than one return";
  for (Loop* loop : loops.getLoopsInPreorder())
    if (!loop->isLoopSimplifyForm() || !loop->isLCSSAForm(dominators))
      return "a loop that is not in LCSSA with one latch and its own exits";
  return "";
}

} // namespace

std::optional<Violation> findViolation(const KernelForm& kernel) {
  for (Function* function : kernel.functions()) {
    for (Instruction& instruction : instructions(*function))
      if (std::string reason = checkInstruction(instruction, kernel); !reason.empty())
        return Violation{&instruction, reason};
    if (std::string reason = checkControlFlow(*function); !reason.empty())
      return Violation{nullptr, reason};
  }
  return std::nullopt;
}

std::string findInvalidIr(const Module& module) {
  std::string complaint;
  raw_string_ostream stream(complaint);
  // Locations are shared with the front end's module, which LLVM counts as broken debug information.
  bool brokenDebugInfo = false;
  return verifyModule(module, &stream, &brokenDebugInfo) ? complaint : "";
}

} // namespace reamp::compiler
