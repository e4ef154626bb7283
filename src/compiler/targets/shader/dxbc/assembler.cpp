#include "compiler/targets/shader/dxbc/assembler.h"

#include <algorithm>
#include <numeric>

namespace reamp::compiler::shader::dxbc {
namespace {

using image::dxbc::kComponents;

/// Until `finish`, a variable is the start of a temp from this one on.
constexpr uint32_t kFirstVariable = 1 << 24;
constexpr size_t kNever = SIZE_MAX;

void forEachVariable(const image::dxbc::Instruction& instruction, const auto& visit) {
  for (const Operand& operand : instruction.operands) {
    if (operand.file == File::Temp && operand.number >= kFirstVariable)
      visit(operand.number - kFirstVariable);
    if (operand.indexWord && *operand.indexWord / kComponents >= kFirstVariable)
      visit(*operand.indexWord / kComponents - kFirstVariable);
  }
}

struct Life {
  size_t first = kNever;
  size_t last = 0;
};

/// A variable that is older than a loop, and is named in it, lives to that loop's end.
std::vector<Life> findLives(const Program& code, size_t variables) {
  std::vector<size_t> loopEnds(code.size());
  std::vector<size_t> open;
  for (size_t place = 0; place < code.size(); ++place) {
    if (code[place].opcode == Opcode::Loop)
      open.push_back(place);
    if (code[place].opcode == Opcode::EndLoop) {
      loopEnds[open.back()] = place;
      open.pop_back();
    }
  }
  std::vector<Life> lives(variables);
  for (size_t place = 0; place < code.size(); ++place) {
    if (code[place].opcode == Opcode::Loop)
      open.push_back(place);
    if (code[place].opcode == Opcode::EndLoop)
      open.pop_back();
    forEachVariable(code[place], [&](uint32_t variable) {
      Life& life = lives[variable];
      life.first = std::min(life.first, place);
      const auto younger = std::ranges::upper_bound(open, life.first);
      life.last = std::max(life.last, younger == open.end() ? place : loopEnds[*younger]);
    });
  }
  return lives;
}

/// Gives each variable the lowest word, or aligned pair, that is free for all its life.
std::vector<uint32_t> chooseWords(const std::vector<Life>& lives, const std::vector<bool>& isDouble) {
  std::vector<uint32_t> order(lives.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t variable) { return std::pair(lives[variable].first, variable); });
  std::vector<uint32_t> words(lives.size());
  std::vector<size_t> freeFrom;
  for (const uint32_t variable : order) {
    const Life& life = lives[variable];
    if (life.first == kNever)
      break;
    const uint32_t width = isDouble[variable] ? 2 : 1;
    uint32_t& word = words[variable];
    while (word < freeFrom.size() && std::max(freeFrom[word], freeFrom[word + width - 1]) > life.first)
      word += width;
    if (word == freeFrom.size())
      freeFrom.resize(word + kComponents);
    freeFrom[word] = freeFrom[word + width - 1] = life.last + 1;
  }
  return words;
}

void relocate(Operand& operand, uint32_t word) {
  const uint8_t component = word % kComponents;
  operand.number = word / kComponents;
  if (operand.selection == Selection::Mask)
    operand.components <<= component;
  else if (operand.selection == Selection::One)
    operand.components += component;
  else if (component != 0)
    operand.components = image::dxbc::kZwzw;
}

} // namespace

Operand Assembler::fixed(uint32_t number, bool isDouble) {
  return Operand::of({File::Temp, number}, isDouble ? Selection::Swizzle : Selection::One,
                     isDouble ? image::dxbc::kXyxy : 0);
}

Operand Assembler::halfOf(Operand real, bool isHigh) {
  return Operand::of(real.whole(), Selection::One, isHigh);
}

Operand Assembler::variable(bool isDouble) {
  isDouble_.push_back(isDouble);
  return fixed(kFirstVariable + isDouble_.size() - 1, isDouble);
}

void Assembler::emit(Opcode opcode, std::vector<Operand> operands, uint32_t controls) {
  const std::string_view roles = traitsOf(opcode).operands;
  bool hasConstant = false;
  for (size_t i = 0; i < operands.size(); ++i) {
    Operand& operand = operands[i];
    if (std::string_view("wnoW").find(roles[i]) != std::string_view::npos && operand.file != File::Null) {
      operand.components = operand.mask();
      operand.selection = Selection::Mask;
    }
    // An instruction may read only one of these.
    if ((operand.file == File::Immediate || operand.file == File::Constants) &&
        std::exchange(hasConstant, true)) {
      const uint8_t modifiers = std::exchange(operand.modifiers, 0);
      operand = copyOf(operand);
      operand.modifiers = modifiers;
    }
  }
  code_.push_back({opcode, std::move(operands), controls});
}

Operand Assembler::compute(Opcode opcode, std::vector<Operand> sources, unsigned which) {
  const std::string_view roles = traitsOf(opcode).operands;
  const Operand result = variable(roles[0] == 'W');
  sources.insert(sources.begin(), roles.size() - sources.size(), Operand());
  sources[which] = result;
  emit(opcode, std::move(sources));
  return result;
}

void Assembler::move(const Operand& to, const Operand& from) {
  emit(isDouble(to) ? Opcode::DoubleMove : Opcode::Move, {to, from});
}

Operand Assembler::copyOf(const Operand& value) {
  const Operand copy = variable(isDouble(value));
  move(copy, value);
  return copy;
}

uint32_t Assembler::finish(Program& program, uint32_t firstFree) {
  const std::vector<uint32_t> words = chooseWords(findLives(code_, isDouble_.size()), isDouble_);
  auto wordOf = [&](uint32_t temp) { return firstFree * kComponents + words[temp - kFirstVariable]; };
  for (image::dxbc::Instruction& instruction : code_) {
    for (Operand& operand : instruction.operands) {
      if (operand.file == File::Temp && operand.number >= kFirstVariable)
        relocate(operand, wordOf(operand.number));
      if (const std::optional<uint32_t> word = operand.indexWord;
          word && *word / kComponents >= kFirstVariable)
        operand.indexWord = wordOf(*word / kComponents) + *word % kComponents;
    }
    if (rounds(instruction.opcode))
      instruction.controls |= instruction.operands[0].mask() << image::dxbc::kPreciseShift;
    program.push_back(std::move(instruction));
  }
  return words.empty() ? firstFree : firstFree + std::ranges::max(words) / kComponents + 1;
}

} // namespace reamp::compiler::shader::dxbc
