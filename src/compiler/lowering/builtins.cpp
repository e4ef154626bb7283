#include "compiler/kernel/intrinsics.h"
#include "compiler/lowering/hidden_memory.h"
#include "compiler/lowering/steps.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

// In the order of image::Site::WarpOperation, AtomicKind and NativeFunction.
constexpr StringLiteral kWarpOperations[] = {"sync", "shuffle", "ballot"};
constexpr StringLiteral kAtomics[] = {"add",  "and",  "or",   "xor",      "smin",
                                      "smax", "umin", "umax", "exchange", "compare_exchange"};
constexpr StringLiteral kNativeFunctions[] = {"sin", "cos", "exp2", "log2", "sqrt", "rsqrt"};

std::optional<unsigned> positionIn(ArrayRef<StringLiteral> table, StringRef prefix, StringRef name) {
  const auto* found = name.consume_front(prefix) ? llvm::find(table, name) : table.end();
  return found == table.end() ? std::nullopt : std::optional<unsigned>(found - table.begin());
}

class BuiltinLowering {
public:
  BuiltinLowering(const image::KernelImage& image, CallInst& call)
      : image_(image), call_(call), builder_(&call) {}

  /// Null if the name is not a builtin's.
  Value* lower(StringRef name) {
    if (name == "global_id")
      return forAxis([&](unsigned axis) { return globalId(axis); });
    if (name == "local_id")
      return forAxis([&](unsigned axis) { return localId(axis); });
    if (name == "tile_id")
      return forAxis([&](unsigned axis) { return tileId(axis); });
    if (name == "tile_size")
      return forAxis([&](unsigned axis) { return emitTileSize(builder_, image_, axis); });
    if (name == "tile_count")
      return forAxis([&](unsigned axis) { return gridWord(offsetof(image::GridHeader, tiles), axis); });
    if (name == "global_offset")
      return forAxis([&](unsigned axis) { return gridWord(offsetof(image::GridHeader, offset), axis); });
    if (name == "dimensions")
      return gridWord(offsetof(image::GridHeader, dimensions), 0);
    if (auto operation = positionIn(kWarpOperations, "warp_", name))
      return emitOp(builder_, Op::Warp, call_.getType(), *operation, SmallVector<Value*>(call_.args()));
    if (name == "barrier" || name == "fence") {
      auto* fences = dyn_cast<ConstantInt>(call_.getArgOperand(0));
      return emitOp(builder_, name == "barrier" && image_.isTiled() ? Op::Barrier : Op::Fence,
                    call_.getType(), fences ? fences->getZExtValue() : FenceTile | FenceGlobal);
    }
    if (name == "element" || name == "projection")
      return call_.getArgOperand(0);
    if (auto kind = positionIn(kAtomics, "atomic_", name))
      return emitHiddenAtomic(builder_, static_cast<AtomicKind>(*kind), call_.getArgOperand(0),
                              call_.getArgOperand(1),
                              call_.arg_size() > 2 ? call_.getArgOperand(2) : nullptr);
    if (auto function = positionIn(kNativeFunctions, "native_", name))
      return emitOp(builder_, Op::Native, call_.getType(), *function, call_.getArgOperand(0));
    return nullptr;
  }

private:
  /// The axis may become a constant only after inlining and unrolling.
  Value* forAxis(function_ref<Value*(unsigned)> id) {
    Value* result = builder_.getInt32(0);
    for (unsigned axis = 0; axis < std::min(image_.rank, 3U); ++axis)
      result = builder_.CreateSelect(builder_.CreateICmpEQ(call_.getArgOperand(0), builder_.getInt32(axis)),
                                     id(axis), result);
    return result;
  }

  Value* gridWord(size_t offset, unsigned axis) {
    CallInst* word = emitGridWord(builder_, image_, offset + axis * sizeof(uint32_t));
    word->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt::getSignedMinValue(32)));
    return word;
  }

  Value* idBelow(uint32_t end, Op op, unsigned axis) {
    if (end == 1)
      return builder_.getInt32(0);
    CallInst* id = emitOp(builder_, op, builder_.getInt32Ty(), axis);
    id->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, end)));
    return id;
  }

  Value* localId(unsigned axis) {
    return idBelow(image_.isTiled() ? image_.tile[axis] : 1, Op::LocalId, axis);
  }

  Value* tileId(unsigned axis) {
    if (!image_.isTiled())
      return globalId(axis);
    return idBelow(INT32_MAX / (image_.hasLaunchTile ? 1 : image_.tile[axis]), Op::TileId, axis);
  }

  Value* globalId(unsigned axis) {
    if (!image_.isTiled())
      return idBelow(axis == 2 && image_.rank > 3 ? UINT32_MAX : INT32_MAX, Op::GlobalId, axis);
    return builder_.CreateAdd(builder_.CreateMul(tileId(axis), emitTileSize(builder_, image_, axis)),
                              localId(axis));
  }

  const image::KernelImage& image_;
  CallInst& call_;
  IRBuilder<> builder_;
};

/// Before inlining, so that all calls of a function share its variable.
void lowerAnnotation(IntrinsicInst& annotation) {
  StringRef text;
  auto* variable = dyn_cast<AllocaInst>(annotation.getArgOperand(0)->stripPointerCasts());
  bool isTileStatic = getConstantStringInfo(annotation.getArgOperand(1), text) && text == "reamp.tile_static";
  replaceInstruction(&annotation, annotation.getArgOperand(0));
  if (!variable || !isTileStatic)
    return;
  Type* type = variable->getAllocatedType();
  auto* shared = new GlobalVariable(*variable->getModule(), type, false, GlobalValue::InternalLinkage,
                                    UndefValue::get(type), variable->getName(), nullptr,
                                    GlobalValue::NotThreadLocal, kTileAddressSpace);
  shared->setAlignment(variable->getAlign());
  replaceInstruction(variable, ConstantExpr::getAddrSpaceCast(shared, variable->getType()));
}

} // namespace

void lowerBuiltins(Lowering& lowering) {
  for (Function* function : lowering.kernel.functions()) {
    for (Instruction& instruction : make_early_inc_range(instructions(*function))) {
      auto* call = dyn_cast<CallInst>(&instruction);
      Function* callee = call ? call->getCalledFunction() : nullptr;
      if (!callee)
        continue;
      StringRef name = callee->getName();
      if (is_contained({Intrinsic::var_annotation, Intrinsic::ptr_annotation}, callee->getIntrinsicID()))
        lowerAnnotation(*cast<IntrinsicInst>(call));
      else if (name.consume_front("__reamp_"))
        if (Value* lowered = BuiltinLowering(lowering.kernel.image, *call).lower(name))
          replaceInstruction(call, lowered);
    }
    if (lowering.keepsPointers)
      continue;
    hideOrdering(*function);
    hideAddresses(*function, lowering.kernel.image.isGrid());
  }
}

} // namespace reamp::compiler
