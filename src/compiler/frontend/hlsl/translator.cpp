#include "compiler/frontend/hlsl/translator.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/kernel_form.h"
#include "compiler/messages/messages.h"

#include <llvm/IR/InstIterator.h>

namespace reamp::compiler::hlsl {

Output::Output(llvm::LLVMContext& context, const std::string& path)
    : module(std::make_unique<llvm::Module>(path, context)), lines(*module),
      file(lines.createFile(path, ".")) {
  module->setTargetTriple(llvm::Triple("nvptx64-nvidia-cuda"));
  module->setDataLayout("e-i64:64-n32:64");
  lines.createCompileUnit(llvm::dwarf::DW_LANG_C_plus_plus_11, file, "reamp", false, "", 0, "",
                          llvm::DICompileUnit::LineTablesOnly);
}

std::unique_ptr<llvm::Module> Output::finish() {
  lines.finalize();
  return std::move(module);
}

Translator::Translator(const SpirvModule& spirv, const Annotations& annotations, Output& output)
    : spirv_(spirv), annotations_(annotations), output_(output), builder_(output.module->getContext()),
      position_{output.file->getFilename().str()} {}

void Translator::refuse(const std::string& what) const {
  throw Refusal{position_, messageText(Message::Uncovered, {what})};
}

KernelSource Translator::translate(const std::string& name) {
  const std::vector<Instruction>& all = spirv_.instructions();
  auto first = [&](spv::Op op) { return std::ranges::find(all, op, &Instruction::op); };
  const Id entry = (*first(spv::OpEntryPoint))[1];
  const auto body = first(spv::OpFunction);
  if (const auto line = std::ranges::find(all, spv::OpLine, &Instruction::op); line != all.end())
    position_ = {spirv_.notes((*line)[0]).name, (*line)[1]};
  kernel_ = KernelSource::ofGrid(image::Language::Hlsl, name, position_);

  for (const Instruction& instruction : llvm::make_range(all.begin(), body))
    declare(instruction);
  assignRegisters();
  for (const Instruction& instruction : llvm::make_range(body, all.end()))
    if (instruction.op == spv::OpFunction)
      declareFunction(instruction);

  for (const Instruction& instruction : llvm::make_range(body, all.end())) {
    // glslang leaves the operand out where it has no code for an operator, as for `&=` on matrices.
    if (instruction.op == spv::OpStore && !values_.contains(instruction[1]))
      refuse("this assignment, for whose value glslang gives no code");
    if (translateControl(instruction) || translateMemory(instruction))
      continue;
    std::optional<Scalars> result = translateImage(instruction);
    if (!result)
      result = instruction.op == spv::OpExtInst ? translateIntrinsic(instruction)
                                                : translateOperation(instruction);
    if (!result)
      refuse("this operation in a compute shader (SPIR-V's number " + std::to_string(instruction.op) + ")");
    if (instruction.op != spv::OpImageWrite) {
      values_[instruction[1]] = *result;
      types_[instruction[1]] = &spirv_.type(instruction[0]);
    }
  }
  emitKernel(entry);
  return kernel_;
}

void Translator::declare(const Instruction& instruction) {
  if (instruction.op == spv::OpExecutionMode && instruction[1] == spv::ExecutionModeLocalSize) {
    kernel_.tile = {instruction[2], instruction[3], instruction[4]};
    constexpr unsigned deepest = 64;
    const double threads = 1.0 * kernel_.tile[0] * kernel_.tile[1] * kernel_.tile[2];
    if (threads < 1 || threads > image::kMostTileThreads || kernel_.tile[2] > deepest)
      throw Refusal{position_, "numthreads must give 1 to 1024 threads, and at most 64 along z"};
  }
  if (instruction.op == spv::OpVariable)
    return addResource(instruction);
  if (instruction.op != spv::OpUndef &&
      (instruction.op < spv::OpConstantTrue || instruction.op > spv::OpSpecConstantComposite))
    return;

  const Type& type = *(types_[instruction[1]] = &spirv_.type(instruction[0]));
  Scalars& scalars = values_[instruction[1]];
  if (instruction.op == spv::OpConstantComposite) {
    for (Id part : instruction.words.drop_front(2))
      scalars.append(values_.at(part));
  } else if (instruction.op == spv::OpConstant) {
    const uint64_t bits =
        instruction[2] | (instruction.words.size() > 3 ? uint64_t{instruction[3]} << 32 : 0);
    scalars = {llvm::ConstantExpr::getBitCast(builder_.getIntN(type.scalar->getPrimitiveSizeInBits(), bits),
                                              type.scalar)};
  } else if (instruction.op > spv::OpConstantNull) {
    refuse("Vulkan's specialisation constants");
  } else {
    for (llvm::Type* each : type.flat())
      scalars.push_back(instruction.op == spv::OpConstantTrue ? builder_.getTrue()
                                                              : llvm::Constant::getNullValue(each));
  }
}

llvm::Function* Translator::addFunction(const std::string& name, llvm::Type* result,
                                        llvm::ArrayRef<llvm::Type*> parameters) {
  auto* function = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                                          llvm::Function::InternalLinkage, "hlsl." + name, *output_.module);
  llvm::DIBuilder& lines = output_.lines;
  function->setSubprogram(lines.createFunction(output_.file, name, "", output_.file, position_.line,
                                               lines.createSubroutineType(lines.getOrCreateTypeArray({})),
                                               position_.line, llvm::DINode::FlagZero,
                                               llvm::DISubprogram::SPFlagDefinition));
  return function;
}

