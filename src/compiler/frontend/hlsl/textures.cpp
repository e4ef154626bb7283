// Calls of compiler/builtins/images.cu.
#include "compiler/frontend/hlsl/translator.h"

namespace reamp::compiler::hlsl {
namespace {

constexpr unsigned kTexelWords = 4;

llvm::Value* texelOf(Builder& builder, llvm::Type* element, llvm::ArrayRef<llvm::Value*> scalars) {
  llvm::Value* vector = llvm::Constant::getNullValue(llvm::FixedVectorType::get(element, kTexelWords));
  for (auto [number, scalar] : llvm::enumerate(scalars))
    vector = builder.CreateInsertElement(vector, builder.CreateBitCast(scalar, element), number);
  return vector;
}

/// The id that goes with one of the optional operands, or 0.
Id imageOption(const Instruction& instruction, size_t optionsAt, uint32_t wanted) {
  const uint32_t given = optionsAt < instruction.words.size() ? instruction[optionsAt] : 0;
  const uint32_t own = given & wanted;
  const uint32_t earlier = given & (own - 1);
  return own == 0 ? 0
                  : instruction[optionsAt + 1 + std::popcount(earlier) +
                                ((earlier & spv::ImageOperandsGradMask) != 0)];
}

constexpr uint32_t kAnyOffset = uint32_t{spv::ImageOperandsConstOffsetMask} | spv::ImageOperandsOffsetMask;

} // namespace

Scalars Translator::fromWords(llvm::Value* words, const Type& type) {
  Scalars result;
  for (llvm::Type* each : type.flat())
    result.push_back(builder_.CreateBitCast(builder_.CreateExtractElement(words, result.size()), each));
  return result;
}

// An image has one mip level, so any other lies outside it.
llvm::Value* Translator::texelPlace(const Scalars& coordinates, const Instruction& instruction,
                                    size_t optionsAt) {
  Scalars place = coordinates;
  if (const Id offset = imageOption(instruction, optionsAt, kAnyOffset))
    for (auto [own, step] : llvm::zip(place, values_.at(offset)))
      own = builder_.CreateAdd(own, step);
  if (const Id level = imageOption(instruction, optionsAt, spv::ImageOperandsLodMask))
    place[0] = builder_.CreateSelect(builder_.CreateIsNull(scalar(level)), place[0], builder_.getInt32(~0U));
  return texelOf(builder_, builder_.getInt32Ty(), place);
}

Scalars Translator::sample(const Instruction& instruction) {
  const bool gathers = instruction.op == spv::OpImageGather;
  const size_t optionsAt = gathers ? 5 : 4;
  if (imageOption(instruction, optionsAt, spv::ImageOperandsConstOffsetsMask))
    refuse("a gather with four offsets");
  llvm::Value* image = values_.at(instruction[2])[0];
  Scalars at = values_.at(instruction[3]);
  if (const Id offset = imageOption(instruction, optionsAt, kAnyOffset)) {
    for (auto [axis, own, step] : llvm::enumerate(at, values_.at(offset))) {
      llvm::Value* size =
          callLibrary("__reamp_query_image", builder_.getInt32Ty(), {image, builder_.getInt32(axis)});
      own = builder_.CreateFAdd(own, builder_.CreateFDiv(builder_.CreateSIToFP(step, own->getType()),
                                                         builder_.CreateSIToFP(size, own->getType())));
    }
  }
  llvm::Value* words =
      callLibrary("__reamp_sample", llvm::FixedVectorType::get(builder_.getInt32Ty(), kTexelWords),
                  {image, values_.at(instruction[2])[1], texelOf(builder_, builder_.getFloatTy(), at),
                   builder_.getInt32(at.size()), gathers ? scalar(instruction[4]) : builder_.getInt32(~0U)});
  return fromWords(words, spirv_.type(instruction[0]));
}

std::optional<Scalars> Translator::translateImage(const Instruction& instruction) {
  llvm::Type* word = builder_.getInt32Ty();
  switch (instruction.op) {
  case spv::OpSampledImage:
    return Scalars{scalar(instruction[2]), scalar(instruction[3])};
  case spv::OpImage:
    return Scalars{scalar(instruction[2])};
  case spv::OpImageFetch:
  case spv::OpImageRead:
    return fromWords(
        callLibrary("__reamp_load_texel", llvm::FixedVectorType::get(word, kTexelWords),
                    {scalar(instruction[2]), texelPlace(values_.at(instruction[3]), instruction, 4)}),
        spirv_.type(instruction[0]));
  case spv::OpImageWrite:
    callLibrary("__reamp_write_texel", builder_.getVoidTy(),
                {scalar(instruction[0]), texelPlace(values_.at(instruction[1]), instruction, 3),
                 texelOf(builder_, word, values_.at(instruction[2]))});
    return Scalars();
  case spv::OpImageTexelPointer:
    return Scalars{callLibrary("__reamp_texel_address", builder_.getPtrTy(),
                               {builder_.CreateLoad(builder_.getPtrTy(), scalar(instruction[2])),
                                texelOf(builder_, word, values_.at(instruction[3]))})};
  case spv::OpImageSampleExplicitLod:
  case spv::OpImageGather:
    return sample(instruction);
  case spv::OpImageQuerySize:
  case spv::OpImageQuerySizeLod: {
    Scalars sizes;
    while (sizes.size() < spirv_.type(instruction[0]).scalars)
      sizes.push_back(callLibrary("__reamp_query_image", word,
                                  {scalar(instruction[2]), builder_.getInt32(sizes.size())}));
    return sizes;
  }
  case spv::OpImageQueryLevels:
    return Scalars{builder_.getInt32(1)};
  case spv::OpImageSampleImplicitLod:
    refuse("Sample in a compute shader, which needs SampleLevel");
  case spv::OpImageSampleDrefExplicitLod:
  case spv::OpImageDrefGather:
    refuse("sampling with a comparison");
  default:
    return std::nullopt;
  }
}

} // namespace reamp::compiler::hlsl
