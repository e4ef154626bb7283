#include "compiler/fast/remarks.h"

#include "compiler/fast/jam.h"
#include "compiler/fast/polynomial.h"
#include "compiler/kernel/intrinsics.h"
#include "compiler/messages/messages.h"
#include "image/launch_abi.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

using namespace fast;

class RemarkFinder {
public:
  RemarkFinder(const KernelForm& kernel, const KernelSource& source)
      : kernel_(kernel), source_(source), divergence_(findDivergence(*kernel.entry)),
        dominators_(*kernel.entry), loops_(dominators_) {
    polynomials_.explain = [this](Value* value) { return explain(value); };
  }

  std::vector<KernelDiagnostic> find() {
    forEachAccess(*kernel_.entry, [&](CallInst& call, const Access& access) {
      if (kernel_.roots[access.root].kind == RootKind::Slot &&
          slotOf(access.root).kind != image::CaptureKind::MessageLog)
        visit(call, access);
    });
    for (const auto& [root, use] : structs_)
      if (const size_t used = use.bytes.count(); used * 4 <= size_t{use.bytes.size()} * 3)
        add(*use.first, Message::SparseStructs,
            {slotOf(root).name, std::to_string(used), std::to_string(use.bytes.size())});

    const auto remarks = make_second_range(remarks_);
    return {remarks.begin(), remarks.end()};
  }

private:
  struct StructUse {
    const CallInst* first = nullptr;
    BitVector bytes;
  };

  const image::Slot& slotOf(unsigned root) const { return kernel_.image.slots[root - image::kFirstSlotRoot]; }
  bool varies(const Value* value) const { return divergence_[0].isVarying(value); }

  /// Neighbours stay neighbours through a clamp, and in a loop that they go through in step.
  std::optional<Polynomial> explain(Value* value) {
    if (auto* clamp = dyn_cast<MinMaxIntrinsic>(value);
        clamp && varies(clamp->getLHS()) != varies(clamp->getRHS()))
      return polynomials_.of(varies(clamp->getLHS()) ? clamp->getLHS() : clamp->getRHS());
    auto* phi = dyn_cast<PHINode>(value);
    const Loop* loop = phi ? loops_.getLoopFor(phi->getParent()) : nullptr;
    if (!loop || loop->getHeader() != phi->getParent() || !loop->getLoopLatch() ||
        !loop->getLoopPredecessor())
      return std::nullopt;
    const auto* next = dyn_cast<BinaryOperator>(phi->getIncomingValueForBlock(loop->getLoopLatch()));
    if (!next || next->getOpcode() != Instruction::Add || !is_contained(next->operands(), phi) ||
        varies(next->getOperand(next->getOperand(0) == phi)))
      return std::nullopt;
    return polynomials_.of(phi->getIncomingValueForBlock(loop->getLoopPredecessor()));
  }

  /// In units of the index, from one thread to its neighbour. Nothing unless that is the same for all.
  std::optional<Polynomial> strideOf(Value* index) {
    if (!index->getType()->isIntegerTy(32))
      return std::nullopt;
    const Polynomial place = polynomials_.of(index);
    Polynomial stride;
    for (unsigned atom : place.atoms()) {
      const Value* value = polynomials_.atom(atom);
      if (varies(value) && opOf(value) != Op::GlobalId && opOf(value) != Op::LocalId)
        return std::nullopt;
      if (varies(value))
        stride = stride + place.factorOf(atom);
    }
    if (any_of(stride.atoms(), [&](unsigned atom) { return varies(polynomials_.atom(atom)); }))
      return std::nullopt;
    return stride;
  }

  void visit(const CallInst& call, const Access& access) {
    const image::Slot& slot = slotOf(access.root);
    const std::string verb = access.op == Op::Load ? "read" : "write";
    if (access.limit)
      add(call, Message::GuardStays, {verb, slot.name});
    if (!varies(access.index))
      return;
    const std::optional<Polynomial> stride = strideOf(access.index);
    if (!stride)
      return add(call, Message::GatheredAccess,
                 {verb, slot.name, access.op == Op::Load ? "gather" : "scatter"});
    const uint64_t bytes = std::abs(int64_t{stride->literalPart()}) * access.scale;
    if (!stride->isLiteral() || bytes > slot.elementSize)
      return add(call, Message::UncoalescedAccess,
                 {verb, slot.name, stride->isLiteral() ? std::to_string(bytes) + " bytes" : "a row or more"});
    if (access.scale != slot.elementSize || access.displacement + access.size() > slot.elementSize)
      return;
    StructUse& use = structs_.try_emplace(access.root, &call, BitVector(slot.elementSize)).first->second;
    use.bytes.set(access.displacement, access.displacement + access.size());
  }

  void add(const CallInst& call, Message message, MessageArguments arguments) {
    const SourcePosition position = usersPosition(&call, source_);
    std::string text = messageText(message, arguments);
    remarks_.try_emplace({position.file, position.line, text},
                         KernelDiagnostic{KernelDiagnostic::Severity::Remark,
                                          {position, text},
                                          {{position, hintOf(message)}}});
  }

  const KernelForm& kernel_;
  const KernelSource& source_;
  std::array<Divergence, 2> divergence_;
  DominatorTree dominators_;
  LoopInfo loops_;
  Polynomials polynomials_;
  std::map<unsigned, StructUse> structs_;
  std::map<std::tuple<std::string, unsigned, std::string>, KernelDiagnostic> remarks_;
};

} // namespace

std::vector<KernelDiagnostic> findRemarks(const KernelForm& general, const InteriorKernel* interior,
                                          const KernelSource& source) {
  const KernelForm kernel = (interior ? interior->kernel : general).clone();
  return RemarkFinder(kernel, source).find();
}

} // namespace reamp::compiler
