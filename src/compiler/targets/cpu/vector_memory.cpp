#include "compiler/targets/cpu/vector_memory.h"

#include "compiler/targets/cpu/guesses.h"
#include "image/launch_abi.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr unsigned kWord = 4;
constexpr unsigned kShortestPrefetch = 192;
constexpr unsigned kPrefetchAlongRow = 2048;
constexpr unsigned kStepsAhead = 2;
constexpr unsigned kMostShuffledMembers = 8;

/// A slot's address is only as aligned as a word.
Align alignmentOf(const Type* type) {
  return Align(std::min(type->getScalarSizeInBits() / 8, kWord));
}

class AccessEmitter {
public:
  AccessEmitter(LaneValues& values, const Frame& frame, const Access& access, Value* mask)
      : values_(values), lanes_(values.lanes), frame_(frame), access_(access),
        root_(frame.kernel.roots[access.root]), mask_(mask), shape_(values.shapes.of(access.index)),
        alignment_(alignmentOf(access.type)), start_(startOfRoot(frame)), isFast_(frame.kernel.isFast()),
        isOneRow_(frame.kernel.image.rank == 1 && frame.kernel.walk.tileWidth > lanes_.width),
        nextTileBytes_(frame.kernel.walk.tileWidth * access.scale) {}

  Value* emit() {
    if (access_.op == Op::Atomic)
      return isFast_ && (root_.kind == RootKind::Tile || root_.isCounters) ? emitUnsharedAtomic()
                                                                           : emitAtomic();
    if (root_.kind == RootKind::Private)
      return shape_.isUniform() && access_.size() == kWord ? emitPrivateWords() : emitScattered();
    if (shape_.isUniform())
      return emitUniform();
    if (root_.kind == RootKind::Flat) // What lies beside an address may not exist.
      return emitScattered();
    int64_t leastStride = isLoad() ? 0 : 1;
    return shape_.hasStride() && shape_.stride >= leastStride && shape_.stride <= INT16_MAX ? emitStrided()
                                                                                            : emitScattered();
  }

  void emitStructs(Value* structs) {
    lanes_.CreateAlignedStore(structs, addressOf(values_.first(access_.index)), alignment_);
  }

private:
  bool isLoad() const { return access_.op == Op::Load; }
  bool isShared() const { return root_.kind == RootKind::Slot || root_.kind == RootKind::Flat; }
  Type* vectorType() const { return lanes_.vectorOf(access_.type); }
  Value* nothing(Type* type) const { return isLoad() ? Constant::getNullValue(type) : nullptr; }
  Value* advance(Value* pointer, int64_t bytes) {
    return lanes_.CreatePtrAdd(pointer, lanes_.getInt64(bytes));
  }

  Value* load(Type* type, Value* address) {
    LoadInst* loaded = lanes_.CreateAlignedLoad(type, address, alignment_);
    if (access_.isInvariant)
      markInvariant(*loaded);
    return loaded;
  }

  Value* startOfRoot(const Frame& frame) {
    switch (root_.kind) {
    case RootKind::Slot:
      return emitArgumentLoad(lanes_, frame.arguments, lanes_.getPtrTy(),
                              image::bindingOffset(access_.root - image::kFirstSlotRoot));
    case RootKind::Flat:
      return lanes_.CreateIntToPtr(lanes_.getInt64(kFirstFlatAddress), lanes_.getPtrTy());
    case RootKind::Constant:
      return frame.tables[access_.root];
    case RootKind::Tile:
      return advance(frame.scratch, frame.rootOffsets[access_.root]);
    case RootKind::Private:
      return advance(frame.groupMemory, frame.rootOffsets[access_.root]);
    default:
      return frame.arguments;
    }
  }

  Value* elementAt(Value* start, Value* wideIndex) {
    Type* element = ArrayType::get(lanes_.getInt8Ty(), access_.scale);
    if (wideIndex->getType()->isVectorTy())
      return lanes_.CreateGEP(element, advance(start, access_.displacement), wideIndex);
    // Neighbours then share one register.
    return advance(lanes_.CreateGEP(element, start, wideIndex), access_.displacement);
  }

