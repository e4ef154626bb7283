#include "image/dxbc/container.h"

#include "image/dxbc/validator.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace reamp::image::dxbc {
namespace {

static_assert(std::endian::native == std::endian::little);

using Tokens = std::vector<uint32_t>;

constexpr uint32_t tagOf(const char (&name)[5]) {
  return name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24;
}

constexpr size_t kChecksumPlace = 1;
constexpr size_t kVersionPlace = 5;
constexpr size_t kFirstOffsetPlace = 8;
constexpr uint32_t kComputeShader50 = 0x50050;

constexpr uint32_t kExtended = 1U << 31;
constexpr uint32_t kOpcodeMask = 0x7ff;
constexpr uint32_t kControlsMask = 0xfff800;
constexpr unsigned kLengthShift = 24;
/// Says that a load's memory is a raw buffer, and that its four components have no type.
constexpr uint32_t kRawBufferExtension[] = {kExtended | 11 << 6 | 2, 0x6666 << 6 | 3};

constexpr unsigned kComponentsShift = 4;
constexpr unsigned kFileShift = 12;
constexpr unsigned kDimensionsShift = 20;
constexpr unsigned kElementFormShift = 25;
constexpr uint32_t kRelative = 2;
constexpr uint32_t kImmediatePlusRelative = 3;
constexpr unsigned kModifierShift = 6;
/// By Selection.
constexpr uint32_t kSelectionBits[] = {0, 1, 2, 2 | 1 << 2, 2 | 2 << 2};

void writeOperand(Tokens& tokens, const Operand& operand) {
  if (operand.file == File::Number)
    return tokens.push_back(operand.number);
  const unsigned dimensions = dimensionsOf(operand.file);
  const uint32_t form = !operand.indexWord ? 0 : operand.element == 0 ? kRelative : kImmediatePlusRelative;
  tokens.push_back(kSelectionBits[static_cast<size_t>(operand.selection)] |
                   operand.components << kComponentsShift |
                   static_cast<uint32_t>(operand.file) << kFileShift | dimensions << kDimensionsShift |
                   form << kElementFormShift | (operand.modifiers != 0 ? kExtended : 0));
  if (operand.modifiers != 0)
    tokens.push_back(operand.modifiers << kModifierShift | 1);
  if (dimensions >= 1 || operand.file == File::Immediate)
    tokens.push_back(operand.number);
  if (dimensions == 2 && form != kRelative)
    tokens.push_back(operand.element);
  if (const std::optional<uint32_t> word = operand.indexWord)
    writeOperand(tokens, Operand::of({File::Temp, *word / kComponents}, Selection::One, *word % kComponents));
}

Tokens tokensOf(const Program& program) {
  Tokens tokens{kComputeShader50, 0};
  for (const Instruction& instruction : program) {
    const size_t first = tokens.size();
    tokens.push_back(static_cast<uint32_t>(instruction.opcode) | instruction.controls);
    if (instruction.opcode == Opcode::Load && instruction.operands.back().file != File::Shared) {
      tokens[first] |= kExtended;
      tokens.insert(tokens.end(), std::begin(kRawBufferExtension), std::end(kRawBufferExtension));
    }
    for (const Operand& operand : instruction.operands)
      writeOperand(tokens, operand);
    tokens[first] |= (tokens.size() - first) << kLengthShift;
  }
  tokens[1] = tokens.size();
  return tokens;
}

/// What Direct3D compares with the device's abilities.
uint32_t featureBitsOf(const Program& program) {
  constexpr uint32_t byNeeds[] = {0, 0x1, 0x21};
  constexpr uint32_t allUnorderedSlots = 0x8;
  uint32_t bits = byNeeds[static_cast<size_t>(needsOf(program))];
  for (const Instruction& instruction : program)
    if (instruction.opcode == Opcode::DeclareUnordered &&
        instruction.operands.at(0).number >= kUnorderedSlotsOf110)
      bits |= allUnorderedSlots;
  return bits;
}

class TokenReader {
public:
  explicit TokenReader(std::span<const uint32_t> tokens) : rest_(tokens) {}

  bool atEnd() const { return rest_.empty(); }
  uint32_t next() { return take(1).rest_[0]; }

  TokenReader take(size_t count) {
    if (count > rest_.size())
      throw InvalidShader("it is cut short");
    const TokenReader taken(rest_.first(count));
    rest_ = rest_.subspan(count);
    return taken;
  }

