#include "compiler/targets/shader/dxbc/encoder.h"

#include "compiler/targets/shader/dxbc/operations.h"
#include "compiler/targets/shader/plain_flow.h"
#include "image/shader_abi.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler::shader::dxbc {
namespace {

using image::dxbc::Register;

/// Its result and then its arguments have a register each. Those and its variables lie above its callees'.
struct Subroutine {
  uint32_t label = 0;
  uint32_t result = 0;
  uint32_t end = 0;

  Operand resultOf(const Type* type) const { return Assembler::fixed(result, type->isDoubleTy()); }
  Operand argumentOf(const Argument& argument) const {
    return Assembler::fixed(result + 1 + argument.getArgNo(), argument.getType()->isDoubleTy());
  }
};

using Subroutines = DenseMap<const Function*, Subroutine>;

Function* calleeOf(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call && !call->getCalledFunction()->isDeclaration() ? call->getCalledFunction() : nullptr;
}

class FunctionEncoder {
public:
  FunctionEncoder(const ShaderForm& shader, ArrayRef<Register> registers, const Subroutines& subroutines,
                  const Subroutine& own)
      : operations_(code_, shader, registers), subroutines_(subroutines), own_(own) {}

  uint32_t encode(Function& function, Program& program) {
    const Steps steps = plainFlowOf(function);
    for (const Argument& argument : function.args())
      operations_.define(&argument, own_.argumentOf(argument));
    for (const BasicBlock& block : function)
      for (const PHINode& phi : block.phis())
        operations_.define(&phi, code_.variable(phi.getType()->isDoubleTy()));
    emit(steps);
    if (steps.empty() || steps.back().kind != Step::Kind::Return)
      code_.emit(Opcode::Return);
    return code_.finish(program, own_.result + (function.use_empty() ? 0 : 1 + function.arg_size()));
  }

private:
  void emit(const Steps& steps) {
    for (const Step& step : steps)
      emit(step);
  }

  void emit(const Step& step) {
    switch (step.kind) {
    case Step::Kind::Code:
      for (const Instruction& instruction :
           make_range(step.block->getFirstNonPHIIt(), step.block->getTerminator()->getIterator()))
        calleeOf(instruction) ? emitCall(cast<CallInst>(instruction)) : operations_.emit(instruction);
      return;
    case Step::Kind::Edge:
      return emitEdge(step.from, step.block);
    case Step::Kind::If:
      code_.emit(Opcode::If, {conditionOf(step)}, step.isNegated ? 0U : image::dxbc::IfNotZero);
      emit(step.body);
      if (!step.otherwise.empty())
        code_.emit(Opcode::Else);
      emit(step.otherwise);
      return code_.emit(Opcode::EndIf);
    case Step::Kind::Loop:
      code_.emit(Opcode::Loop);
      emit(step.body);
      return code_.emit(Opcode::EndLoop);
    case Step::Kind::Break:
      return code_.emit(Opcode::Break);
    case Step::Kind::Return:
      if (const Value* result = cast<ReturnInst>(step.block->getTerminator())->getReturnValue())
        code_.move(own_.resultOf(result->getType()), operations_.valueOf(result));
      return code_.emit(Opcode::Return);
    case Step::Kind::DeclareFlag:
      flags_[step.flags.front()] = code_.copyOf(Operand::immediate(0));
      return;
    case Step::Kind::SetFlag:
      return code_.move(flags_.at(step.flags.front()), Operand::immediate(~0U));
    }
  }

  Operand conditionOf(const Step& choice) {
    if (choice.block)
      return operations_.valueOf(cast<BranchInst>(choice.block->getTerminator())->getCondition());
    Operand any = flags_.at(choice.flags.front());
    for (const unsigned flag : drop_begin(choice.flags))
      any = code_.compute(Opcode::Or, {any, flags_.at(flag)});
    return any;
  }

  void emitCall(const CallInst& call) {
    const Subroutine& callee = subroutines_.at(call.getCalledFunction());
    for (const Argument& argument : call.getCalledFunction()->args())
      code_.move(callee.argumentOf(argument), operations_.valueOf(call.getArgOperand(argument.getArgNo())));
    code_.emit(Opcode::Call, {Operand::of({File::Label, callee.label})});
    operations_.define(&call, code_.copyOf(callee.resultOf(call.getType())));
  }

  /// The phis change all at once, so a value that lies in an earlier one needs a copy.
  void emitEdge(const BasicBlock* from, const BasicBlock* to) {
    std::vector<std::pair<Operand, Operand>> moves;
    for (const PHINode& phi : to->phis()) {
      const Operand value = operations_.valueOf(phi.getIncomingValueForBlock(from));
      const bool isOverwritten =
          any_of(moves, [&](const auto& move) { return move.first.whole() == value.whole(); });
      moves.emplace_back(operations_.valueOf(&phi), isOverwritten ? code_.copyOf(value) : value);
    }
    for (const auto& [variable, value] : moves)
      if (variable != value)
        code_.move(variable, value);
  }

  Assembler code_;
  Operations operations_;
  const Subroutines& subroutines_;
  const Subroutine& own_;
  DenseMap<unsigned, Operand> flags_;
};

class Encoder {
public:
  explicit Encoder(ShaderForm& shader) : shader_(shader) { assignRegisters(); }