void Translator::declareFunction(const Instruction& instruction) {
  llvm::SmallVector<llvm::Type*> parameters(variables_.size(), builder_.getPtrTy());
  for (Id parameter : spirv_.type(instruction[3]).definition.words.drop_front(2))
    parameters.append(spirv_.type(parameter).flat());
  const std::string& name = spirv_.notes(instruction[1]).name;
  functions_[instruction[1]] = addFunction(
      llvm::StringRef(name).ltrim('@').split('(').first.str(),
      llvm::StructType::get(builder_.getContext(), spirv_.type(instruction[0]).flat()), parameters);
}

void Translator::beginFunction(llvm::Function& function) {
  function_ = &function;
  blocks_.clear();
  builder_.SetInsertPoint(llvm::BasicBlock::Create(builder_.getContext(), "entry", function_));
  builder_.SetCurrentDebugLocation(
      llvm::DILocation::get(builder_.getContext(), 0, 0, function.getSubprogram()));
}

void Translator::endFunction() {
  for (const Instruction& phi : std::exchange(phis_, {}))
    for (size_t edge = 2; edge < phi.words.size(); edge += 2)
      for (auto [own, incoming] : llvm::zip(values_.at(phi[1]), values_.at(phi[edge])))
        llvm::cast<llvm::PHINode>(own)->addIncoming(incoming, block(phi[edge + 1]));
  // glslang reads a whole vector for a swizzle, but the other components may be other threads' to write.
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function_)))
    if (llvm::isa<llvm::LoadInst>(instruction) && instruction.use_empty())
      instruction.eraseFromParent();
}

void Translator::noteLine(const Instruction& instruction) {
  position_ = {spirv_.notes(instruction[0]).name, instruction[1]};
  if (!function_)
    return;
  llvm::DIScope* scope = output_.lines.createLexicalBlockFile(function_->getSubprogram(),
                                                              output_.lines.createFile(position_.file, "."));
  builder_.SetCurrentDebugLocation(llvm::DILocation::get(builder_.getContext(), position_.line, 0, scope));
}

llvm::BasicBlock* Translator::block(Id label) {
  llvm::BasicBlock*& known = blocks_[label];
  if (!known)
    known = llvm::BasicBlock::Create(builder_.getContext(), "", function_);
  return known;
}

llvm::Value* Translator::callLibrary(llvm::StringRef name, llvm::Type* result,
                                     llvm::ArrayRef<llvm::Value*> arguments) {
  const llvm::SmallVector<llvm::Type*> types(llvm::map_range(arguments, std::mem_fn(&llvm::Value::getType)));
  return builder_.CreateCall(
      output_.module->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)), arguments);
}

