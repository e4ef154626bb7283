#include "compiler/lowering/math_library.h"

#include "compiler/builtins/bitcode.h"
#include "compiler/kernel/importer.h"
#include "compiler/kernel/intrinsics.h"
#include "compiler/lowering/edge_cases.h"
#include "compiler/lowering/steps.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr const char* kLibclcTrouble = "cannot use libclc's math library: ";
constexpr StringLiteral kMathPrefix = "__reamp_math_";

/// `float __reamp_math_frexp_f32(float, int*)` is `_Z5frexpfPi`.
std::string openClSymbol(const Function& declaration) {
  auto [name, width] = declaration.getName().drop_front(kMathPrefix.size()).rsplit('_');
  const char* real = width == "f64" ? "d" : "f";
  bool pointsToReal = name == "modf" || name == "sincos" || name == "fract";
  std::string symbol = ("_Z" + Twine(name.size()) + name).str();
  for (Type* parameter : declaration.getFunctionType()->params()) {
    if (parameter->isPointerTy())
      symbol.append("P").append(pointsToReal ? real : "i");
    else if (name == "nan")
      symbol += parameter->isIntegerTy(64) ? "m" : "j";
    else
      symbol += parameter->isIntegerTy() ? "i" : real;
  }
  return symbol;
}

/// The library needs the product's low digits, but can bear a second rounding of them. Where fma must be
/// emulated, that is far cheaper.
void allowNearFma(Function& function) {
  for (Instruction& instruction : instructions(function))
    if (auto* call = dyn_cast<IntrinsicInst>(&instruction); call && call->getIntrinsicID() == Intrinsic::fma)
      call->setHasApproxFunc(true);
}

Function* definitionIn(Module& library, StringRef symbol) {
  Function* function = library.getFunction(symbol);
  return function && !function->isDeclaration() ? function : nullptr;
}

/// What <cmath> makes of some functions, and the kernel form lacks.
constexpr Intrinsic::ID kLibraryIntrinsics[] = {
    Intrinsic::sin,    Intrinsic::cos,     Intrinsic::tan,      Intrinsic::asin,  Intrinsic::acos,
    Intrinsic::atan,   Intrinsic::atan2,   Intrinsic::sinh,     Intrinsic::cosh,  Intrinsic::tanh,
    Intrinsic::exp,    Intrinsic::exp2,    Intrinsic::exp10,    Intrinsic::log,   Intrinsic::log2,
    Intrinsic::log10,  Intrinsic::pow,     Intrinsic::ldexp,    Intrinsic::lrint, Intrinsic::llrint,
    Intrinsic::lround, Intrinsic::llround, Intrinsic::nearbyint};

void callLibraryForMath(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    auto* call = dyn_cast<IntrinsicInst>(&instruction);
    if (call ? !is_contained(kLibraryIntrinsics, call->getIntrinsicID())
             : instruction.getOpcode() != Instruction::FRem)
      continue;
    const SmallVector<Value*> arguments(call ? call->args() : instruction.operands());
    const SmallVector<Type*> types(map_range(arguments, std::mem_fn(&Value::getType)));
    const StringRef name = call ? Intrinsic::getBaseName(call->getIntrinsicID()).rsplit('.').second : "fmod";
    const FunctionCallee callee =
        function.getParent()->getOrInsertFunction((name + (types[0]->isFloatTy() ? "f" : "")).str(),
                                                  FunctionType::get(instruction.getType(), types, false));
    replaceInstruction(&instruction, IRBuilder<>(&instruction).CreateCall(callee, arguments));
  }
}

} // namespace

MathLibrary::MathLibrary(LLVMContext& context) : context_(context) {}

MathLibrary::~MathLibrary() = default;

Expected<Function*> MathLibrary::findInLibclc(StringRef symbol) {
  if (!libclc_) {
    auto bytes = MemoryBuffer::getFile(REAMP_LIBCLC, false, false);
    if (!bytes)
      return createFileError(REAMP_LIBCLC, bytes.getError());
    if (Error error = getOwningLazyBitcodeModule(std::move(*bytes), context_).moveInto(libclc_))
      return createFileError(REAMP_LIBCLC, std::move(error));
  }
  return definitionIn(*libclc_, symbol);
}

Function* MathLibrary::findBuiltin(StringRef symbol) {
  if (!builtins_)
    builtins_ = cantFail(getLazyBitcodeModule({builtinsBitcode(), "builtins"}, context_));
  return definitionIn(*builtins_, symbol);
}

void linkBuiltinLibrary(Lowering& lowering) {
  KernelForm& kernel = lowering.kernel;
  if (!kernel.image.isGrid())
    return;
  for (Function* function : kernel.functions())
    callLibraryForMath(*function);
  Importer importer(*kernel.module);
  // The functions that an import brings along stand later in the list.
  for (Function& declaration : *kernel.module) {
    if (!declaration.isDeclaration() || declaration.isIntrinsic() || declaration.use_empty())
      continue;
    Function* own = lowering.math.findBuiltin(declaration.getName());
    // On Windows, `long` has 32 bits.
    if (own && own->getReturnType()->isIntegerTy(64) && declaration.getReturnType()->isIntegerTy(32))
      own = lowering.math.findBuiltin((declaration.getName() + "_32").str());
    Function* found = own;
    if (!own && kernel.image.language == image::Language::OpenCl)
      if (Error error = lowering.math.findInLibclc(declaration.getName()).moveInto(found))
        return lowering.fail(nullptr, kLibclcTrouble + toString(std::move(error)));
    if (!found || found->getFunctionType() != declaration.getFunctionType())
      continue;
    const size_t known = kernel.functions().size();
    declaration.replaceAllUsesWith(importer.import(*found));
    for (const std::vector<Function*> all = kernel.functions(); Function* added : drop_begin(all, known)) {
      added->addFnAttr(kOfLibrary);
      if (!own)
        allowNearFma(*added);
      for (Instruction& instruction : instructions(added))
        if (instruction.getOpcode() == Instruction::FDiv && added->getName().contains("fast_divide"))
          instruction.setHasApproxFunc(true);
    }
  }
}

void linkMathLibrary(Lowering& lowering) {
  Module& module = *lowering.kernel.module;
  size_t ownFunctions = lowering.kernel.functions().size();
  std::vector<Function*> wanted;
  for (Function& function : module)
    if (function.isDeclaration() && function.getName().starts_with(kMathPrefix))
      wanted.push_back(&function);

  Importer importer(module);
  for (Function* declaration : wanted) {
    const std::string symbol = openClSymbol(*declaration);
    Expected<Function*> found = lowering.math.findInLibclc(symbol);
    if (!found || !*found)
      return lowering.fail(
          nullptr, kLibclcTrouble + (found ? "it has no function " + symbol : toString(found.takeError())));
    declaration->replaceAllUsesWith(importer.import(**found));
    declaration->eraseFromParent();
  }

  // The library fuses where it means to, and must not fuse with its caller's arithmetic.
  std::vector<Function*> functions = lowering.kernel.functions();
  for (Function* function : drop_begin(functions, ownFunctions)) {
    withdrawPromises(*function, false);
    allowNearFma(*function);
  }
}

} // namespace reamp::compiler
