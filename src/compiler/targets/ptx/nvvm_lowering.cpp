#include "compiler/targets/ptx/nvvm_lowering.h"

#include "compiler/kernel/intrinsics.h"
#include "image/launch_abi.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr Intrinsic::ID kThreadIndex[] = {Intrinsic::nvvm_read_ptx_sreg_tid_x,
                                          Intrinsic::nvvm_read_ptx_sreg_tid_y,
                                          Intrinsic::nvvm_read_ptx_sreg_tid_z};
constexpr Intrinsic::ID kBlockIndex[] = {Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
                                         Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                                         Intrinsic::nvvm_read_ptx_sreg_ctaid_z};
constexpr Intrinsic::ID kBlockSize[] = {Intrinsic::nvvm_read_ptx_sreg_ntid_x,
                                        Intrinsic::nvvm_read_ptx_sreg_ntid_y,
                                        Intrinsic::nvvm_read_ptx_sreg_ntid_z};
// In the order of NativeFunction. Direct3D flushes denormals too.
constexpr Intrinsic::ID kNativeFunctions[] = {
    Intrinsic::nvvm_sin_approx_ftz_f, Intrinsic::nvvm_cos_approx_ftz_f,  Intrinsic::nvvm_ex2_approx_ftz,
    Intrinsic::nvvm_lg2_approx_ftz_f, Intrinsic::nvvm_sqrt_approx_ftz_f, Intrinsic::nvvm_rsqrt_approx_ftz_f};

/// Lets the assembler merge neighbouring accesses into the widest.
constexpr Align kRootAlignment = Align::Constant<16>();

class NvvmLowering {
public:
  explicit NvvmLowering(KernelForm& kernel)
      : kernel_(kernel), image_(kernel.image), module_(*kernel.module), builder_(module_.getContext()) {}

  void run(const std::string& entryName) {
    // PTX allows fewer characters in a name than LLVM does.
    for (Function* function : kernel_.functions())
      function->setName("function");
    createEntry(entryName);
    for (Function* function : kernel_.functions()) {
      for (Instruction* instruction :
           SmallVector<Instruction*>(make_pointer_range(instructions(*function)))) {
        builder_.SetInsertPoint(instruction);
        if (Value* lowered = lower(*instruction))
          replaceInstruction(instruction, lowered);
      }
    }
  }

private:
  void createEntry(const std::string& name) {
    bool isInline = image_.argumentSize <= image::kMaxPtxParameterSize;
    Type* parameter =
        builder_.getPtrTy(isInline ? NVPTXAS::ADDRESS_SPACE_GENERIC : NVPTXAS::ADDRESS_SPACE_GLOBAL);
    Function* entry = Function::Create(FunctionType::get(builder_.getVoidTy(), parameter, false),
                                       Function::ExternalLinkage, name, module_);
    entry->setCallingConv(CallingConv::PTX_Kernel);
    entry->setConvergent();
    entry->setDoesNotThrow();
    // The limit makes the assembler leave enough registers for a whole block. In CUDA that is the program's
    // job.
    if (image_.isTiled() && !image_.hasLaunchTile)
      entry->addFnAttr("nvvm.maxntid",
                       join(map_range(image_.tile, [](uint32_t size) { return utostr(size); }), ","));
    else if (!image_.isTiled() || image_.language != image::Language::Cuda ||
             image_.mostThreads < image::kMostTileThreads)
      entry->addFnAttr("nvvm.maxntid",
                       utostr(image_.isTiled() ? image_.mostThreads : image::kMaxUntiledBlock));
    arguments_ = entry->getArg(0);
    AttrBuilder attributes(module_.getContext());
    attributes.addAlignmentAttr(image::kArgumentAlignment);
    if (isInline)
      attributes.addByValAttr(ArrayType::get(builder_.getInt8Ty(), image_.argumentSize));
    entry->addParamAttrs(0, attributes);

    builder_.SetInsertPoint(BasicBlock::Create(module_.getContext(), "start", entry));
    for (auto [number, root] : enumerate(kernel_.roots))
      starts_.push_back(createRoot(number, root));
    Value* isInDomain = computeIds();
    BasicBlock* end = BasicBlock::Create(module_.getContext(), "surplus", entry);
    builder_.CreateCondBr(isInDomain, &kernel_.entry->getEntryBlock(), end);
    ReturnInst::Create(module_.getContext(), end);
    entry->splice(entry->end(), kernel_.entry);
    std::exchange(kernel_.entry, entry)->eraseFromParent();
    adoptGlobals();
  }

  /// Only a kernel that has kept its pointers has any.
  void adoptGlobals() {
    if (GlobalVariable* block = module_.getNamedGlobal(kArgumentsName)) {
      convertUsersOfConstantsToInstructions({block});
      builder_.SetInsertPoint(&kernel_.entry->getEntryBlock().front());
      block->replaceAllUsesWith(builder_.CreateAddrSpaceCast(arguments_, block->getType()));
      block->eraseFromParent();
    }
    if (GlobalVariable* memory = module_.getNamedGlobal(kLaunchTileName)) {
      memory->replaceAllUsesWith(addLaunchTile());
      memory->eraseFromParent();
    }
  }