  Value* addressOf(Value* index) {
    return elementAt(start_, lanes_.CreateZExt(index, index->getType()->getWithNewBitWidth(64)));
  }

  /// In a root of fixed size, where it fits 32 bits.
  Value* byteOffset(Value* index) {
    Type* type = index->getType()->getWithNewBitWidth(32);
    return lanes_.CreateAdd(
        lanes_.CreateMul(lanes_.CreateTrunc(index, type), ConstantInt::get(type, access_.scale)),
        ConstantInt::get(type, access_.displacement));
  }

  Value* isInRange(Value* index) {
    if (!access_.limit)
      return nullptr;
    return lanes_.CreateICmpULT(index, index->getType()->isVectorTy() ? values_.vector(access_.limit)
                                                                      : values_.first(access_.limit));
  }

  Value* emitUniform() {
    Value* index = values_.first(access_.index);
    auto perform = [&]() -> Value* {
      if (isLoad())
        return load(access_.type, addressOf(index));
      return lanes_.CreateAlignedStore(lastActiveValue(), addressOf(index), alignment_);
    };
    return lanes_.expect(isInRange(index), perform, [&] { return nothing(access_.type); });
  }

  Value* lastActiveValue() {
    if (values_.shapes.of(access_.value).isUniform())
      return values_.first(access_.value);
    Value* leadingZeros = lanes_.CreateBinaryIntrinsic(Intrinsic::ctlz, lanes_.bits(mask_), lanes_.getTrue());
    return lanes_.CreateExtractElement(values_.vector(access_.value),
                                       lanes_.CreateSub(lanes_.getInt32(31), leadingZeros));
  }

  Value* emitPrivateWords() {
    Value* index = values_.first(access_.index);
    auto perform = [&]() -> Value* {
      Value* address =
          lanes_.CreatePtrAdd(start_, lanes_.CreateMul(byteOffset(index), lanes_.getInt32(lanes_.width)));
      if (isLoad())
        return lanes_.CreateAlignedLoad(vectorType(), address, alignment_);
      emitBlendedStore(lanes_, values_.vector(access_.value), address, mask_);
      return nullptr;
    };
    return lanes_.expect(isInRange(index), perform, [&] { return nothing(vectorType()); });
  }

  /// Where the stride is as expected and every lane is in range, active or not, no lane needs a test.
  Value* emitStrided() {
    int64_t byteStride = shape_.stride * access_.scale;
    bool isContiguous = byteStride == access_.size();
    CheckedGuess index = checkGuess(values_, access_.index);
    Type* indexType = access_.index->getType();

    // An access that needs no limit has its active lanes in range; padding covers the others.
    Value* limit = access_.limit ? values_.first(access_.limit) : nullptr;
    bool isUnchecked = !limit && !isAllLanes(mask_) && !(isContiguous && root_.kind == RootKind::Tile);
    if (isUnchecked && root_.kind != RootKind::Slot)
      limit = ConstantInt::get(indexType,
                               (root_.size - access_.size() - access_.displacement) / access_.scale + 1);
    Value* isUsual = index.holds;
    if (limit) {
      Value* span = ConstantInt::get(indexType, shape_.stride * (lanes_.width - 1));
      Value* firstLimit = lanes_.CreateBinaryIntrinsic(Intrinsic::usub_sat, limit, span);
      isUsual = lanes_.both(isUsual, lanes_.CreateICmpULT(index.first, firstLimit));
    }
    bool takesMask = isContiguous && (lanes_.level.hasGather || root_.kind == RootKind::Tile);
    bool loadsUnderMask = isUnchecked && !limit;
    if (isLoad() ? loadsUnderMask && !takesMask : !takesMask && !isAllLanes(mask_))
      isUsual = lanes_.both(isUsual, lanes_.all(mask_));

    auto perform = [&] {
      Value* address = limit ? addressOf(index.first)
                             : elementAt(start_, lanes_.CreateSExt(index.first, lanes_.getInt64Ty()));
      bool isMasked = takesMask && (!isLoad() || loadsUnderMask);
      if (isContiguous)
        return emitContiguous(address, isMasked ? mask_ : lanes_.allLanes());
      return readsSmallStructs() ? emitShuffled(address) : emitEachLane(address, byteStride);
    };
    return lanes_.expect(isUsual, perform, [&] { return emitScattered(true); });
  }

