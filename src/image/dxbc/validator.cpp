#include "image/dxbc/validator.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace reamp::image::dxbc {
namespace {

constexpr uint32_t kConstantSlots = 14;
constexpr uint32_t kMostConstants = 4096;
constexpr size_t kDeepestFlow = 64;

void require(bool holds, const char* complaint) {
  if (!holds)
    throw InvalidShader(complaint);
}

void requireAtMost(uint64_t count, uint64_t most, const char* things) {
  if (count > most)
    throw InvalidShader("it needs " + std::to_string(count) + " " + things + ", and Direct3D allows " +
                        std::to_string(most));
}

bool isAmong(auto value, std::initializer_list<decltype(value)> list) {
  return std::ranges::count(list, value) != 0;
}

uint32_t allowedControls(Opcode opcode) {
  switch (opcode) {
  case Opcode::DeclareFlags:
    return EnablesDoubles | EnablesFullDoubles;
  case Opcode::DeclareUnordered:
    return GloballyCoherent;
  case Opcode::If:
    return IfNotZero;
  case Opcode::Sync:
    return SyncsThreads | SyncsShared | SyncsUnordered;
  default:
    return rounds(opcode) ? 0xfU << kPreciseShift : 0;
  }
}

bool suitsRole(const Operand& operand, char role) {
  const File file = operand.file;
  const Selection selection = operand.selection;
  const bool writesWord =
      selection == Selection::Mask && std::has_single_bit(operand.components) && operand.components < 16;
  const bool isWritable = file == File::Unordered || file == File::Shared;
  switch (role) {
  case 'w':
  case 'n':
  case 'o':
    return file == File::Null ? role == 'n' && selection == Selection::None
                              : writesWord && (file == File::Temp || (file == File::Array && role == 'o'));
  case 'W':
    return file == File::Temp && selection == Selection::Mask &&
           isAmong<int>(operand.components, {0b11, 0b1100});
  case 'D':
    return file == File::Temp && selection == Selection::Swizzle &&
           isAmong(operand.components, {kXyxy, kZwzw});
  case 'r':
    return (isWritable || file == File::Resource) && selection == Selection::Swizzle;
  case 's':
    return isWritable && selection == Selection::Mask && operand.components == 1;
  case 'a':
    return isWritable && selection == Selection::None;
  case 'l':
    return file == File::Label;
  case '#':
    return file == File::Number;
  case 'x':
    return true;
  default:
    return file == File::Immediate ? selection == Selection::Scalar
                                   : selection == Selection::One && operand.components < kComponents &&
                                         isAmong(file, {File::Temp, File::Array, File::Constants,
                                                        File::GroupId, File::ThreadInGroup});
  }
}

void checkForm(const Instruction& instruction) {
  const std::string_view roles = traitsOf(instruction.opcode).operands;
  require(instruction.operands.size() == roles.size(), "the number of operands is wrong");
  require((instruction.controls & ~allowedControls(instruction.opcode)) == 0, "it has an unknown flag");
  require(instruction.opcode != Opcode::Sync || instruction.controls & (SyncsShared | SyncsUnordered),
          "it orders no memory");
  unsigned constants = 0;
  for (size_t i = 0; i < roles.size(); ++i) {
    const Operand& operand = instruction.operands[i];
    const int allowed = roles[i] == 'f' || roles[i] == 'D' ? Negated | Absolute
                        : roles[i] == 'i'                  ? Negated
                                                           : 0;
    require(suitsRole(operand, roles[i]), "an operand is of the wrong kind");
    require((operand.modifiers & ~allowed) == 0, "an operand has a modifier that it cannot take");
    require(!operand.indexWord || operand.file == File::Array, "only an array is declared for indexing");
    constants += operand.file == File::Immediate || operand.file == File::Constants;
  }
  require(constants <= 1, "it reads more than one immediate or constant");
}

class Declarations {
public:
  void add(const Instruction& declaration) {
    const std::vector<Operand>& operands = declaration.operands;
    switch (declaration.opcode) {
    case Opcode::DeclareFlags:
      flags_ = declaration.controls;
      return;
    case Opcode::DeclareConstants:
      requireAtMost(operands[0].number + 1ULL, kConstantSlots, "constant buffers");
      requireAtMost(operands[0].element, kMostConstants, "constants in one buffer");
      return declare(operands[0], {File::Constants}, operands[0].element);
    case Opcode::DeclareResource:
      mostResources_ = std::max<uint64_t>(mostResources_, operands[0].number + 1ULL);
      return declare(operands[0], {File::Resource}, 0);
    case Opcode::DeclareUnordered:
      mostUnordered_ = std::max<uint64_t>(mostUnordered_, operands[0].number + 1ULL);
      return declare(operands[0], {File::Unordered}, 0);
    case Opcode::DeclareInput:
      require(operands[0].selection == Selection::Mask && operands[0].components < 8,
              "an input has x, y and z only");
      return declare(operands[0], {File::GroupId, File::ThreadInGroup}, operands[0].components);
    case Opcode::DeclareTemps:
      require(temps_ == 0, "the temps are declared twice");
      registers_ += temps_ = operands[0].number;
      return;
    case Opcode::DeclareArray:
      require(operands[1].number > 0 && operands[2].number == 1, "an array must have elements of one word");
      registers_ += operands[1].number;
      return declare(Operand::of({File::Array, operands[0].number}), {File::Array}, operands[1].number);
    case Opcode::DeclareShared:
      require(operands[1].number > 0 && operands[1].number % 4 == 0, "group memory must be whole words");
      sharedBytes_ += operands[1].number;
      return declare(operands[0], {File::Shared}, operands[1].number);
    default:
      return addGroup(operands);
    }
  }