Scalars Translator::callFunction(Id function, llvm::ArrayRef<Id> arguments) {
  if (llvm::StringRef(spirv_.notes(function).name).split('(').first == kSplitDouble) {
    llvm::Value* bits = builder_.CreateLoad(builder_.getInt64Ty(), scalar(arguments[0]));
    for (unsigned half : {0, 1})
      builder_.CreateStore(builder_.CreateTrunc(builder_.CreateLShr(bits, 32 * half), builder_.getInt32Ty()),
                           scalar(arguments[1 + half]));
    return {};
  }
  Scalars given;
  for (const Instruction& variable : variables_)
    given.push_back(scalar(variable[1]));
  for (Id argument : arguments)
    given.append(values_.at(argument));
  llvm::Value* whole = builder_.CreateCall(functions_.at(function), given);
  Scalars result;
  for (unsigned number = 0; number < whole->getType()->getStructNumElements(); ++number)
    result.push_back(builder_.CreateExtractValue(whole, number));
  return result;
}

bool Translator::translateControl(const Instruction& instruction) {
  auto define = [&](const Scalars& scalars) {
    const Type& type = spirv_.type(instruction[0]);
    types_[instruction[1]] = &type;
    values_[instruction[1]] = scalars;
    if (type.is(spv::OpTypePointer))
      definePointer(instruction[1], type, scalars.front());
  };
  auto eachOfResult = [&](auto make) {
    return Scalars(llvm::map_range(spirv_.type(instruction[0]).flat(), make));
  };
  switch (instruction.op) {
  case spv::OpLine:
    noteLine(instruction);
    break;
  case spv::OpFunction:
    beginFunction(*functions_.at(instruction[1]));
    nextArgument_ = 0;
    for (const Instruction& variable : variables_)
      definePointer(variable[1], spirv_.type(variable[0]), function_->getArg(nextArgument_++));
    break;
  case spv::OpFunctionParameter:
    define(eachOfResult([&](llvm::Type*) { return function_->getArg(nextArgument_++); }));
    break;
  case spv::OpFunctionEnd:
    endFunction();
    function_ = nullptr;
    break;
  case spv::OpFunctionCall:
    define(callFunction(instruction[2], instruction.words.drop_front(3)));
    break;
  case spv::OpLabel:
    if (blocks_.empty())
      blocks_[instruction[0]] = &function_->getEntryBlock();
    builder_.SetInsertPoint(block(instruction[0]));
    break;
  case spv::OpPhi:
    define(eachOfResult([&](llvm::Type* type) { return builder_.CreatePHI(type, 2); }));
    phis_.push_back(instruction);
    break;
  case spv::OpUndef:
    define(eachOfResult(llvm::Constant::getNullValue));
    break;
  case spv::OpBranch:
    builder_.CreateBr(block(instruction[0]));
    break;
  case spv::OpBranchConditional:
    builder_.CreateCondBr(scalar(instruction[0]), block(instruction[1]), block(instruction[2]));
    break;
  case spv::OpSwitch: {
    llvm::SwitchInst* choice = builder_.CreateSwitch(scalar(instruction[0]), block(instruction[1]));
    for (size_t at = 2; at < instruction.words.size(); at += 2)
      choice->addCase(builder_.getInt32(instruction[at]), block(instruction[at + 1]));
    break;
  }
  case spv::OpReturnValue:
    builder_.CreateAggregateRet(values_.at(instruction[0]).data(), values_.at(instruction[0]).size());
    break;
  case spv::OpReturn:
  case spv::OpUnreachable:
    builder_.CreateRet(llvm::Constant::getNullValue(function_->getReturnType()));
    break;
  case spv::OpControlBarrier:
    callLibrary("__reamp_barrier", builder_.getVoidTy(), builder_.getInt32(FenceTile | FenceGlobal));
    break;
  case spv::OpMemoryBarrier: {
    const bool ordersBuffers = llvm::cast<llvm::ConstantInt>(scalar(instruction[1]))->getZExtValue() &
                               spv::MemorySemanticsUniformMemoryMask;
    callLibrary("__reamp_fence", builder_.getVoidTy(),
                builder_.getInt32(ordersBuffers ? FenceTile | FenceGlobal | FenceDevice : FenceTile));
    break;
  }
  default:
    return llvm::is_contained({spv::OpSelectionMerge, spv::OpLoopMerge, spv::OpNoLine, spv::OpNop},
                              instruction.op);
  }
  return true;
}

} // namespace reamp::compiler::hlsl
