#include "compiler/frontend/hlsl/spirv_module.h"

namespace reamp::compiler::hlsl {

namespace {

constexpr uint64_t kMostScalarsOfValue = 1 << 17;
constexpr uint64_t kMostScalarsOfType = 1 << 22;

void require(bool condition, const char* otherwise) {
  if (!condition)
    throw std::out_of_range(otherwise);
}

} // namespace

uint32_t Instruction::operator[](size_t position) const {
  require(position < words.size(), "an instruction lacks an operand");
  return words[position];
}

std::string Instruction::text(size_t position) const {
  require(position < words.size(), "an instruction lacks its text");
  const llvm::StringRef bytes(reinterpret_cast<const char*>(&words[position]), 4 * (words.size() - position));
  return bytes.split('\0').first.str();
}

void Type::checkSizeOfValue() const {
  require(scalars <= kMostScalarsOfValue, "it copies a value of more than 131072 numbers");
}

llvm::SmallVector<llvm::Type*> Type::flat() const {
  checkSizeOfValue();
  llvm::SmallVector<llvm::Type*> all(scalar ? 1 : 0, scalar);
  for (unsigned number = 0; number < parts(); ++number)
    all.append(part(number).flat());
  return all;
}

SpirvModule::SpirvModule(std::vector<uint32_t> words, llvm::LLVMContext& context) : words_(std::move(words)) {
  constexpr size_t headerWords = 5;
  require(words_.size() >= headerWords, "it is cut short");
  for (llvm::ArrayRef<uint32_t> rest = llvm::ArrayRef(words_).drop_front(headerWords); !rest.empty();) {
    const size_t length = rest[0] >> spv::WordCountShift;
    require(length >= 1 && length <= rest.size(), "an instruction has an impossible length");
    instructions_.push_back({static_cast<spv::Op>(rest[0] & spv::OpCodeMask), rest.slice(1, length - 1)});
    rest = rest.drop_front(length);
  }

  for (const Instruction& each : instructions_) {
    auto decorate = [&](Notes& notes, size_t at) {
      notes.decorations[static_cast<spv::Decoration>(each[at])] =
          at + 1 < each.words.size() ? each[at + 1] : 0;
    };
    if (each.op == spv::OpName || each.op == spv::OpString)
      notes_[{each[0], std::nullopt}].name = each.text(1);
    else if (each.op == spv::OpMemberName)
      notes_[{each[0], each[1]}].name = each.text(2);
    else if (each.op == spv::OpDecorate)
      decorate(notes_[{each[0], std::nullopt}], 1);
    else if (each.op == spv::OpMemberDecorate)
      decorate(notes_[{each[0], each[1]}], 2);
    else if (each.op == spv::OpConstant)
      numbers_[each[1]] = each[2];
    else if (each.op >= spv::OpTypeVoid && each.op <= spv::OpTypeFunction)
      addType(each, context);
  }
}

const Notes& SpirvModule::notes(Id id, std::optional<unsigned> member) const {
  static const Notes none;
  const auto found = notes_.find({id, member});
  return found == notes_.end() ? none : found->second;
}

void SpirvModule::addType(const Instruction& definition, llvm::LLVMContext& context) {
  require(!types_.contains(definition[0]), "a type is defined twice");
  Type& own = types_[definition[0]] = {definition[0], definition};
  llvm::Type* word = llvm::Type::getInt32Ty(context);
  switch (definition.op) {
  case spv::OpTypeBool:
    own.scalar = llvm::Type::getInt1Ty(context);
    own.memory = word;
    break;
  case spv::OpTypeInt:
    require(definition[1] >= 8 && definition[1] <= 64, "an integer has an impossible width");
    own.scalar = llvm::Type::getIntNTy(context, definition[1]);
    break;
  case spv::OpTypeFloat:
    own.scalar = definition[1] == 64 ? llvm::Type::getDoubleTy(context) : llvm::Type::getFloatTy(context);
    break;
  case spv::OpTypeSampler:
    own.scalar = word;
    break;
  case spv::OpTypeImage:
  case spv::OpTypePointer:
    own.element = &type(definition.op == spv::OpTypeImage ? definition[1] : definition[2]);
    own.scalar = llvm::PointerType::getUnqual(context);
    break;
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
  case spv::OpTypeArray:
  case spv::OpTypeRuntimeArray:
    own.element = &type(definition[1]);
    own.count = own.is(spv::OpTypeRuntimeArray) ? 0
                : own.is(spv::OpTypeArray)      ? numbers_.at(definition[2])
                                                : definition[2];
    require(own.element->memory, "an array has elements of no size");
    own.memory = llvm::ArrayType::get(own.element->memory, own.count);
    // So that the checked device takes only the user's arrays for dimensions.
    if (own.is(spv::OpTypeVector) || own.is(spv::OpTypeMatrix))
      own.memory = llvm::StructType::get(own.memory);
    own.scalars = own.count * std::max<uint64_t>(own.element->scalars, 1);
    require(own.scalars <= kMostScalarsOfType, "an array has more than 4194304 numbers");
    own.scalars = own.count * own.element->scalars;
    return;
  case spv::OpTypeStruct:
    for (Id member : definition.words.drop_front())
      own.scalars += own.members.emplace_back(&type(member))->scalars;
    require(llvm::all_of(own.members, std::mem_fn(&Type::memory)), "a struct has a member of no size");
    require(own.scalars <= kMostScalarsOfType, "a struct has more than 4194304 numbers");
    own.memory = llvm::StructType::get(
        context, llvm::SmallVector<llvm::Type*>(llvm::map_range(own.members, std::mem_fn(&Type::memory))));
    return;
  default:
    return;
  }
  own.scalars = 1;
  own.memory = own.memory ? own.memory : own.scalar;
}

} // namespace reamp::compiler::hlsl
