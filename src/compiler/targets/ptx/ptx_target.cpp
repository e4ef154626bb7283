#include "compiler/targets/ptx/ptx_target.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/targets/ptx/nvvm_lowering.h"
#include "compiler/targets/ptx/pointers.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

/// Asked to store the low part of a register that holds a real, NVIDIA's assembler converts the number
/// instead of taking its bits. After a move it does as it should.
void moveBitsOfReals(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    Type* type = instruction.getType();
    if (!isa<BitCastInst>(instruction) || !type->isIntegerTy())
      continue;
    bool isWide = type->isIntegerTy(64);
    InlineAsm* move =
        InlineAsm::get(FunctionType::get(type, type, false), isWide ? "mov.b64 $0, $1;" : "mov.b32 $0, $1;",
                       isWide ? "=l,l" : "=r,r", false);
    IRBuilder<> builder(&instruction);
    CallInst* moved = builder.CreateCall(move, builder.Insert(instruction.clone()));
    moved->setDoesNotAccessMemory();
    replaceInstruction(&instruction, moved);
  }
}

bool addsDoublesAtomically(const Instruction& instruction) {
  return instruction.getType()->isDoubleTy() &&
         (isa<AtomicRMWInst>(instruction) || opOf(&instruction) == Op::Atomic);
}

TargetMachine& retarget(KernelForm& kernel) {
  // Maxwell is the oldest generation that current drivers compile for.
  const bool needsPascal = any_of(instructions(*kernel.entry), addsDoublesAtomically);
  TargetMachine& machine = targetMachine("nvptx64-nvidia-cuda", needsPascal ? "sm_60" : "sm_52", "+ptx62");
  Module& module = *kernel.module;
  StripDebugInfo(module);
  module.setModuleIdentifier("reamp");
  module.setSourceFileName("reamp");
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  return machine;
}

/// Two of the back end's passes take time by the square of a function's length.
struct WithoutQuadraticPasses : OptPassGate {
  bool isEnabled() const override { return true; }
  bool shouldRunPass(StringRef pass, StringRef) const override {
    return pass != "slsr" && pass != "nary-reassociate";
  }
};

image::Code writePtx(const KernelForm& kernel, TargetMachine& machine, const StageObserver& observe) {
  for (Function* function : kernel.functions())
    moveBitsOfReals(*function);
  observe("nvvm", *kernel.module);

  SmallString<0> text;
  raw_svector_ostream stream(text);
  legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::AssemblyFile))
    reportFatalInternalError("LLVM cannot write PTX");
  constexpr unsigned longKernel = 8000;
  LLVMContext& context = kernel.module->getContext();
  OptPassGate& usual = context.getOptPassGate();
  WithoutQuadraticPasses sparing;
  context.setOptPassGate(kernel.module->getInstructionCount() > longKernel ? sparing : usual);
  passes.run(*kernel.module);
  context.setOptPassGate(usual);

  image::Code code;
  code.target = image::Target::Ptx;
  code.entry = symbolStem(kernel.image);
  code.program = text.str();
  return code;
}

image::Code emitVariant(KernelForm kernel, uint32_t assumptions, const StageObserver& observe) {
  TargetMachine& machine = retarget(kernel);
  lowerToNvvm(kernel, symbolStem(kernel.image));
  for (Function* function : kernel.functions())
    runPasses(*function,
              "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),"
              "loop-unroll<O3;no-peeling>,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg",
              &machine);
  image::Code code = writePtx(kernel, machine, observe);
  code.assumptions = assumptions;
  return code;
}

} // namespace

std::vector<image::Code> emitPtx(const KernelForm& kernel, const StageObserver& observe) {
  if (kernel.isFast())
    return {emitVariant(kernel.clone(), image::AlignedSlots, observe)};
  // `reinterpret_as` can put a double at an odd word, and a misaligned access stops the GPU.
  KernelForm general = kernel.clone();
  std::vector<image::Code> variants;
  if (general.splitWideAccesses(RootKind::Slot))
    variants.push_back(emitVariant(kernel.clone(), image::AlignedSlots, observe));
  variants.push_back(emitVariant(std::move(general), 0, observe));
  return variants;
}

image::Code emitPtxWithPointers(KernelForm kernel, const StageObserver& observe) {
  TargetMachine& machine = retarget(kernel);
  describePointers(kernel, machine);
  lowerToNvvm(kernel, symbolStem(kernel.image));
  optimizeFully(*kernel.module, machine);
  image::Code code = writePtx(kernel, machine, observe);
  code.runsGrid = true;
  return code;
}

} // namespace reamp::compiler
