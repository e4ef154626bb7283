#include "compiler/lowering/math_library.h"

#include "compiler/kernel/importer.h"
#include "compiler/lowering/edge_cases.h"
#include "compiler/lowering/steps.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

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

} // namespace

MathLibrary::MathLibrary(LLVMContext& context) : context_(context) {}

MathLibrary::~MathLibrary() = default;

Expected<Function&> MathLibrary::find(StringRef symbol) {
  if (!module_) {
    auto bytes = MemoryBuffer::getFile(REAMP_LIBCLC, false, false);
    if (!bytes)
      return createFileError(REAMP_LIBCLC, bytes.getError());
    if (Error error = getOwningLazyBitcodeModule(std::move(*bytes), context_).moveInto(module_))
      return createFileError(REAMP_LIBCLC, std::move(error));
  }
  if (Function* function = module_->getFunction(symbol))
    return *function;
  return createStringError("it has no function " + symbol);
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
    Expected<Function&> found = lowering.math.find(openClSymbol(*declaration));
    if (!found)
      return lowering.fail(nullptr, "cannot use libclc's math library: " + toString(found.takeError()));
    declaration->replaceAllUsesWith(importer.import(*found));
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
