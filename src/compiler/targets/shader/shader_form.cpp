#include "compiler/targets/shader/shader_form.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

constexpr StringLiteral kOpNames[] = {
    "",      "thread",   "group",     "group_size",    "group_count", "inline_word", "has_fused_fma",
    "join",  "low_half", "high_half", "multiply_high", "quad_part",   "read",        "write",
    "update"};

enum AccessOperand { ArrayOperand, GuardOperand, IndexOperand, ValueOperand, KindOperand, ExpectedOperand };

MemoryEffects effectsOf(ShaderOp op) {
  switch (op) {
  case ShaderOp::Read:
    return MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref);
  case ShaderOp::Write:
  case ShaderOp::Update:
    return MemoryEffects::inaccessibleMemOnly();
  default:
    return MemoryEffects::none();
  }
}

} // namespace

ShaderOp shaderOpOf(const Value* value) {
  return static_cast<ShaderOp>(helperNumber(value, kOpNames));
}

CallInst* emitShaderOp(IRBuilderBase& builder, ShaderOp op, Type* result, ArrayRef<Value*> operands) {
  return builder.CreateCall(declareHelper(*builder.GetInsertBlock()->getModule(),
                                          kOpNames[static_cast<unsigned>(op)], result, operands,
                                          effectsOf(op)),
                            operands);
}

CallInst* emitShaderOp(IRBuilderBase& builder, ShaderOp op, unsigned selector) {
  return emitShaderOp(builder, op, builder.getInt32Ty(), builder.getInt32(selector));
}

std::optional<WordAccess> WordAccess::of(const Value* value) {
  ShaderOp op = shaderOpOf(value);
  if (op != ShaderOp::Read && op != ShaderOp::Write && op != ShaderOp::Update)
    return std::nullopt;
  const auto* call = cast<CallInst>(value);
  WordAccess access{.op = op,
                    .array = selectorOf(call),
                    .guard = call->getArgOperand(GuardOperand),
                    .index = call->getArgOperand(IndexOperand)};
  if (access.guard == ConstantInt::getTrue(call->getContext()))
    access.guard = nullptr;
  if (op != ShaderOp::Read)
    access.value = call->getArgOperand(ValueOperand);
  if (op == ShaderOp::Update) {
    access.atomic =
        static_cast<AtomicKind>(cast<ConstantInt>(call->getArgOperand(KindOperand))->getZExtValue());
    access.expected = call->getArgOperand(ExpectedOperand);
  }
  return access;
}

CallInst* WordAccess::emit(IRBuilderBase& builder) const {
  SmallVector<Value*, 6> operands{builder.getInt32(array), guard ? guard : builder.getTrue(), index};
  if (op != ShaderOp::Read)
    operands.push_back(value);
  if (op == ShaderOp::Update)
    operands.append(
        {builder.getInt32(static_cast<unsigned>(atomic)), expected ? expected : builder.getInt32(0)});
  return emitShaderOp(builder, op, op == ShaderOp::Write ? builder.getVoidTy() : builder.getInt32Ty(),
                      operands);
}

unsigned wordCount(const Type* type) {
  return divideCeil(type->getScalarSizeInBits(), 32);
}

SmallVector<Value*, 2> splitIntoWords(IRBuilderBase& builder, Value* value) {
  Type* word = builder.getInt32Ty();
  Type* type = value->getType();
  if (type->isDoubleTy())
    return {emitShaderOp(builder, ShaderOp::LowHalf, word, value),
            emitShaderOp(builder, ShaderOp::HighHalf, word, value)};
  if (wordCount(type) == 1)
    return {builder.CreateZExtOrBitCast(value, word)};
  return {builder.CreateTrunc(value, word), builder.CreateTrunc(builder.CreateLShr(value, 32), word)};
}

Value* joinWords(IRBuilderBase& builder, ArrayRef<Value*> words, Type* type) {
  if (type->isDoubleTy())
    return emitShaderOp(builder, ShaderOp::Join, type, words);
  if (words.size() == 1)
    return builder.CreateTruncOrBitCast(words[0], type);
  Value* high = builder.CreateShl(builder.CreateZExt(words[1], type), 32);
  return builder.CreateOr(high, builder.CreateZExt(words[0], type));
}

std::string identifierFrom(StringRef name, const Twine& suffix) {
  constexpr size_t longestName = 40;
  std::string identifier;
  for (char character : name.take_front(longestName))
    if (isAlpha(character) || (isDigit(character) && !identifier.empty()))
      identifier += character;
  // GLSL reserves the names that begin with these and an underscore.
  bool isUsable = !identifier.empty() && !StringRef(identifier).equals_insensitive("gl");
  return ((isUsable ? identifier : "unnamed") + suffix).str();
}

unsigned ShaderForm::addArray(Space space, std::string name, unsigned words) {
  arrays.push_back({space, std::move(name), words});
  return arrays.size() - 1;
}

bool rewriteInstructions(ArrayRef<Function*> functions,
                         function_ref<Value*(IRBuilderBase&, Instruction&)> rewrite) {
  bool changed = false;
  for (Function* function : functions) {
    for (Instruction& instruction : make_early_inc_range(instructions(*function))) {
      IRBuilder<> builder(&instruction);
      if (Value* replacement = rewrite(builder, instruction)) {
        replaceInstruction(&instruction, replacement);
        changed = true;
      }
    }
  }
  return changed;
}

} // namespace reamp::compiler::shader