  Instruction instruction() {
    const uint32_t token = next();
    Instruction result{static_cast<Opcode>(token & kOpcodeMask), {}, token & kControlsMask};
    TokenReader own = take(size_t{(token & ~kExtended) >> kLengthShift} - 1);
    for (uint32_t last = token; last & kExtended;)
      last = own.next();
    for (const char role : traitsOf(result.opcode).operands)
      result.operands.push_back(role == '#' ? Operand::plain(own.next()) : own.operand(true));
    if (!own.atEnd())
      throw InvalidShader("an instruction is longer than its operands");
    return result;
  }

private:
  Operand operand(bool mayBeIndexed) {
    const uint32_t token = next();
    const auto* selection = std::ranges::find(kSelectionBits, token & 0xf);
    Operand result{static_cast<File>(token >> kFileShift & 0xff),
                   static_cast<Selection>(selection - kSelectionBits),
                   static_cast<uint8_t>(token >> kComponentsShift)};
    const unsigned dimensions = dimensionsOf(result.file);
    const uint32_t form = token >> kElementFormShift & 7;
    if (selection == std::end(kSelectionBits) || (token >> kDimensionsShift & 0x1f) != dimensions ||
        (form != 0 && !mayBeIndexed))
      throw InvalidShader("an operand is malformed");
    if (token & kExtended)
      result.modifiers = static_cast<uint8_t>(next() >> kModifierShift);
    if (dimensions >= 1 || result.file == File::Immediate)
      result.number = next();
    if (dimensions == 2 && form != kRelative)
      result.element = next();
    if (form != 0) {
      const Operand index = operand(false);
      result.indexWord = index.number * kComponents + index.components;
    }
    return result;
  }

  std::span<const uint32_t> rest_;
};

std::string_view checkedBytes(const Tokens& container) {
  const std::span<const uint32_t> part = std::span(container).subspan(kVersionPlace);
  return {reinterpret_cast<const char*>(part.data()), part.size_bytes()};
}

} // namespace

std::string writeContainer(const Program& program) {
  const Tokens emptySignature{0, 8};
  std::vector<std::pair<uint32_t, Tokens>> chunks{
      {tagOf("ISGN"), emptySignature}, {tagOf("OSGN"), emptySignature}, {tagOf("SHEX"), tokensOf(program)}};
  if (const uint32_t features = featureBitsOf(program))
    chunks.push_back({tagOf("SFI0"), {features, 0}});

  Tokens container{tagOf("DXBC"), 0, 0, 0, 0, 1, 0, static_cast<uint32_t>(chunks.size())};
  container.resize(kFirstOffsetPlace + chunks.size());
  for (size_t place = kFirstOffsetPlace; const auto& [tag, tokens] : chunks) {
    container[place++] = container.size() * sizeof(uint32_t);
    container.insert(container.end(), {tag, static_cast<uint32_t>(tokens.size() * sizeof(uint32_t))});
    container.insert(container.end(), tokens.begin(), tokens.end());
  }
  container[kVersionPlace + 1] = container.size() * sizeof(uint32_t);
  std::ranges::copy(checksumOf(checkedBytes(container)), &container[kChecksumPlace]);
  return {reinterpret_cast<const char*>(container.data()), container.size() * sizeof(uint32_t)};
}

Program readContainer(std::string_view bytes) {
  Tokens container(bytes.size() / sizeof(uint32_t));
  if (container.size() < kFirstOffsetPlace)
    throw InvalidShader("it is cut short");
  std::memcpy(container.data(), bytes.data(), container.size() * sizeof(uint32_t));
  if (container[0] != tagOf("DXBC") || container[kVersionPlace + 1] != bytes.size() ||
      !std::ranges::equal(checksumOf(checkedBytes(container)),
                          std::span(container).subspan(kChecksumPlace, 4)))
    throw InvalidShader("its size or its checksum is wrong");

  TokenReader offsets(std::span(container).subspan(kFirstOffsetPlace - 1));
  for (uint32_t left = offsets.next(); left > 0; --left) {
    TokenReader chunk(container);
    chunk.take(offsets.next() / sizeof(uint32_t));
    if (chunk.next() != tagOf("SHEX"))
      continue;
    const uint32_t length = chunk.next() / sizeof(uint32_t);
    TokenReader code = chunk.take(length);
    if (code.next() != kComputeShader50 || code.next() != length)
      break;
    Program program;
    while (!code.atEnd())
      program.push_back(code.instruction());
    return program;
  }
  throw InvalidShader("it has no cs_5_0 program");
}

} // namespace reamp::image::dxbc