  /// Tiles leave more streams through memory than the processor follows by itself.
  void prefetchAfter(Value* address) {
    Value* ahead = lanes_.getInt64(
        frame_.kernel.image.rank == 1 ? kPrefetchAlongRow : std::max(nextTileBytes_, kShortestPrefetch));
    if (isOneRow_) {
      // It goes on as it came, to the next tile or through a striding loop.
      AllocaInst* previous = lanes_.variable(lanes_.getInt64Ty());
      IRBuilder<>(previous->getParent(), std::next(previous->getIterator()))
          .CreateStore(lanes_.getInt64(0), previous);
      Value* own = lanes_.CreatePtrToInt(address, lanes_.getInt64Ty());
      ahead = lanes_.CreateMul(lanes_.CreateSub(own, lanes_.read(previous)), lanes_.getInt64(kStepsAhead));
      lanes_.CreateStore(own, previous);
    }
    lanes_.CreateIntrinsic(
        Intrinsic::prefetch, address->getType(),
        {lanes_.CreatePtrAdd(address, ahead), lanes_.getInt32(0), lanes_.getInt32(3), lanes_.getInt32(1)});
  }

  Value* emitContiguous(Value* address, Value* mask) {
    if (nextTileBytes_ != 0 && root_.kind == RootKind::Slot && isAllLanes(mask) && (isLoad() || !mayStream()))
      prefetchAfter(address);
    if (isLoad() && !isAllLanes(mask))
      return lanes_.CreateMaskedLoad(vectorType(), address, alignment_, mask, nothing(vectorType()));
    if (isLoad())
      return load(vectorType(), address);
    Value* value = values_.vector(access_.value);
    auto whole = [&] { return lanes_.CreateAlignedStore(value, address, alignment_); };
    auto masked = [&] { return lanes_.CreateMaskedStore(value, address, alignment_, mask); };
    if (isAllLanes(mask))
      return mayStream() ? emitStreamable(value, address) : whole();
    if (lanes_.level.hasMaskBits)
      return masked();
    if (root_.kind != RootKind::Tile)
      return lanes_.expect(lanes_.all(mask), whole, masked); // AMD's masked stores are slow
    emitBlendedStore(lanes_, value, address, mask);
    return nullptr;
  }

  bool mayStream() const {
    return frame_.mayStream && root_.kind == RootKind::Slot && access_.size() >= kWord &&
           !frame_.kernel.image.slots[access_.root - image::kFirstSlotRoot].read;
  }

  /// An ordinary store first reads its cache line from memory.
  Value* emitStreamable(Value* vector, Value* address) {
    Value* mask = emitArgumentLoad(lanes_, frame_.arguments, lanes_.getInt32Ty(),
                                   image::bindingOffset(access_.root - image::kFirstSlotRoot) +
                                       offsetof(image::SlotBinding, streamingMask));
    Value* bits = lanes_.CreateAnd(lanes_.CreatePtrToInt(address, lanes_.getInt64Ty()),
                                   lanes_.CreateSExt(mask, lanes_.getInt64Ty()));
    auto stream = [&] {
      StoreInst* store = lanes_.CreateAlignedStore(vector, address, Align(image::kStreamingAlignment));
      store->setMetadata(LLVMContext::MD_nontemporal,
                         MDNode::get(lanes_.getContext(), ConstantAsMetadata::get(lanes_.getInt32(1))));
      // Keeps the optimiser from merging it with the ordinary one.
      lanes_.CreateIntrinsic(Intrinsic::sideeffect, {});
      return store;
    };
    return lanes_.expect(
        lanes_.CreateIsNotNull(bits), [&] { return lanes_.CreateAlignedStore(vector, address, alignment_); },
        stream);
  }

  bool readsSmallStructs() const {
    return isLoad() && root_.kind == RootKind::Slot && shape_.stride == 1 && access_.size() >= kWord &&
           access_.scale % access_.size() == 0 && access_.scale <= kMostShuffledMembers * access_.size();
  }