  Program encode() {
    const uint32_t temps = encodeFunction(*shader_.kernel.entry, main_).end;
    append_range(main_, subroutineCode_);
    Program program = declare(temps);
    append_range(program, main_);
    return program;
  }

private:
  void assignRegisters() {
    image::dxbc::SlotRegisters slots(shader_.code);
    const auto* slot = shader_.kernel.image.slots.data();
    uint32_t shared = image::dxbc::kLaunchMemory.number + 1;
    uint32_t arrays = 0;
    auto registerFor = [&](Space space) -> Register {
      switch (space) {
      case Space::Buffer:
        while (!image::isUsed(*slot))
          ++slot;
        return slots.next(slot++->written);
      case Space::Tables:
        return image::dxbc::kTables;
      case Space::Scratch:
        return image::dxbc::kScratch;
      case Space::LaunchGroup:
        return image::dxbc::kLaunchMemory;
      case Space::Group:
        return {File::Shared, shared++};
      case Space::Private:
        return {File::Array, arrays++};
      default:
        return image::dxbc::kBlock;
      }
    };
    for (const WordArray& array : shader_.arrays)
      registers_.push_back(registerFor(array.space));
  }

  Subroutine encodeFunction(Function& function, Program& program) {
    Subroutine own;
    for (const Instruction& instruction : instructions(function)) {
      Function* callee = calleeOf(instruction);
      if (callee && !subroutines_.contains(callee))
        encodeFunction(*callee, subroutineCode_);
      if (callee)
        own.result = std::max(own.result, subroutines_.at(callee).end);
    }
    own.label = subroutines_.size();
    if (&function != shader_.kernel.entry)
      program.push_back({Opcode::Label, {Operand::of({File::Label, own.label})}});
    own.end = FunctionEncoder(shader_, registers_, subroutines_, own).encode(function, program);
    return subroutines_[&function] = own;
  }

  image::dxbc::Instruction declarationOf(Register whole, uint8_t components, uint32_t lastElement) {
    const auto array = find(registers_, whole);
    const uint32_t words =
        array == registers_.end() ? 0 : std::max(shader_.arrays[array - registers_.begin()].words, 1U);
    switch (whole.file) {
    case File::Constants:
      return {Opcode::DeclareConstants,
              {{File::Constants, Selection::Swizzle, image::dxbc::kXyzw, 0, whole.number, lastElement + 1}}};
    case File::Resource:
      return {Opcode::DeclareResource, {Operand::of(whole)}};
    case File::Unordered:
      return {Opcode::DeclareUnordered,
              {Operand::of(whole)},
              shader_.sharesBuffers || shader_.code.isFolded ? image::dxbc::GloballyCoherent : 0U};
    case File::Array:
      return {Opcode::DeclareArray, {Operand::plain(whole.number), Operand::plain(words), Operand::plain(1)}};
    case File::Shared:
      shader_.code.takesTileMemory |= whole == image::dxbc::kLaunchMemory;
      return {Opcode::DeclareShared, {Operand::of(whole), Operand::plain(words * kWordBytes)}};
    default:
      return {Opcode::DeclareInput, {Operand::of(whole, Selection::Mask, components)}};
    }
  }

  /// What the code names, in the order of Microsoft's compiler.
  Program declare(uint32_t temps) {
    struct Use {
      uint8_t components = 0;
      uint32_t lastElement = 0;
    };
    std::map<Register, Use> uses;
    for (const image::dxbc::Instruction& instruction : main_) {
      for (const Operand& operand : instruction.operands) {
        if (is_contained({File::Temp, File::Immediate, File::Null}, operand.file))
          continue;
        Use& use = uses[operand.whole()];
        use = {static_cast<uint8_t>(use.components | operand.mask()),
               std::max(use.lastElement, operand.element)};
      }
    }

    Program declarations;
    const image::dxbc::Needs needs = needsOf(main_);
    const bool isFull = needs == image::dxbc::Needs::FullDoubles;
    shader_.code.features |= isFull ? uint32_t{image::FullDoubles} : 0;
    if (needs != image::dxbc::Needs::Nothing)
      declarations.push_back({Opcode::DeclareFlags,
                              {},
                              image::dxbc::EnablesDoubles | (isFull ? image::dxbc::EnablesFullDoubles : 0U)});
    for (const File file : {File::Constants, File::Resource, File::Unordered, File::GroupId,
                            File::ThreadInGroup, File::Temp, File::Array, File::Shared}) {
      if (file == File::Temp && temps != 0)
        declarations.push_back({Opcode::DeclareTemps, {Operand::plain(temps)}});
      for (const auto& [whole, use] : uses)
        if (whole.file == file)
          declarations.push_back(declarationOf(whole, use.components, use.lastElement));
    }
    const auto [x, y, z] = fixedGroupOf(shader_).value_or(std::array{1U, 1U, 1U});
    declarations.push_back({Opcode::DeclareGroup, {Operand::plain(x), Operand::plain(y), Operand::plain(z)}});
    return declarations;
  }

  ShaderForm& shader_;
  std::vector<Register> registers_;
  Subroutines subroutines_;
  Program main_;
  Program subroutineCode_;
};

} // namespace

Program encode(ShaderForm& shader) {
  return Encoder(shader).encode();
}

} // namespace reamp::compiler::shader::dxbc