  GlobalVariable* addLaunchTile() {
    auto* memory = new GlobalVariable(module_, ArrayType::get(builder_.getInt8Ty(), 0), false,
                                      GlobalValue::ExternalLinkage, nullptr, "dynamic_shared", nullptr,
                                      GlobalValue::NotThreadLocal, NVPTXAS::ADDRESS_SPACE_SHARED);
    memory->setAlignment(kRootAlignment);
    return memory;
  }

  Value* createRoot(unsigned number, const Root& root) {
    Type* bytes = ArrayType::get(builder_.getInt8Ty(), std::max(root.size, 1U));
    auto global = [&](Constant* contents, unsigned space) {
      auto* variable = new GlobalVariable(module_, contents->getType(), root.kind == RootKind::Constant,
                                          GlobalValue::InternalLinkage, contents, "root" + Twine(number),
                                          nullptr, GlobalValue::NotThreadLocal, space);
      variable->setAlignment(kRootAlignment);
      return variable;
    };
    switch (root.kind) {
    case RootKind::Slot:
      return argument(builder_.getPtrTy(NVPTXAS::ADDRESS_SPACE_GLOBAL),
                      image::bindingOffset(number - image::kFirstSlotRoot));
    case RootKind::Constant: // Constant memory would serialise the threads that look up different entries.
      return global(ConstantDataArray::getString(module_.getContext(), root.contents, false),
                    NVPTXAS::ADDRESS_SPACE_GLOBAL);
    case RootKind::Tile:
      return root.isSizedByLaunch ? addLaunchTile()
                                  : global(UndefValue::get(bytes), NVPTXAS::ADDRESS_SPACE_SHARED);
    case RootKind::Private:
      return builder_.Insert(new AllocaInst(bytes, 0, nullptr, kRootAlignment));
    default:
      return arguments_;
    }
  }

  Value* argument(Type* type, uint64_t offset) {
    return emitArgumentLoad(builder_, arguments_, type, offset);
  }