  /// The loads of one struct's members then become one.
  Value* emitShuffled(Value* address) {
    const unsigned members = access_.scale / access_.size();
    const unsigned offset = access_.displacement % access_.scale;
    Value* structs =
        load(FixedVectorType::get(access_.type, lanes_.width * members), advance(address, -int64_t{offset}));
    return lanes_.CreateShuffleVector(structs,
                                      createStrideMask(offset / access_.size(), members, lanes_.width));
  }

  Value* emitEachLane(Value* address, int64_t byteStride) {
    if (byteStride == 0)
      return lanes_.splat(lanes_.CreateAlignedLoad(access_.type, address, alignment_));
    Value* vector = isLoad() ? PoisonValue::get(vectorType()) : values_.vector(access_.value);
    for (int64_t lane = 0; lane < lanes_.width; ++lane) {
      Value* own = advance(address, lane * byteStride);
      if (isLoad())
        vector =
            lanes_.CreateInsertElement(vector, lanes_.CreateAlignedLoad(access_.type, own, alignment_), lane);
      else
        lanes_.CreateAlignedStore(lanes_.CreateExtractElement(vector, lane), own, alignment_);
    }
    return isLoad() ? vector : nullptr;
  }

  /// In a form that a gather with signed 32-bit indices can take, where there is one.
  Value* addressesOf(Value* indices) {
    Type* wide = lanes_.vectorOf(lanes_.getInt64Ty());
    if (root_.kind == RootKind::Private) {
      Value* offsets = byteOffset(indices);
      Value* word = lanes_.CreateMul(lanes_.CreateAnd(offsets, ~(kWord - 1)),
                                     lanes_.splat(lanes_.getInt32(lanes_.width)));
      Value* own = lanes_.CreateAdd(word, lanes_.steps(lanes_.getInt32Ty(), kWord));
      if (access_.size() < kWord)
        own = lanes_.CreateAdd(own, lanes_.CreateAnd(offsets, kWord - 1));
      return lanes_.CreatePtrAdd(start_, lanes_.CreateSExt(own, wide));
    }
    if (!isShared())
      return lanes_.CreatePtrAdd(start_, lanes_.CreateSExt(byteOffset(indices), wide));
    if (!access_.index->getType()->isIntegerTy(32) || !lanes_.level.hasGather)
      return addressOf(indices);
    constexpr uint32_t half = 1U << 31;
    return elementAt(advance(start_, int64_t{half} * access_.scale),
                     lanes_.CreateSExt(lanes_.CreateXor(indices, half), wide));
  }

  Value* emitScattered(bool afterFailedGuess = false) {
    Value* indices =
        afterFailedGuess ? values_.freshVector(access_.index, mask_) : values_.vector(access_.index);
    Value* active = lanes_.both(mask_, isInRange(indices));
    Value* addresses = addressesOf(indices);
    Value* mask = active;
    // Without the instruction, LLVM would branch for each lane.
    if (access_.size() < kWord || !(isLoad() ? lanes_.level.hasGather : lanes_.level.hasMaskBits)) {
      addresses = lanes_.CreateSelect(active, addresses, lanes_.splat(lanes_.sink()));
      mask = lanes_.allLanes();
    }
    if (!isLoad())
      return lanes_.CreateMaskedScatter(values_.vector(access_.value), addresses, alignment_, mask);
    Value* zeros = nothing(vectorType());
    Value* gathered = lanes_.CreateMaskedGather(vectorType(), addresses, alignment_, mask, zeros);
    return mask == active ? gathered : lanes_.CreateSelect(active, gathered, zeros);
  }

  /// No other worker sees the memory of a tile, or a copy of counters.
  Value* emitUnsharedAtomic() {
    Value* active = lanes_.both(mask_, isInRange(values_.vector(access_.index)));
    return lanes_.expect(
        isAllLanes(active) ? nullptr : lanes_.all(active), [&] { return emitAtomicOnEachLane(); },
        [&] { return emitAtomic(); });
  }

