#include "compiler/frontend/hlsl/translator.h"

#include <llvm/IR/Module.h>

namespace reamp::compiler::hlsl {
namespace {

constexpr unsigned kRegisterBytes = 16;
constexpr size_t kSmallestTable = 16;

constexpr std::pair<spv::Op, llvm::AtomicRMWInst::BinOp> kUpdates[] = {
    {spv::OpAtomicIAdd, llvm::AtomicRMWInst::Add},  {spv::OpAtomicISub, llvm::AtomicRMWInst::Sub},
    {spv::OpAtomicSMin, llvm::AtomicRMWInst::Min},  {spv::OpAtomicSMax, llvm::AtomicRMWInst::Max},
    {spv::OpAtomicUMin, llvm::AtomicRMWInst::UMin}, {spv::OpAtomicUMax, llvm::AtomicRMWInst::UMax},
    {spv::OpAtomicAnd, llvm::AtomicRMWInst::And},   {spv::OpAtomicOr, llvm::AtomicRMWInst::Or},
    {spv::OpAtomicXor, llvm::AtomicRMWInst::Xor},   {spv::OpAtomicExchange, llvm::AtomicRMWInst::Xchg}};

llvm::Constant* constantOf(llvm::Type* type, llvm::ArrayRef<llvm::Value*>& scalars) {
  if (!type->isAggregateType()) {
    auto* first = llvm::cast<llvm::Constant>(scalars.consume_front());
    return first->getType() == type ? first : llvm::ConstantInt::get(type, first->isOneValue());
  }
  llvm::SmallVector<llvm::Constant*> parts;
  auto* array = llvm::dyn_cast<llvm::ArrayType>(type);
  for (unsigned number = 0; number < (array ? array->getNumElements() : type->getStructNumElements());
       ++number)
    parts.push_back(constantOf(type->getContainedType(array ? 0 : number), scalars));
  return array ? llvm::ConstantArray::get(array, parts)
               : llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), parts);
}

} // namespace

unsigned Translator::sizeOf(const Type& type) const {
  return output_.module->getDataLayout().getTypeAllocSize(type.memory);
}

// Each element of an array or a matrix begins a register, and what follows may share the last.
unsigned Translator::packedSize(const Type& type, bool isRowMajor) const {
  auto repeated = [](unsigned count, unsigned size) {
    return (count - 1) * llvm::alignTo(size, kRegisterBytes) + size;
  };
  if (type.is(spv::OpTypeStruct))
    return packedOffsets(type).back();
  if (type.is(spv::OpTypeMatrix) && isRowMajor)
    return repeated(type.element->count, type.count * sizeOf(*type.element->element));
  if (type.is(spv::OpTypeMatrix) || type.is(spv::OpTypeArray))
    return repeated(type.count, packedSize(*type.element, isRowMajor));
  return sizeOf(type);
}

llvm::SmallVector<unsigned> Translator::packedOffsets(const Type& record) const {
  llvm::SmallVector<unsigned> offsets;
  unsigned end = 0;
  for (auto [number, member] : llvm::enumerate(record.members)) {
    const Notes& notes = spirv_.notes(record.id, number);
    const unsigned size = packedSize(*member, notes.has(spv::DecorationRowMajor));
    unsigned offset = llvm::alignTo(end, output_.module->getDataLayout().getABITypeAlign(member->memory));
    if (member->is(spv::OpTypeStruct) || member->is(spv::OpTypeArray) ||
        offset % kRegisterBytes + size > kRegisterBytes)
      offset = llvm::alignTo(offset, kRegisterBytes);
    if (spirv_.notes(record.id).has(spv::DecorationBlock))
      offset = annotations_.offsets.contains(notes.name) ? annotations_.offsets.at(notes.name) : offset;
    offsets.push_back(offset);
    end = std::max(end, offset + size);
  }
  offsets.push_back(end);
  return offsets;
}

void Translator::definePointer(Id id, const Type& pointer, llvm::Value* address) {
  const uint32_t storage = pointer.definition[1];
  values_[id] = {address};
  types_[id] = &pointer;
  places_[id] = {.address = address,
                 .type = pointer.element,
                 .isPacked = storage == spv::StorageClassUniform,
                 .isBuffer = storage == spv::StorageClassStorageBuffer &&
                             spirv_.notes(pointer.element->id).has(spv::DecorationBlock)};
}

llvm::Value* Translator::allocate(const Type& type, const std::string& name) {
  return llvm::IRBuilder<>(&function_->getEntryBlock(), function_->getEntryBlock().begin())
      .CreateAlloca(type.memory, nullptr, name);
}