  void checkTotals() const {
    require(hasGroup_, "it declares no thread group");
    requireAtMost(registers_, kMostRegisters, "registers for its variables and local arrays");
    requireAtMost(sharedBytes_, kMostSharedBytes, "bytes of group memory");
    requireAtMost(mostResources_, kResourceSlots, "slots for buffers that it reads");
    requireAtMost(mostUnordered_, kUnorderedSlots, "slots for buffers that it writes");
  }

  void checkUses(const Instruction& instruction) const {
    constexpr uint32_t flagsByNeeds[] = {0, EnablesDoubles, EnablesDoubles | EnablesFullDoubles};
    const OpcodeTraits& traits = traitsOf(instruction.opcode);
    require((flagsByNeeds[static_cast<size_t>(traits.needs)] & ~flags_) == 0,
            "the global flags do not enable it");
    for (const Operand& operand : instruction.operands)
      checkUse(operand);
    if (const size_t memory = traits.operands.find_first_of("rsa"); memory != std::string_view::npos)
      checkAddress(instruction.operands[memory], instruction.operands[traits.operands.find('b')]);
  }

private:
  void declare(const Operand& operand, std::initializer_list<File> files, uint32_t size) {
    require(isAmong(operand.file, files), "it declares the wrong kind of register");
    require(sizes_.try_emplace(operand.whole(), size).second, "a register is declared twice");
  }

  void addGroup(const std::vector<Operand>& sides) {
    require(!std::exchange(hasGroup_, true), "the thread group is declared twice");
    for (size_t axis = 0; axis < sides.size(); ++axis) {
      require(sides[axis].number > 0, "the thread group is empty");
      requireAtMost(sides[axis].number, kLargestGroup[axis], "threads along one axis of a group");
    }
    requireAtMost(sides[0].number * sides[1].number * sides[2].number, kMostGroupThreads,
                  "threads in a group");
  }

  void checkUse(const Operand& operand) const {
    require((operand.file != File::Temp || operand.number < temps_) &&
                (!operand.indexWord || *operand.indexWord / kComponents < temps_),
            "a temp is not declared");
    if (isAmong(operand.file, {File::Temp, File::Immediate, File::Null, File::Label}))
      return;
    const auto size = sizes_.find(operand.whole());
    require(size != sizes_.end(), "a register is not declared");
    require(dimensionsOf(operand.file) < 2 || operand.element < size->second,
            "an element lies beyond its declaration");
    const uint32_t components = operand.file == File::Array       ? 1
                                : dimensionsOf(operand.file) == 0 ? size->second
                                                                  : 0xf;
    require((operand.mask() & ~components) == 0, "a component is not declared");
  }

  void checkAddress(const Operand& memory, const Operand& address) const {
    if (address.file != File::Immediate)
      return;
    require(address.number % 4 == 0, "an address is not a multiple of 4");
    require(memory.file != File::Shared || address.number < sizes_.at(memory.whole()),
            "an address lies beyond the group's memory");
  }

  std::map<Register, uint32_t> sizes_; ///< Elements or bytes; for an input, its components.
  uint32_t flags_ = 0;
  uint32_t temps_ = 0;
  uint64_t registers_ = 0;
  uint64_t sharedBytes_ = 0;
  uint64_t mostResources_ = 0;
  uint64_t mostUnordered_ = 0;
  bool hasGroup_ = false;
};

class Nesting {
public:
  void follow(Opcode opcode) {
    if (opcode == Opcode::Else || opcode == Opcode::EndIf || opcode == Opcode::EndLoop) {
      require(!open_.empty() && (open_.back() == (opcode == Opcode::EndLoop ? Opcode::Loop : Opcode::If) ||
                                 (open_.back() == Opcode::Else && opcode == Opcode::EndIf)),
              "it ends a block that is not open");
      open_.pop_back();
    }
    if (isAmong(opcode, {Opcode::If, Opcode::Else, Opcode::Loop}))
      open_.push_back(opcode);
    deepest_ = std::max(deepest_, open_.size());
    require(opcode != Opcode::Break || std::ranges::count(open_, Opcode::Loop) != 0,
            "it stands outside all loops");
    require(opcode != Opcode::Label || hasReturned_, "the code before it does not end with ret");
    hasReturned_ = opcode == Opcode::Return && open_.empty();
  }

  void checkEnd() const {
    require(hasReturned_, "it does not end with ret");
    requireAtMost(deepest_, kDeepestFlow, "levels of branches and loops");
  }

private:
  std::vector<Opcode> open_;
  size_t deepest_ = 0;
  bool hasReturned_ = false;
};

void checkInstructions(const Program& program) {
  Declarations declarations;
  Nesting nesting;
  bool hasCode = false;
  for (const Instruction& instruction : program) {
    const bool isDeclaration = traitsOf(instruction.opcode).isDeclaration();
    try {
      checkForm(instruction);
      require(!isDeclaration || !hasCode, "it follows an instruction");
      hasCode = !isDeclaration;
      isDeclaration ? declarations.add(instruction) : declarations.checkUses(instruction);
      nesting.follow(instruction.opcode);
    } catch (const InvalidShader& error) {
      throw InvalidShader("at '" + listingOf(instruction) + "', " + error.what());
    }
  }
  declarations.checkTotals();
  nesting.checkEnd();
}

} // namespace

void validate(const Program& program) {
  checkInstructions(program);
  auto has = [&](Opcode opcode) { return std::ranges::count(program, opcode, &Instruction::opcode) != 0; };
  if (has(Opcode::Call) || has(Opcode::Label))
    return validate(inlineCalls(program));
  require(!has(Opcode::Sync) || !findDivergentBarrier(program),
          "a barrier stands where only some threads of a group may go");
}

} // namespace reamp::image::dxbc