  Value* emitAtomicOnEachLane() {
    // Lanes leave a register more quickly in pairs, which the freeze keeps LLVM from splitting.
    Value* offsets = byteOffset(values_.vector(access_.index));
    if (lanes_.width > 1)
      offsets = lanes_.CreateBitCast(offsets, FixedVectorType::get(lanes_.getInt64Ty(), lanes_.width / 2));
    Value* operands = values_.vector(access_.value);
    Value* expected = values_.vector(access_.expected);
    Value* results = PoisonValue::get(vectorType());
    for (uint64_t lane = 0; lane < lanes_.width; ++lane) {
      Access single = access_;
      single.value = lanes_.CreateExtractElement(operands, lane);
      single.expected = lanes_.CreateExtractElement(expected, lane);
      Value* pair = lanes_.CreateFreeze(lanes_.CreateExtractElement(offsets, lane / 2));
      Value* offset = lanes_.CreateTrunc(lanes_.CreateLShr(pair, lane % 2 * 32), lanes_.getInt32Ty());
      Value* address = lanes_.CreatePtrAdd(start_, lanes_.CreateZExt(offset, lanes_.getInt64Ty()));
      results = lanes_.CreateInsertElement(results, emitPlainAccess(lanes_, single, address, false), lane);
    }
    return results;
  }

  Value* emitAtomic() {
    Value* indices = values_.vector(access_.index);
    Value* pending = lanes_.bits(lanes_.both(mask_, isInRange(indices)));
    auto inMemory = [&](Value* vector) {
      AllocaInst* copy = lanes_.variable(vector->getType());
      lanes_.CreateStore(vector, copy);
      return copy;
    };
    AllocaInst* addresses = inMemory(addressesOf(indices));
    AllocaInst* operands = inMemory(values_.vector(access_.value));
    AllocaInst* expected = inMemory(values_.vector(access_.expected));
    AllocaInst* results = inMemory(Constant::getNullValue(vectorType()));
    AllocaInst* left = inMemory(pending);

    BasicBlock* body = lanes_.newBlock("atomic");
    BasicBlock* end = lanes_.newBlock("atomics_done");
    lanes_.CreateCondBr(lanes_.CreateIsNotNull(pending), body, end);
    lanes_.SetInsertPoint(body);
    Value* bits = lanes_.read(left);
    Value* lane = lanes_.CreateBinaryIntrinsic(Intrinsic::cttz, bits, lanes_.getTrue());
    auto own = [&](Type* type, AllocaInst* vector) {
      return lanes_.CreateLoad(type, lanes_.CreateGEP(type, vector, lane));
    };
    Access single = access_;
    single.value = own(access_.type, operands);
    single.expected = own(access_.type, expected);
    Value* old =
        emitPlainAccess(lanes_, single, own(lanes_.getPtrTy(), addresses), isShared() && !root_.isCounters);
    lanes_.CreateStore(old, lanes_.CreateGEP(access_.type, results, lane));
    Value* rest = lanes_.CreateAnd(bits, lanes_.CreateSub(bits, lanes_.getInt32(1)));
    lanes_.CreateStore(rest, left);
    lanes_.CreateCondBr(lanes_.CreateIsNotNull(rest), body, end);
    lanes_.SetInsertPoint(end);
    return lanes_.read(results);
  }

  LaneValues& values_;
  Lanes& lanes_;
  const Frame& frame_;
  const Access& access_;
  const Root& root_;
  Value* mask_;
  Shape shape_;
  Align alignment_;
  Value* start_;
  bool isFast_;
  bool isOneRow_;
  unsigned nextTileBytes_;
};

} // namespace

Value* emitVectorAccess(LaneValues& values, const Frame& frame, const Access& access, Value* mask) {
  return AccessEmitter(values, frame, access, mask).emit();
}

void emitStructStore(LaneValues& values, const Frame& frame, const Access& first, Value* structs) {
  AccessEmitter(values, frame, first, values.lanes.allLanes()).emitStructs(structs);
}

void emitBlendedStore(Lanes& lanes, Value* vector, Value* address, Value* mask) {
  Align alignment = alignmentOf(vector->getType());
  if (!isAllLanes(mask))
    vector = lanes.CreateSelect(mask, vector, lanes.CreateAlignedLoad(vector->getType(), address, alignment));
  lanes.CreateAlignedStore(vector, address, alignment);
}

} // namespace reamp::compiler
