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
///
/// In CUDA the threads may wait at different barriers, and `next` is the least of theirs.
class Folder {
public:
  Folder(ShaderForm& shader, const Abilities& abilities)
      : shader_(shader), abilities_(abilities), builder_(shader.kernel.module->getContext()),
        stretches_(splitAtBarriers(*shader.kernel.entry, isCheapToRecompute)) {}

  void fold() {
    KernelForm& kernel = shader_.kernel;
    entry_ = Function::Create(kernel.entry->getFunctionType(), Function::ExternalLinkage, "folded",
                              *kernel.module);
    Function* unfolded = std::exchange(kernel.entry, entry_);
    BasicBlock* start = addBlock("start");
    BasicBlock* round = addBlock("round");
    builder_.SetInsertPoint(start);
    threads_ = tileSize(0) * tileSize(1) * tileSize(2);
    const Term words = layOutScratch();
    unfolded->eraseFromParent();
    Term group = get(ShaderOp::Group, 2) * get(ShaderOp::GroupCount, 1) + get(ShaderOp::Group, 1);
    groupStart_ = (group * get(ShaderOp::GroupCount, 0) + get(ShaderOp::Group, 0)) * words;
    builder_.CreateBr(round);

    builder_.SetInsertPoint(round);
    PHINode* next = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    next->addIncoming(builder_.getInt32(0), start);
    const Term following = agreeOnNext(emitThreadLoop(term(next)));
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

  bool mayPart() const { return shader_.kernel.image.language == image::Language::Cuda; }

  Term gridWord(size_t offset) {
    return get(ShaderOp::InlineWord, (shader_.kernel.image.closureOffset + offset) / kWordBytes);
  }

  Term tileSize(unsigned axis) {
    const image::KernelImage& image = shader_.kernel.image;
    return image.hasLaunchTile ? gridWord(offsetof(image::GridHeader, tile) + axis * sizeof(uint32_t))
                               : number(image.tile[axis]);
  }

  /// The same word of all threads lies side by side, as a GPU likes it. Gives the words of one group.
  Term layOutScratch() {
    unsigned ofTile = mayPart() ? 1 : 0;
    unsigned ofThread = 0;
    auto take = [&](unsigned& part, unsigned words) -> Value* {
      const Term start = term(threads_) * ofThread + ofTile;
      part += words;
      return start;
    };
    for (Instruction* value : stretches_.kept)
      keptStarts_.push_back(take(ofThread, value ? wordCount(value->getType()) : 1));
    for (const WordArray& array : shader_.arrays)
      arrayStarts_.push_back(array.space == Space::Private ? take(ofThread, array.words)
                             : array.space == Space::Group ? take(ofTile, array.words)
                                                           : nullptr);
    const Term end = term(take(ofTile, 0));
    for (auto [array, start] : zip(shader_.arrays, arrayStarts_))
      if (array.space == Space::LaunchGroup)
        start = end;

    scratch_ = shader_.addArray(Space::Scratch, "scratch");
    arrayStarts_.push_back(nullptr);
    shader_.code.isFolded = true;
    shader_.code.groupMemorySize = 0;
    shader_.code.scratchSize = ofTile * kWordBytes;
    shader_.code.groupScratchSize = ofThread * kWordBytes;
    return shader_.kernel.image.isGrid() ? end + (gridWord(offsetof(image::GridHeader, tileMemory)) >> 2)
                                         : end;
  }

  WordAccess keptWord(unsigned kept, unsigned word, Term thread) {
    return {.array = scratch_,
            .index = term(groupStart_) + thread + (term(keptStarts_[kept]) + term(threads_) * word)};
  }

  WordAccess nextStretchOf(Term thread) { return keptWord(kNextStretch, 0, thread); }

  Term agreeOnNext(Term ownLeast) {
    emitBarrier();
    if (!mayPart()) {
      const Term following = term(nextStretchOf(number(0)).emit(builder_));
      emitBarrier();
      return following;
    }
    WordAccess least{ShaderOp::Write, scratch_, get(ShaderOp::Thread, 0) == 0U, groupStart_,
                     number(kNoStretch)};
    least.emit(builder_);
    emitBarrier();
    WordAccess{ShaderOp::Update, scratch_, nullptr, groupStart_, ownLeast, AtomicKind::UMin}.emit(builder_);
    emitBarrier();
    if (!abilities_.trustsAtomicResults)
      return term(WordAccess{.array = scratch_, .index = groupStart_}.emit(builder_));
    // An atomic passed the cache by, and so must this.
    return term(WordAccess{ShaderOp::Update, scratch_, nullptr, groupStart_, number(0), AtomicKind::Or}.emit(
        builder_));
  }

  /// Gives the least stretch that its threads then wait for.
  Term emitThreadLoop(Term next) {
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
    PHINode* least = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    least->addIncoming(number(kNoStretch), before);
    builder_.CreateCondBr(term(thread) < term(threads_), body, after);

    builder_.SetInsertPoint(latch);
    thread->addIncoming(term(thread) + get(ShaderOp::GroupSize, 0), latch);
    least->addIncoming(term(least).call(Intrinsic::umin, term(nextStretchOf(term(thread)).emit(builder_))),
                       latch);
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
    return term(least);
  }

  Value* moveToScratch(Instruction& instruction, Term thread) {
    if (auto access = WordAccess::of(&instruction))
      return moveToScratch(*access, thread);
    switch (opOf(&instruction)) {
    case Op::LocalId: {
      unsigned axis = selectorOf(&instruction);
      return thread /
             (axis == 0   ? number(1)
              : axis == 1 ? tileSize(0)
                          : tileSize(0) * tileSize(1)) %
             tileSize(axis);
    }
    case Op::Fence:
      return emitOp(builder_, Op::Fence, builder_.getVoidTy(), selectorOf(&instruction) | FenceGlobal);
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
    if (!arrayStarts_[access.array])
      return nullptr;
    Term index = space == Space::Private ? term(access.index) * term(threads_) + thread : term(access.index);
    access.index = term(groupStart_) + index + term(arrayStarts_[access.array]);
    access.array = scratch_;
    return access.emit(builder_);
  }

  ShaderForm& shader_;
  const Abilities& abilities_;
  IRBuilder<> builder_;
  Stretches stretches_;
  Function* entry_ = nullptr;
  unsigned scratch_ = 0;
  Value* threads_ = nullptr;
  std::vector<Value*> keptStarts_;
  std::vector<Value*> arrayStarts_; ///< Null for an array that stays where it is.
  Value* groupStart_ = nullptr;
};

} // namespace

void foldTile(ShaderForm& shader, const Abilities& abilities) {
  Folder(shader, abilities).fold();
  normalizeControlFlow(*shader.kernel.entry);
}

} // namespace reamp::compiler::shader