  /// Returns whether the thread lies in the domain.
  Value* computeIds() {
    Type* word = builder_.getInt32Ty();
    Value* isInDomain = builder_.getTrue();
    for (unsigned axis = 0; axis < std::min(image_.rank, 3U); ++axis) {
      CallInst* local = builder_.CreateIntrinsic(word, kThreadIndex[axis], {});
      localIds_[axis] = local;
      blockIds_[axis] = builder_.CreateIntrinsic(word, kBlockIndex[axis], {});
      // A grid has room for any domain along axis 0.
      if (axis > 0)
        blockIds_[axis] = builder_.CreateAdd(
            blockIds_[axis], argument(word, offsetof(image::LaunchHeader, firstGroup) + axis * 4));
      if (image_.isTiled()) {
        local->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, image_.tile[axis])));
        continue;
      }
      Value* first =
          builder_.CreateMul(blockIds_[axis], builder_.CreateIntrinsic(word, kBlockSize[axis], {}));
      Value* size = argument(word, offsetof(image::LaunchHeader, size) + axis * 4);
      globalIds_[axis] = builder_.CreateAdd(first, local);
      // Only axis 2 of a higher rank can come near 2^32, where the sum may wrap.
      isInDomain = builder_.CreateAnd(axis == 2 && image_.rank > 3
                                          ? builder_.CreateICmpULT(local, builder_.CreateSub(size, first))
                                          : builder_.CreateICmpULT(globalIds_[axis], size),
                                      isInDomain);
    }
    return isInDomain;
  }

  /// Null if the instruction stays.
  Value* lower(Instruction& instruction) {
    if (auto access = Access::of(&instruction))
      return lowerAccess(instruction, *access);
    Type* type = instruction.getType();
    switch (opOf(&instruction)) {
    case Op::GlobalId:
      return globalIds_[selectorOf(&instruction)];
    case Op::LocalId:
      return localIds_[selectorOf(&instruction)];
    case Op::TileId:
      return blockIds_[selectorOf(&instruction)];
    case Op::Argument:
      return argument(type, selectorOf(&instruction));
    case Op::Barrier:
      return builder_.CreateIntrinsic(type, Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                                      builder_.getInt32(0));
    case Op::Fence:
      return builder_.CreateIntrinsic(type,
                                      selectorOf(&instruction) & FenceDevice ? Intrinsic::nvvm_membar_gl
                                                                             : Intrinsic::nvvm_membar_cta,
                                      {});
    case Op::Warp:
      return lowerWarpOperation(cast<CallInst>(instruction));
    case Op::Native:
      return builder_.CreateIntrinsic(type, kNativeFunctions[selectorOf(&instruction)],
                                      instruction.getOperand(1));
    default:
      return lowerConversion(instruction);
    }
  }

  Value* lowerWarpOperation(CallInst& call) {
    Type* word = builder_.getInt32Ty();
    Value* mask = call.getArgOperand(1);
    if (mask == builder_.getInt32(0)) {
      mask = builder_.CreateIntrinsic(word, Intrinsic::nvvm_activemask, {});
      if (selectorOf(&call) == image::Site::Ballot && call.getArgOperand(2) == builder_.getInt32(1))
        return mask;
    }
    if (selectorOf(&call) == image::Site::Shuffle)
      return builder_.CreateIntrinsic(
          word, Intrinsic::nvvm_shfl_sync_idx_i32,
          {mask, call.getArgOperand(2), call.getArgOperand(3), builder_.getInt32(image::kWarpSize - 1)});
    if (selectorOf(&call) == image::Site::Ballot)
      return builder_.CreateIntrinsic(word, Intrinsic::nvvm_vote_ballot_sync,
                                      {mask, builder_.CreateIsNotNull(call.getArgOperand(2))});
    builder_.CreateIntrinsic(builder_.getVoidTy(), Intrinsic::nvvm_bar_warp_sync, mask);
    return builder_.getInt32(0);
  }

  /// From float to 32 bits, the hardware saturates and gives 0 for NaN by itself.
  Value* lowerConversion(Instruction& instruction) {
    auto* call = dyn_cast<IntrinsicInst>(&instruction);
    if (!call || !is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat}, call->getIntrinsicID()) ||
        !call->getType()->isIntegerTy(32) || !call->getArgOperand(0)->getType()->isFloatTy())
      return nullptr;
    bool isSigned = call->getIntrinsicID() == Intrinsic::fptosi_sat;
    return builder_.CreateIntrinsic(
        call->getType(), isSigned ? Intrinsic::nvvm_f2i_rz : Intrinsic::nvvm_f2ui_rz, call->getArgOperand(0));
  }

  /// With a branch instead, each load would end a block, and no arithmetic could be fused across it.
  Value* emitPredicatedLoad(const Access& access) {
    Value* element =
        builder_.CreateGEP(ArrayType::get(builder_.getInt8Ty(), access.scale), starts_[access.root],
                           builder_.CreateZExt(access.index, builder_.getInt64Ty()));
    Value* isInRange = builder_.CreateICmpULT(access.index, access.limit);
    unsigned bits = access.size() * 8;
    std::string text =
        formatv("mov.b{0} $0, 0;\n\t@$2 ld.global.b{0} $0, [$1+{1}];", bits, access.displacement);
    auto* type =
        FunctionType::get(builder_.getIntNTy(bits), {element->getType(), isInRange->getType()}, false);
    // The optimiser goes by the call's attributes, but code generation orders only assembly with side
    // effects.
    const char* constraints = bits == 32 ? "=r,l,b,~{memory}" : "=l,l,b,~{memory}";
    CallInst* load = builder_.CreateCall(InlineAsm::get(type, text, constraints, true), {element, isInRange});
    load->setOnlyReadsMemory();
    load->setDoesNotThrow();
    load->addFnAttr(Attribute::WillReturn);
    return builder_.CreateBitCast(load, access.type);
  }

  /// The members of a struct can then be loaded as one, and through the cache for constant data.
  static void describeSlotAccess(Instruction& plain, const Access& access) {
    Align known =
        commonAlignment(commonAlignment(Align(image::kSlotAlignment), access.scale), access.displacement);
    setLoadStoreAlignment(&plain, std::max(known, getLoadStoreAlignment(&plain)));
    if (access.isInvariant)
      markInvariant(cast<LoadInst>(plain));
  }

  Value* lowerAccess(Instruction& call, const Access& access) {
    const RootKind kind = kernel_.roots[access.root].kind;
    if (access.op == Op::Load && access.limit && access.size() >= 4 && kind == RootKind::Slot)
      return emitPredicatedLoad(access);
    BasicBlock* head = call.getParent();
    if (access.limit)
      builder_.SetInsertPoint(
          SplitBlockAndInsertIfThen(builder_.CreateICmpULT(access.index, access.limit), &call, false));
    Value* element =
        builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt8Ty(), access.scale), starts_[access.root],
                                   builder_.CreateZExt(access.index, builder_.getInt64Ty()));
    Value* address = builder_.CreateInBoundsPtrAdd(element, builder_.getInt64(access.displacement));
    Value* value = emitPlainAccess(builder_, access, address, kind != RootKind::Private);
    if (kind == RootKind::Slot && kernel_.isFast() && access.op != Op::Atomic)
      describeSlotAccess(cast<Instruction>(*value), access);
    if (!access.limit || access.op == Op::Store)
      return value;
    PHINode* result = PHINode::Create(access.type, 2, "", call.getIterator());
    result->addIncoming(value, builder_.GetInsertBlock());
    result->addIncoming(Constant::getNullValue(access.type), head);
    return result;
  }

  KernelForm& kernel_;
  const image::KernelImage& image_;
  Module& module_;
  IRBuilder<> builder_;
  Value* arguments_ = nullptr;
  std::vector<Value*> starts_;
  std::array<Value*, 3> localIds_{};
  std::array<Value*, 3> blockIds_{};
  std::array<Value*, 3> globalIds_{};
};

} // namespace

void lowerToNvvm(KernelForm& kernel, const std::string& entryName) {
  NvvmLowering(kernel).run(entryName);
}

} // namespace reamp::compiler
