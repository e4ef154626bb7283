#include "compiler/targets/cpu/kept_values.h"

#include "compiler/targets/cpu/vector_memory.h"

using namespace llvm;

namespace reamp::compiler {
namespace {

/// Narrow integers take a word, the width that vectors of them have in registers too.
Type* storedType(Type* type) {
  return type->isIntegerTy() ? type->getWithNewBitWidth(type->getIntegerBitWidth() <= 32 ? 32 : 64) : type;
}

} // namespace

Value* keptAddress(Lanes& lanes, const Frame& frame, const KeptValue& kept) {
  return lanes.CreatePtrAdd(frame.groupMemory, lanes.getInt64(kept.offset));
}

unsigned keptSize(const KeptValue& kept, unsigned width) {
  return kept.isTileWide
             ? 0
             : storedType(kept.type)->getScalarSizeInBits() / 8 * (kept.shape.isExact() ? 1 : width);
}

void emitKeep(LaneValues& values, const Frame& frame, const KeptValue& kept, Value* value, Value* mask) {
  Lanes& lanes = values.lanes;
  Type* stored = storedType(kept.type);
  if (kept.isTileWide)
    lanes.CreateStore(values.first(value), kept.next);
  else if (kept.shape.isExact())
    lanes.CreateStore(lanes.CreateSExtOrBitCast(values.first(value), stored),
                      keptAddress(lanes, frame, kept));
  else
    emitBlendedStore(lanes, lanes.CreateSExtOrBitCast(values.vector(value), lanes.vectorOf(stored)),
                     keptAddress(lanes, frame, kept), mask);
}

Value* emitRecall(Lanes& lanes, const Frame& frame, const KeptValue& kept) {
  if (kept.isTileWide)
    return lanes.read(kept.present);
  auto shaped = [&](Type* type) { return kept.shape.isExact() ? type : lanes.vectorOf(type); };
  Value* stored =
      lanes.CreateAlignedLoad(shaped(storedType(kept.type)), keptAddress(lanes, frame, kept), Align(4));
  return kept.type->isIntegerTy(1) ? lanes.CreateIsNeg(stored)
                                   : lanes.CreateTruncOrBitCast(stored, shaped(kept.type));
}

} // namespace reamp::compiler
