// Direct3D's notion of varying flow control. It follows registers, so it checks the very code that runs.
#include "image/dxbc/validator.h"

#include <map>
#include <utility>

namespace reamp::image::dxbc {
namespace {

/// For each temp, the components that may differ between the threads of a group.
using Varying = std::vector<uint8_t>;

bool merge(Varying& into, const Varying& other) {
  bool grew = false;
  into.resize(other.size());
  for (size_t temp = 0; temp < other.size(); ++temp) {
    grew |= (other[temp] & ~into[temp]) != 0;
    into[temp] |= other[temp];
  }
  return grew;
}

/// Each pass through the program only adds to what is known of the loops and arrays, so repeating it ends.
class Uniformity {
public:
  const Instruction* findDivergentBarrier(const Program& program) {
    do {
      hasLearnt_ = hasLostThreads_ = false;
      for (const Instruction& instruction : program) {
        if (instruction.opcode == Opcode::Sync && instruction.controls & SyncsThreads && isParted())
          return &instruction;
        follow(instruction);
      }
    } while (hasLearnt_);
    return nullptr;
  }

private:
  struct Loop {
    Varying atStart;
    Varying atEnd;
    bool parts = false; ///< Some threads may leave an iteration that others go on with.
  };

  struct Block {
    bool isParted = false;
    Loop* loop = nullptr; ///< The innermost.
    Varying otherArm = {};
  };

  bool isParted() const {
    return hasLostThreads_ || open_.back().isParted || (open_.back().loop && open_.back().loop->parts);
  }

  void learn(bool& fact) { hasLearnt_ |= !std::exchange(fact, true); }

  void follow(const Instruction& instruction) {
    Loop* loop = open_.back().loop;
    switch (instruction.opcode) {
    case Opcode::DeclareTemps:
      return temps_.assign(instruction.operands[0].number, 0);
    case Opcode::If:
      return open_.push_back({isParted() || varies(instruction.operands[0]), loop, temps_});
    case Opcode::Else:
      return temps_.swap(open_.back().otherArm);
    case Opcode::EndIf:
      merge(temps_, open_.back().otherArm);
      return open_.pop_back();
    case Opcode::Loop:
      open_.push_back({isParted(), &loops_[&instruction]});
      merge(open_.back().loop->atStart, temps_);
      temps_ = open_.back().loop->atStart;
      return;
    case Opcode::EndLoop:
      hasLearnt_ |= merge(loop->atStart, temps_);
      if (hasLostThreads_)
        learn(loop->parts);
      merge(temps_, loop->atEnd);
      return open_.pop_back();
    case Opcode::Break:
      hasLearnt_ |= merge(loop->atEnd, temps_);
      if (isParted())
        learn(loop->parts);
      return;
    case Opcode::Return:
      hasLostThreads_ = isParted();
      return;
    default:
      return compute(instruction);
    }
  }

  bool varies(const Operand& operand) {
    const std::optional<uint32_t> word = operand.indexWord;
    return operand.file == File::ThreadInGroup ||
           (operand.file == File::Temp && temps_[operand.number] & operand.mask()) ||
           (operand.file == File::Array && arrays_[operand.number]) ||
           (word && temps_[*word / kComponents] >> *word % kComponents & 1);
  }

  /// A load gives the same to all threads that use the same address, unless they race.
  void compute(const Instruction& instruction) {
    const std::string_view roles = traitsOf(instruction.opcode).operands;
    const size_t results = std::min(roles.find_first_not_of("wnoW"), roles.size());
    bool isVarying = isParted() || roles.find('a') != std::string_view::npos;
    for (size_t i = 0; i < roles.size(); ++i)
      if (i >= results || instruction.operands[i].file == File::Array)
        isVarying |= varies(instruction.operands[i]);
    for (const Operand& result : std::span(instruction.operands).first(results))
      if (result.file == File::Temp)
        temps_[result.number] = (temps_[result.number] & ~result.mask()) | (isVarying ? result.mask() : 0);
      else if (result.file == File::Array && isVarying)
        learn(arrays_[result.number]);
  }

  Varying temps_;
  std::map<uint32_t, bool> arrays_;
  std::map<const Instruction*, Loop> loops_;
  std::vector<Block> open_{1};
  bool hasLostThreads_ = false;
  bool hasLearnt_ = false;
};

} // namespace

const Instruction* findDivergentBarrier(const Program& program) {
  return Uniformity().findDivergentBarrier(program);
}

} // namespace reamp::image::dxbc
