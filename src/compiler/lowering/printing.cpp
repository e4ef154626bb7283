#include "compiler/kernel/intrinsics.h"
#include "compiler/lowering/steps.h"

#include <reamp/abi.h>

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr StringLiteral kPrintf = "printf";
constexpr StringLiteral kAssertFail = "__assert_fail";

/// Writes one call of `printf` as messages, each with as many conversions as a message has room for.
class PrintWriter {
public:
  PrintWriter(CallInst& call, image::KernelImage& image)
      : builder_(&call), image_(image), values_(drop_begin(call.args())) {}

  void print(StringRef format) {
    for (size_t place = 0; (place = format.find('%')) != StringRef::npos;) {
      text_ += format.take_front(place);
      format = format.drop_front(place);
      const size_t end = format.find_first_not_of("-+ #0123456789.*hljztLv", 1);
      if (end == StringRef::npos)
        break;
      convert(format.take_front(end), format[end]);
      format = format.drop_front(end + 1);
    }
    text_ += format;
    post(REAMP_MESSAGE_PRINT);
  }

  void fail(StringRef condition) {
    text_ = condition;
    post(REAMP_MESSAGE_ASSERTION);
    call(kEndThreadName, builder_.getVoidTy(), {});
  }

private:
  Value* call(StringRef name, Type* result, ArrayRef<Value*> arguments) {
    const SmallVector<Type*> types(map_range(arguments, std::mem_fn(&Value::getType)));
    Module& module = *builder_.GetInsertBlock()->getModule();
    return builder_.CreateCall(module.getOrInsertFunction(name, FunctionType::get(result, types, false)),
                               arguments);
  }

  void convert(StringRef head, char conversion) {
    const size_t stars = head.count('*');
    if (conversion == '%' || values_.size() <= used_ + stars) {
      text_ += (head + Twine(conversion)).str();
      return;
    }
    const ArrayRef<Value*> sizes = ArrayRef(values_).slice(used_, stars);
    Value* value = values_[used_ + stars];
    used_ += stars + 1;
    const std::string own = conversion == 'p' ? "%#llx" : (head.split('v').first + Twine(conversion)).str();
    const auto* vector = dyn_cast<FixedVectorType>(value->getType());
    for (uint64_t element = 0; element < (vector ? vector->getNumElements() : 1); ++element) {
      if (arguments_.size() + stars >= REAMP_MOST_MESSAGE_ARGUMENTS)
        post(REAMP_MESSAGE_PRINT);
      text_ += (element == 0 ? "" : ",") + own;
      for (Value* size : sizes)
        add(size, 'd');
      add(vector ? builder_.CreateExtractElement(value, element) : value, conversion);
    }
  }

  void add(Value* value, char conversion) {
    // So that printing a float needs no doubles.
    if (auto* promotion = dyn_cast<FPExtInst>(value))
      value = promotion->getOperand(0);
    Type* type = value->getType();
    const bool isSigned = conversion == 'd' || conversion == 'i';
    if (type->isPointerTy() && conversion == 's')
      arguments_.emplace_back(REAMP_ARGUMENT_TEXT,
                              call("__reamp_text", builder_.getInt32Ty(),
                                   builder_.CreateAddrSpaceCast(value, builder_.getPtrTy())));
    else if (type->isPointerTy())
      arguments_.emplace_back(REAMP_ARGUMENT_UINT64, builder_.CreatePtrToInt(value, builder_.getInt64Ty()));
    else if (type->isFloatTy() || type->isDoubleTy())
      arguments_.emplace_back(type->isFloatTy() ? REAMP_ARGUMENT_FLOAT : REAMP_ARGUMENT_DOUBLE,
                              builder_.CreateBitCast(value, builder_.getIntNTy(type->getScalarSizeInBits())));
    else if (type->isIntegerTy(64))
      arguments_.emplace_back(REAMP_ARGUMENT_INT64, value);
    else
      arguments_.emplace_back(REAMP_ARGUMENT_INT32,
                              type->isIntegerTy()
                                  ? builder_.CreateIntCast(value, builder_.getInt32Ty(), isSigned)
                                  : builder_.getInt32(0));
  }

  void post(reamp_message_kind kind) {
    Value* places = call("__reamp_begin_message", builder_.getPtrTy(),
                         {builder_.getInt32(kind), builder_.getInt32(textNumber(image_, text_)),
                          builder_.getInt32(arguments_.size())});
    unsigned word = 0;
    for (auto [type, bits] : arguments_) {
      Value* high = builder_.CreateLShr(builder_.CreateZExt(bits, builder_.getInt64Ty()), 32);
      for (Value* part : {static_cast<Value*>(builder_.getInt32(type)), bits, high})
        builder_.CreateStore(builder_.CreateTrunc(part, builder_.getInt32Ty()),
                             builder_.CreateConstGEP1_32(builder_.getInt32Ty(), places, word++));
    }
    text_.clear();
    arguments_.clear();
  }

  IRBuilder<> builder_;
  image::KernelImage& image_;
  SmallVector<Value*> values_;
  size_t used_ = 0;
  std::string text_;
  SmallVector<std::pair<reamp_argument_type, Value*>> arguments_;
};

bool isPrinting(const Function* function) {
  return function && function->isDeclaration() && is_contained({kPrintf, kAssertFail}, function->getName());
}

} // namespace

bool prints(const Module& module) {
  return any_of(make_pointer_range(module), isPrinting);
}

void lowerPrinting(Lowering& lowering) {
  for (Function* function : lowering.kernel.functions()) {
    for (Instruction& instruction : make_early_inc_range(instructions(*function))) {
      auto* call = dyn_cast<CallInst>(&instruction);
      if (!call || !isPrinting(call->getCalledFunction()) || !lowering.kernel.image.isGrid())
        continue;
      StringRef text;
      const bool isLiteral = getConstantStringInfo(call->getArgOperand(0), text);
      PrintWriter writer(*call, lowering.kernel.image);
      if (call->getCalledFunction()->getName() == kAssertFail)
        writer.fail(text);
      else if (isLiteral)
        writer.print(text);
      else
        return lowering.error(call, Message::Uncovered, {"a format that is not a string literal"});
      const bool givesCount = lowering.source.language == image::Language::Cuda;
      replaceInstruction(call, ConstantInt::get(Type::getInt32Ty(call->getContext()),
                                                givesCount ? call->arg_size() - 1 : 0));
    }
  }
}

} // namespace reamp::compiler