Translator::Place Translator::partOf(Place whole, llvm::Value* index) {
  if (std::exchange(whole.isBuffer, false))
    whole.address = builder_.CreateLoad(builder_.getPtrTy(), whole.address);
  const Type& type = *whole.type;
  Place part = whole;
  if (type.is(spv::OpTypeStruct)) {
    const unsigned member = llvm::cast<llvm::ConstantInt>(index)->getZExtValue();
    part.type = type.members[member];
    part.isRowMajor = spirv_.notes(type.id, member).has(spv::DecorationRowMajor);
    part.address = whole.isPacked
                       ? builder_.CreatePtrAdd(whole.address, builder_.getInt64(packedOffsets(type)[member]))
                       : builder_.CreateStructGEP(type.memory, whole.address, member);
    return part;
  }

  part.type = type.element;
  llvm::Value* wide = builder_.CreateZExtOrTrunc(index, builder_.getInt64Ty());
  auto padded = [&](unsigned size) { return whole.isPacked ? llvm::alignTo(size, kRegisterBytes) : size; };
  unsigned stride = 0;
  if (type.is(spv::OpTypeVector)) {
    stride = whole.componentStride != 0 ? whole.componentStride : sizeOf(*type.element);
  } else if (type.is(spv::OpTypeMatrix) && whole.isRowMajor) {
    stride = sizeOf(*type.element->element);
    part.componentStride = padded(type.count * stride);
  } else if (whole.isPacked || !type.is(spv::OpTypeArray)) {
    stride = padded(whole.isPacked ? packedSize(*type.element, whole.isRowMajor) : sizeOf(*type.element));
  }
  part.address =
      stride == 0 ? builder_.CreateGEP(type.memory, whole.address, {builder_.getInt64(0), wide})
                  : builder_.CreatePtrAdd(whole.address, builder_.CreateMul(wide, builder_.getInt64(stride)));
  return part;
}

void Translator::load(const Place& place, Scalars& scalars) {
  place.type->checkSizeOfValue();
  for (unsigned number = 0; number < place.type->parts(); ++number)
    load(partOf(place, builder_.getInt32(number)), scalars);
  if (!place.type->scalar)
    return;
  llvm::Value* value = builder_.CreateLoad(place.type->memory, place.address);
  scalars.push_back(place.type->is(spv::OpTypeBool) ? builder_.CreateIsNotNull(value) : value);
}

void Translator::store(const Place& place, llvm::ArrayRef<llvm::Value*> scalars) {
  for (unsigned number = 0; number < place.type->parts(); ++number) {
    store(partOf(place, builder_.getInt32(number)), scalars);
    scalars = scalars.drop_front(place.type->part(number).scalars);
  }
  if (place.type->scalar)
    builder_.CreateStore(builder_.CreateZExtOrBitCast(scalars.front(), place.type->memory), place.address);
}

// glslang copies a constant array into a variable wherever it is indexed. Lowering undoes a copy of this
// form.
bool Translator::storeTable(const Place& place, const Scalars& scalars) {
  if (scalars.size() < kSmallestTable || !place.type->is(spv::OpTypeArray) || place.isRowMajor ||
      !llvm::all_of(scalars, llvm::IsaPred<llvm::Constant>))
    return false;
  llvm::ArrayRef<llvm::Value*> rest = scalars;
  auto* table =
      new llvm::GlobalVariable(*output_.module, place.type->memory, true, llvm::GlobalValue::InternalLinkage,
                               constantOf(place.type->memory, rest), "table");
  builder_.CreateMemCpy(place.address, llvm::Align(4), table, llvm::Align(4), sizeOf(*place.type));
  return true;
}

llvm::Value* Translator::atomic(const Instruction& instruction) {
  constexpr auto relaxed = llvm::AtomicOrdering::Monotonic;
  if (instruction.op == spv::OpAtomicCompareExchange)
    return builder_.CreateExtractValue(
        builder_.CreateAtomicCmpXchg(scalar(instruction[2]), scalar(instruction[7]), scalar(instruction[6]),
                                     {}, relaxed, relaxed),
        0);
  for (auto [op, update] : kUpdates)
    if (op == instruction.op)
      return builder_.CreateAtomicRMW(update, scalar(instruction[2]), scalar(instruction[5]), {}, relaxed);
  return nullptr;
}

bool Translator::translateMemory(const Instruction& instruction) {
  Scalars result;
  switch (instruction.op) {
  case spv::OpVariable: {
    const Type& pointer = spirv_.type(instruction[0]);
    definePointer(instruction[1], pointer, allocate(*pointer.element, spirv_.notes(instruction[1]).name));
    if (instruction.words.size() > 3)
      store(places_.at(instruction[1]), values_.at(instruction[3]));
    return true;
  }
  case spv::OpStore:
    if (std::exchange(storesUntilStride_, storesUntilStride_ - (storesUntilStride_ != 0)) == 1)
      store(places_.at(instruction[0]), {builder_.getInt32(stride_)});
    else if (!storeTable(places_.at(instruction[0]), values_.at(instruction[1])))
      store(places_.at(instruction[0]), values_.at(instruction[1]));
    return true;
  case spv::OpAccessChain:
  case spv::OpInBoundsAccessChain: {
    Place place = places_.at(instruction[2]);
    for (Id index : instruction.words.drop_front(3))
      place = partOf(place, scalar(index));
    places_[instruction[1]] = place;
    result = {place.address};
    break;
  }
  case spv::OpLoad:
    if (places_.at(instruction[2]).isBuffer)
      refuse("a buffer in a variable or a struct");
    load(places_.at(instruction[2]), result);
    break;
  case spv::OpArrayLength:
    result = {builder_.CreateLoad(
        builder_.getInt32Ty(),
        builder_.CreatePtrAdd(scalar(instruction[2]), builder_.getInt64(sizeof(uint64_t))))};
    stride_ = sizeOf(*places_.at(instruction[2]).type->members.front()->element);
    if (annotations_.rawBuffers.contains(spirv_.notes(instruction[2]).name))
      result = {builder_.CreateMul(result.front(), builder_.getInt32(stride_))};
    else
      storesUntilStride_ = 2;
    break;
  default:
    if (result = {atomic(instruction)}; !result.front())
      return false;
  }
  values_[instruction[1]] = result;
  types_[instruction[1]] = &spirv_.type(instruction[0]);
  return true;
}

} // namespace reamp::compiler::hlsl
