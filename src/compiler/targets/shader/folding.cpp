#include "compiler/kernel/passes.h"
#include "compiler/structure/stretches.h"
#include "compiler/targets/shader/steps.h"
#include "compiler/targets/shader/term.h"

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

bool isCheapToRecompute(const Instruction& instruction) {
  return is_contained({Op::LocalId, Op::TileId}, opOf(&instruction)) ||
         shaderOpOf(&instruction) == ShaderOp::InlineWord;
}

/// Builds this entry, in which no barrier stands under any condition but the loop's:
///
///     for (next = 0; next != kNoStretch; ) {
///       for (thread = own place; thread < tile's threads; thread += group's size)
///         run stretch `next` for `thread`;
///       barrier;  next = that of thread 0;  barrier;
///     }
class Folder {
public:
  explicit Folder(ShaderForm& shader)
      : shader_(shader), threads_(shader.kernel.tileThreads()), builder_(shader.kernel.module->getContext()),
        stretches_(splitAtBarriers(*shader.kernel.entry, isCheapToRecompute)) {}

  void fold() {
    layOutScratch();
    KernelForm& kernel = shader_.kernel;
    entry_ = Function::Create(kernel.entry->getFunctionType(), Function::ExternalLinkage, "folded",
                              *kernel.module);
    std::exchange(kernel.entry, entry_)->eraseFromParent();
    BasicBlock* start = addBlock("start");
    BasicBlock* round = addBlock("round");
    builder_.SetInsertPoint(start);
    Term group = get(ShaderOp::Group, 2) * get(ShaderOp::GroupCount, 1) + get(ShaderOp::Group, 1);
    groupStart_ = (group * get(ShaderOp::GroupCount, 0) + get(ShaderOp::Group, 0)) * words_;
    builder_.CreateBr(round);

    builder_.SetInsertPoint(round);
    PHINode* next = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    next->addIncoming(builder_.getInt32(0), start);
    emitThreadLoop(term(next));
    emitBarrier();
    Term following = term(nextStretchOf(number(0)).emit(builder_));
    emitBarrier();
    next->addIncoming(following, builder_.GetInsertBlock());
    BasicBlock* end = addBlock("end");
    builder_.CreateCondBr(following == kNoStretch, end, round);
    ReturnInst::Create(builder_.getContext(), end);
  }

private:
  Term term(Value* value) { return {builder_, value}; }
  Term number(unsigned value) { return term(builder_.getInt32(value)); }
  Term get(ShaderOp op, unsigned selector) { return term(emitShaderOp(builder_, op, selector)); }
  BasicBlock* addBlock(StringRef name) { return BasicBlock::Create(builder_.getContext(), name, entry_); }
  void emitBarrier() { emitOp(builder_, Op::Barrier, builder_.getVoidTy(), FenceGlobal); }

  /// The same word of all threads lies side by side, as a GPU likes it.
  void layOutScratch() {
    auto take = [&](unsigned words) { return std::exchange(words_, words_ + words); };
    for (Instruction* value : stretches_.kept)
      keptStarts_.push_back(take(threads_ * (value ? wordCount(value->getType()) : 1)));
    for (const WordArray& array : shader_.arrays)
      arrayStarts_.push_back(take(array.space == Space::Private ? threads_ * array.words
                                  : array.space == Space::Group ? array.words
                                                                : 0));
    scratch_ = shader_.addArray(Space::Scratch, "scratch");
    shader_.code.isFolded = true;
    shader_.code.groupMemorySize = 0;
    shader_.code.scratchSize = words_ * kWordBytes;
  }

  WordAccess keptWord(unsigned kept, unsigned word, Term thread) {
    return {.array = scratch_, .index = term(groupStart_) + thread + (keptStarts_[kept] + word * threads_)};
  }

  WordAccess nextStretchOf(Term thread) { return keptWord(kNextStretch, 0, thread); }

