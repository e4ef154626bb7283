#include "compiler/frontend/hlsl/translator.h"
#include "compiler/kernel/kernel_form.h"

#include <set>

namespace reamp::compiler::hlsl {
namespace {

using ParameterKind = image::Parameter::Kind;

// The operands of OpTypeImage.
enum ImageOperand { Dimension = 2, IsArray = 4, IsMultisampled = 5, Sampled = 6, Format = 7 };
constexpr uint32_t kWithoutSampler = 2;
constexpr unsigned kLargestConstantBuffer = 65536;

bool isResource(const Instruction& variable) {
  return llvm::is_contained(
      {spv::StorageClassUniform, spv::StorageClassUniformConstant, spv::StorageClassStorageBuffer},
      static_cast<spv::StorageClass>(variable[2]));
}

unsigned channelsOf(uint32_t format) {
  if (llvm::is_contained({spv::ImageFormatR32f, spv::ImageFormatR32i, spv::ImageFormatR32ui},
                         static_cast<spv::ImageFormat>(format)))
    return 1;
  return llvm::is_contained({spv::ImageFormatRg32f, spv::ImageFormatRg32i, spv::ImageFormatRg32ui},
                            static_cast<spv::ImageFormat>(format))
             ? 2
             : 4;
}

bool namesVariable(const Instruction& instruction, Id variable) {
  switch (instruction.op) {
  case spv::OpLoad:
  case spv::OpAccessChain:
  case spv::OpArrayLength:
  case spv::OpImageTexelPointer:
    return instruction[2] == variable;
  default:
    return instruction.op == spv::OpFunctionCall &&
           llvm::is_contained(instruction.words.drop_front(3), variable);
  }
}

} // namespace

image::Parameter& Translator::addImage(const std::string& name, const Type& type) {
  const Instruction& definition = type.definition;
  const bool isBuffer = definition[Dimension] == spv::DimBuffer;
  if ((definition[Dimension] > spv::Dim3D && !isBuffer) || definition[IsArray] || definition[IsMultisampled])
    refuse("'" + name + "', since it is a cube, an array of textures, or multisampled");
  image::Parameter& added = kernel_.addImage(name, isBuffer ? 1 : definition[Dimension] + 1);
  added.plainChannels = isBuffer ? channelsOf(definition[Format]) : 0;
  added.channelUse = type.element->is(spv::OpTypeFloat) ? image::AsReal
                     : type.element->definition[2]      ? image::AsSigned
                                                        : image::AsUnsigned;
  added.registerName = definition[Sampled] == kWithoutSampler ? "u" : "t";
  return added;
}

// Until assignRegisters, a register's name is only its letter.
void Translator::addResource(const Instruction& variable) {
  const Type& pointer = spirv_.type(variable[0]);
  const Type& type = *pointer.element;
  std::string name = spirv_.notes(variable[1]).name;
  if (variable[2] == spv::StorageClassWorkgroup) {
    auto* shared = new llvm::GlobalVariable(
        *output_.module, type.memory, false, llvm::GlobalValue::InternalLinkage,
        llvm::UndefValue::get(type.memory), name + "." + std::to_string(output_.module->global_size()),
        nullptr, llvm::GlobalValue::NotThreadLocal, kTileAddressSpace);
    return definePointer(variable[1], pointer,
                         llvm::ConstantExpr::getAddrSpaceCast(shared, builder_.getPtrTy()));
  }
  variables_.push_back(variable);
  if (!isResource(variable))
    return;

  if (name.empty())
    name = spirv_.notes(type.id).name == "$Global" ? "$Globals" : spirv_.notes(type.id).name;
  const bool isReadOnly = spirv_.notes(type.id, 0).has(spv::DecorationNonWritable);
  if (type.is(spv::OpTypeImage)) {
    addImage(name, type);
  } else if (type.is(spv::OpTypeSampler)) {
    kernel_.addWord(name, ParameterKind::Sampler).registerName = "s";
  } else if (!spirv_.notes(type.id).has(spv::DecorationBlock)) {
    refuse("'" + name + "', since it is an array or a struct of resources");
  } else if (variable[2] == spv::StorageClassUniform) {
    if (packedOffsets(type).back() > kLargestConstantBuffer)
      throw Refusal{position_, "the constant buffer '" + name + "' has more than 65536 bytes"};
    kernel_.addParameter({ParameterKind::Value, name, "b", 0, packedOffsets(type).back()},
                         alignof(image::GridHeader));
  } else if (const Type& contents = *type.members.front(); contents.is(spv::OpTypeRuntimeArray)) {
    kernel_.addBuffer(name, sizeOf(*contents.element)).registerName = isReadOnly ? "t" : "u";
  } else if (isReadOnly) {
    refuse("the tbuffer '" + name + "'");
  } else {
    kernel_.addBuffer(name, sizeOf(type)); // A hidden counter, which has no register.
  }
  kernel_.parameters.back().isOptional = llvm::none_of(
      spirv_.instructions(), [&](const Instruction& each) { return namesVariable(each, variable[1]); });
}

// As in Direct3D, one without an annotation gets the lowest that is free, if it is used. glslang lists the
// resources by their first use, so the order of declaration has to come from the text.
void Translator::assignRegisters() {
  std::set<std::string> taken;
  std::vector<image::Parameter*> open;
  for (image::Parameter& parameter : kernel_.parameters) {
    if (annotations_.registers.contains(parameter.name) && !parameter.registerName.empty())
      taken.insert(parameter.registerName += std::to_string(annotations_.registers.at(parameter.name)));
    else if (parameter.isOptional)
      parameter.registerName.clear();
    else if (!parameter.registerName.empty())
      open.push_back(&parameter);
  }
  std::ranges::sort(open, {},
                    [&](const image::Parameter* each) { return annotations_.firstUses.lookup(each->name); });
  for (image::Parameter* parameter : open) {
    unsigned number = 0;
    while (taken.contains(parameter->registerName + std::to_string(number)))
      ++number;
    taken.insert(parameter->registerName += std::to_string(number));
  }
}

Scalars Translator::systemValue(Id variable) {
  auto along = [&](const char* name) {
    Scalars axes;
    for (unsigned axis = 0; axis < 3; ++axis)
      axes.push_back(callLibrary(name, builder_.getInt32Ty(), builder_.getInt32(axis)));
    return axes;
  };
  const Notes& notes = spirv_.notes(variable);
  switch (notes.has(spv::DecorationBuiltIn) ? notes.decorations.at(spv::DecorationBuiltIn)
                                            : spv::BuiltInMax) {
  case spv::BuiltInGlobalInvocationId:
    return along("__reamp_global_id");
  case spv::BuiltInLocalInvocationId:
    return along("__reamp_local_id");
  case spv::BuiltInWorkgroupId:
    return along("__reamp_tile_id");
  case spv::BuiltInLocalInvocationIndex: {
    llvm::Value* index = builder_.getInt32(0);
    const Scalars local = along("__reamp_local_id");
    for (unsigned axis : {2, 1, 0})
      index =
          builder_.CreateAdd(builder_.CreateMul(index, builder_.getInt32(kernel_.tile[axis])), local[axis]);
    return {index};
  }
  default:
    refuse("the input '" + notes.name + "', which is none of a compute shader's four system values");
  }
}

void Translator::emitKernel(Id entry) {
  position_ = kernel_.position;
  llvm::SmallVector<llvm::Type*> parameters;
  for (const image::Parameter& parameter : kernel_.parameters)
    parameters.push_back(parameter.kind == ParameterKind::Sampler
                             ? static_cast<llvm::Type*>(builder_.getInt32Ty())
                             : builder_.getPtrTy());
  beginFunction(*addFunction(kernel_.name, builder_.getVoidTy(), parameters));
  kernel_.entry = function_->getName();

  llvm::Argument* argument = function_->arg_begin();
  for (const Instruction& variable : variables_) {
    const Type& pointer = spirv_.type(variable[0]);
    const bool isHandle = variable[2] == spv::StorageClassUniformConstant;
    definePointer(variable[1], pointer,
                  isResource(variable) && !isHandle
                      ? argument++
                      : allocate(*pointer.element, spirv_.notes(variable[1]).name));
    const Place& place = places_.at(variable[1]);
    if (isHandle) {
      store(place, {argument++});
    } else if (variable[2] == spv::StorageClassInput) {
      Scalars value = systemValue(variable[1]);
      value.resize(std::max<size_t>(value.size(), place.type->scalars), builder_.getInt32(0));
      store(place, value);
    } else if (variable.words.size() > 3 && !storeTable(place, values_.at(variable[3]))) {
      store(place, values_.at(variable[3]));
    }
  }
  callFunction(entry, {});
  builder_.CreateRetVoid();
}

} // namespace reamp::compiler::hlsl
