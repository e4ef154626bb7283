#include "compiler/targets/cpu/own_fma.h"

#include "compiler/targets/shader/shader_form.h"
#include "compiler/targets/shader/wide.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

Function* defineOwnFma(Module& host, Type* real) {
  Function* function = Function::Create(FunctionType::get(real, {real, real, real}, false),
                                        Function::InternalLinkage, "reamp.fma", host);
  function->addFnAttr(Attribute::NoInline);
  function->setDoesNotThrow();
  IRBuilder<> builder(BasicBlock::Create(host.getContext(), "start", function));
  auto argument = [&](unsigned position) { return shader::Term(builder, function->getArg(position)); };
  builder.CreateRet(shader::exactFma(argument(0), argument(1), argument(2)));
  return function;
}

} // namespace

void replaceLibraryFma(Module& host) {
  SmallVector<Function*> callers;
  for (Function& function : host)
    if (!function.hasComdat() && function.getFnAttribute("target-features").getValueAsString() == "+sse2")
      callers.push_back(&function);

  DenseMap<Type*, Function*> own;
  shader::rewriteInstructions(callers, [&](IRBuilderBase& builder, Instruction& instruction) -> Value* {
    auto* call = dyn_cast<IntrinsicInst>(&instruction);
    if (!call || call->getIntrinsicID() != Intrinsic::fma)
      return nullptr;
    Function*& scalar = own[call->getType()->getScalarType()];
    scalar = scalar ? scalar : defineOwnFma(host, call->getType()->getScalarType());
    auto* vector = dyn_cast<FixedVectorType>(call->getType());
    if (!vector)
      return builder.CreateCall(scalar, SmallVector<Value*, 3>(call->args()));
    Value* result = PoisonValue::get(vector);
    for (unsigned lane = 0; lane < vector->getNumElements(); ++lane) {
      auto laneOf = [&](Value* operand) { return builder.CreateExtractElement(operand, lane); };
      result = builder.CreateInsertElement(
          result, builder.CreateCall(scalar, map_to_vector(call->args(), laneOf)), lane);
    }
    return result;
  });
}

} // namespace reamp::compiler