  void emitThreadLoop(Term next) {
    BasicBlock* before = builder_.GetInsertBlock();
    BasicBlock* header = addBlock("threads");
    BasicBlock* body = addBlock("thread");
    BasicBlock* latch = addBlock("next_thread");
    BasicBlock* after = addBlock("stretch_done");
    Value* first = get(ShaderOp::Thread, 0);
    builder_.CreateBr(header);

    builder_.SetInsertPoint(header);
    PHINode* thread = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    thread->addIncoming(first, before);
    builder_.CreateCondBr(term(thread) < threads_, body, after);

    builder_.SetInsertPoint(latch);
    thread->addIncoming(term(thread) + get(ShaderOp::GroupSize, 0), latch);
    builder_.CreateBr(header);

    // A thread that missed thread 0's barrier, as none may, has not kept the values that the stretch needs.
    builder_.SetInsertPoint(body);
    WordAccess own = nextStretchOf(term(thread));
    own.guard = next != 0;
    BasicBlock* dispatch = addBlock("dispatch");
    builder_.CreateCondBr(term(own.emit(builder_)) == next, dispatch, latch);
    SwitchInst* choice = SwitchInst::Create(next, latch, stretches_.functions.size(), dispatch);
    for (auto [stretchNumber, stretch] : enumerate(stretches_.functions)) {
      choice->addCase(builder_.getInt32(stretchNumber), &stretch->getEntryBlock());
      rewriteInstructions(stretch, [&](IRBuilderBase&, Instruction& instruction) {
        builder_.SetInsertPoint(&instruction);
        return isa<ReturnInst>(instruction) ? builder_.CreateBr(latch)
                                            : moveToScratch(instruction, term(thread));
      });
      entry_->splice(entry_->end(), stretch);
      stretch->eraseFromParent();
    }
    builder_.SetInsertPoint(after);
  }

  Value* moveToScratch(Instruction& instruction, Term thread) {
    if (auto access = WordAccess::of(&instruction))
      return moveToScratch(*access, thread);
    const auto& tile = shader_.kernel.image.tile;
    switch (opOf(&instruction)) {
    case Op::LocalId: {
      unsigned axis = selectorOf(&instruction);
      return thread / (axis == 0 ? 1 : axis == 1 ? tile[0] : tile[0] * tile[1]) % tile[axis];
    }
    case Op::Fence:
      return emitOp(builder_, Op::Fence, builder_.getVoidTy(), FenceGlobal);
    case Op::Keep: {
      Value* last = nullptr;
      for (auto [word, value] : enumerate(splitIntoWords(builder_, instruction.getOperand(1)))) {
        WordAccess access = keptWord(selectorOf(&instruction), word, thread);
        access.op = ShaderOp::Write;
        access.value = value;
        last = access.emit(builder_);
      }
      return last;
    }
    case Op::Recall: {
      SmallVector<Value*, 2> words;
      for (unsigned word = 0; word < wordCount(instruction.getType()); ++word)
        words.push_back(keptWord(selectorOf(&instruction), word, thread).emit(builder_));
      return joinWords(builder_, words, instruction.getType());
    }
    default:
      return nullptr;
    }
  }

  Value* moveToScratch(WordAccess access, Term thread) {
    Space space = shader_.arrays[access.array].space;
    if (space != Space::Group && space != Space::Private)
      return nullptr;
    Term index = space == Space::Group ? term(access.index) : term(access.index) * threads_ + thread;
    access.index = term(groupStart_) + index + arrayStarts_[access.array];
    access.array = scratch_;
    return access.emit(builder_);
  }

  ShaderForm& shader_;
  unsigned threads_;
  IRBuilder<> builder_;
  Stretches stretches_;
  Function* entry_ = nullptr;
  unsigned scratch_ = 0;
  unsigned words_ = 0; ///< Of one group.
  std::vector<unsigned> keptStarts_;
  std::vector<unsigned> arrayStarts_;
  Value* groupStart_ = nullptr;
};

} // namespace

void foldTile(ShaderForm& shader) {
  Folder(shader).fold();
  normalizeControlFlow(*shader.kernel.entry);
}

} // namespace reamp::compiler::shader
