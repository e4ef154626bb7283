#include "compiler/kernel/passes.h"
#include "compiler/lowering/block_operations.h"
#include "compiler/lowering/edge_cases.h"
#include "compiler/lowering/hidden_memory.h"
#include "compiler/lowering/steps.h"
#include "compiler/lowering/unrolling.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

/// The last round has found all that real kernels offer; this only bounds the time for others.
constexpr unsigned kMostRounds = 40;

/// LLVM's scalariser leaves casts between a vector and a number.
Value* castByElements(BitCastInst& cast) {
  IRBuilder<> builder(&cast);
  bool fromVector = cast.getSrcTy()->isVectorTy();
  auto* vector = llvm::cast<FixedVectorType>(fromVector ? cast.getSrcTy() : cast.getDestTy());
  unsigned elementBits = vector->getScalarSizeInBits();
  Type* narrow = builder.getIntNTy(elementBits);
  Type* wide = builder.getIntNTy(elementBits * vector->getNumElements());
  Value* result = Constant::getNullValue(fromVector ? wide : vector);
  for (uint64_t position = 0; position < vector->getNumElements(); ++position) {
    if (fromVector) {
      Value* element =
          builder.CreateBitCast(builder.CreateExtractElement(cast.getOperand(0), position), narrow);
      result = builder.CreateOr(builder.CreateShl(builder.CreateZExt(element, wide), position * elementBits),
                                result);
    } else {
      Value* bits =
          builder.CreateLShr(builder.CreateBitCast(cast.getOperand(0), wide), position * elementBits);
      result = builder.CreateInsertElement(
          result, builder.CreateBitCast(builder.CreateTrunc(bits, narrow), vector->getElementType()),
          position);
    }
  }
  return builder.CreateBitCast(result, cast.getDestTy());
}

/// Nor does it split the reductions of integers, which OpenCL's `any` and `all` become. Null for anything
/// else.
Value* reduceByElements(Instruction& instruction) {
  auto* call = dyn_cast<IntrinsicInst>(&instruction);
  if (!call || !call->getCalledFunction()->getName().starts_with("llvm.vector.reduce.") ||
      !call->getType()->isIntegerTy())
    return nullptr;
  IRBuilder<> builder(call);
  const unsigned opcode = getArithmeticReductionInstruction(call->getIntrinsicID());
  Value* result = builder.CreateExtractElement(call->getOperand(0), uint64_t{0});
  for (uint64_t position = 1;
       position < cast<FixedVectorType>(call->getOperand(0)->getType())->getNumElements(); ++position) {
    Value* element = builder.CreateExtractElement(call->getOperand(0), position);
    result = opcode == Instruction::ICmp
                 ? builder.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(call->getIntrinsicID()),
                                                 result, element)
                 : builder.CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), result, element);
  }
  return result;
}

void splitVectors(Function& function) {
  bool anyVector = false;
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    anyVector |= instruction.getType()->isVectorTy();
    auto* cast = dyn_cast<BitCastInst>(&instruction);
    if (cast && cast->getSrcTy()->isVectorTy() != cast->getDestTy()->isVectorTy())
      replaceInstruction(cast, castByElements(*cast));
    else if (Value* reduced = reduceByElements(instruction))
      replaceInstruction(&instruction, reduced);
  }
  if (anyVector)
    runPasses(function, "scalarizer");
}

/// SROA then splits them by member.
void moveAggregatePhisToMemory(Function& function) {
  for (BasicBlock& block : function)
    for (PHINode& phi : make_early_inc_range(block.phis()))
      if (phi.getType()->isAggregateType())
        DemotePHIToStack(&phi);
}

size_t countVariableUses(Function& function) {
  size_t count = 0;
  for (Instruction& instruction : function.getEntryBlock())
    count += isa<AllocaInst>(instruction) ? instruction.getNumUses() : 0;
  return count;
}

/// Returns whether another round may find more.
bool runRound(Function& function, const image::KernelImage& image, bool expandCopies) {
  size_t variableUses = countVariableUses(function);
  exposeMemory(function);
  bool changed = expandCopies && expandBlockOperations(function);
  moveAggregatePhisToMemory(function);
  runPasses(function, "sroa<preserve-cfg>");
  shareConstantArrays(function);
  changed |= hideMemory(function, image);
  splitVectors(function);
  zeroUndefinedValues(function);
  runPasses(function, "early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg");
  changed |= unrollShortLoops(function);
  return changed || countVariableUses(function) < variableUses;
}

} // namespace

void simplifyFunction(Lowering& lowering, Function& function) {
  runPasses(function, "unreachableblockelim");
  // Copies stay whole at first, because a pointer that is copied word by word no longer shows its root.
  for (bool expandCopies : {false, true})
    for (unsigned round = 0; round < kMostRounds && runRound(function, lowering.kernel.image, expandCopies);)
      ++round;
  runPasses(function, "loop-mssa(loop-rotate,licm),early-cse<memssa>,adce,simplifycfg");
}

void simplifyKernel(Lowering& lowering) {
  simplifyFunction(lowering, *lowering.kernel.entry);
}

} // namespace reamp::compiler
