#include "compiler/targets/shader/printer.h"

#include "compiler/targets/shader/expressions.h"
#include "compiler/targets/shader/variables.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

using FunctionNames = MapVector<Function*, std::string>;

std::string flagName(unsigned flag) {
  return "jumped" + utostr(flag);
}

/// Prints what stands between a function's braces.
class BodyPrinter {
public:
  BodyPrinter(const Expressions& expressions, const Variables& variables, std::string& text)
      : expressions_(expressions), variables_(variables), text_(text) {}

  void line(const Twine& content) { text_ += std::string(2 * depth_, ' ') + content.str() + "\n"; }

  void printBody(const Steps& steps) {
    for (const Instruction* value : variables_.early())
      line(expressions_.typeName(value->getType()) + " " + variables_.nameOf(value) + ";");
    print(steps);
  }

private:
  void print(const Steps& steps) {
    for (const Step& step : steps)
      print(step);
  }

  void printNested(const Twine& head, const Steps& steps) {
    line(head + " {");
    ++depth_;
    print(steps);
    --depth_;
  }

  void print(const Step& step) {
    switch (step.kind) {
    case Step::Kind::Code:
      for (const Instruction& instruction : *step.block)
        print(instruction);
      return;
    case Step::Kind::Edge:
      return printEdge(step.from, step.block);
    case Step::Kind::If:
      printNested("if (" + conditionOf(step) + ")", step.body);
      if (!step.otherwise.empty())
        printNested("} else", step.otherwise);
      return line("}");
    case Step::Kind::Loop:
      printNested("for (;;)", step.body);
      return line("}");
    case Step::Kind::Break:
      return line("break;");
    case Step::Kind::Return: {
      const Value* result = cast<ReturnInst>(step.block->getTerminator())->getReturnValue();
      return line(result ? "return " + expressions_.value(result) + ";" : "return;");
    }
    case Step::Kind::DeclareFlag:
      return line("bool " + flagName(step.flags.front()) + " = false;");
    case Step::Kind::SetFlag:
      return line(flagName(step.flags.front()) + " = true;");
    }
  }

  std::string conditionOf(const Step& choice) const {
    std::string condition =
        choice.block ? expressions_.value(cast<BranchInst>(choice.block->getTerminator())->getCondition())
                     : join(map_range(choice.flags, flagName), " || ");
    return choice.isNegated ? spell("!$0", condition) : condition;
  }

  void print(const Instruction& instruction) {
    std::string name = variables_.nameOf(&instruction);
    if (isa<PHINode>(instruction) || instruction.isTerminator() ||
        (name.empty() && !instruction.mayWriteToMemory()))
      return;
    std::string operation = expressions_.operation(instruction);
    auto access = WordAccess::of(&instruction);
    std::string guard = access && access->guard ? expressions_.value(access->guard) : "";
    if (name.empty())
      return line((guard.empty() ? "" : "if (" + guard + ") ") + operation + ";");
    if (!variables_.early().contains(&instruction))
      name = expressions_.typeName(instruction.getType()) + " " + name;
    line(name + " = " + (guard.empty() ? operation : spell("$0 ? $1 : 0u", {guard, operation})) + ";");
  }

  /// The phis change all at once, so one that reads another needs a copy.
  void printEdge(const BasicBlock* from, const BasicBlock* to) {
    std::vector<std::string> assignments;
    for (const PHINode& phi : to->phis()) {
      const Value* incoming = phi.getIncomingValueForBlock(from);
      if (incoming == &phi)
        continue;
      std::string name = variables_.nameOf(&phi);
      if (name.empty())
        continue;
      std::string value = expressions_.value(incoming);
      if (const auto* other = dyn_cast<PHINode>(incoming); other && other->getParent() == to) {
        line(spellVerbatim("$0 next_$1 = $2;", {expressions_.typeName(phi.getType()), name, value}));
        value = "next_" + name;
      }
      assignments.push_back(spellVerbatim("$0 = $1;", {name, value}));
    }
    for (const std::string& assignment : assignments)
      line(assignment);
  }

  const Expressions& expressions_;
  const Variables& variables_;
  std::string& text_;
  unsigned depth_ = 1;
};

class Printer {
public:
  Printer(ShaderForm& shader, const Dialect& dialect) : shader_(shader), dialect_(dialect) {
    nameFunctions(*shader.kernel.entry);
    findDeclaredArrays();
    shader.code.takesTileMemory = countArrays(Space::LaunchGroup) != 0;
  }

  Expected<std::string> print() {
    printPrologue();
    for (Function* function : make_first_range(functions_)) {
      Steps steps = plainFlowOf(*function);
      if (unsigned depth = depthOf(steps); depth > dialect_.deepestNesting)
        return createStringError("its branches and loops nest " + Twine(depth) + " deep, and the limit is " +
                                 Twine(dialect_.deepestNesting));
      printFunction(*function, steps);
    }
    return std::move(text_);
  }

private:
  /// A function stands before its callers.
  void nameFunctions(Function& function) {
    for (Instruction& instruction : instructions(function))
      if (auto* call = dyn_cast<CallInst>(&instruction))
        if (Function* callee = call->getCalledFunction();
            !callee->isDeclaration() && !functions_.contains(callee))
          nameFunctions(*callee);
    functions_[&function] = identifierFrom(function.getName(), "_f" + utostr(functions_.size()));
  }

  /// In the order of the parameters in image/shader_abi.h. A device binds those whether they are used or not.
  void findDeclaredArrays() {
    std::vector<bool> isNamed(shader_.arrays.size());
    for (Function* function : make_first_range(functions_))
      for (Instruction& instruction : instructions(*function))
        if (auto access = WordAccess::of(&instruction))
          isNamed[access->array] = true;
    for (Space space : {Space::UniformBlock, Space::StorageBlock, Space::Scratch, Space::Tables,
                        Space::Buffer, Space::Group, Space::Private, Space::LaunchGroup})
      for (auto [number, array] : enumerate(shader_.arrays))
        if (array.space == space && (isNamed[number] || space == Space::Tables || space == Space::Buffer))
          arrays_.push_back(&array);
  }

  size_t countArrays(Space space) const { return std::ranges::count(arrays_, space, &WordArray::space); }

  std::vector<std::string> declareArrays(Pattern ArraySpelling::* where,
                                         std::optional<Space> only = std::nullopt) const {
    std::vector<std::string> declarations;
    DenseMap<Space, unsigned> counts;
    for (const WordArray* array : arrays_) {
      Pattern pattern = dialect_.arrays[static_cast<unsigned>(array->space)].*where;
      if (!pattern.empty() && only.value_or(array->space) == array->space)
        declarations.push_back(
            spellVerbatim(pattern, {array->name, utostr(array->words), utostr(counts[array->space]++)}));
    }
    return declarations;
  }

  void printPrologue() {
    const image::Code& code = shader_.code;
    bool hasDoubles = (code.features & image::Doubles) != 0;
    text_ += dialect_.version;
    text_ += hasDoubles ? dialect_.forDoubles : "";
    text_ += spellVerbatim(dialect_.helpers, utostr(code.inlineWords.size()));
    text_ += spellVerbatim(dialect_.realHelpers, {"float"});
    text_ += hasDoubles ? spellVerbatim(dialect_.realHelpers, {"double"}) : "";
    if (size_t buffers = countArrays(Space::Buffer))
      text_ += spellVerbatim(dialect_.forBuffers,
                             {utostr(buffers), shader_.sharesBuffers ? dialect_.sharedBuffer.str() : ""});
    text_ += code.assumptions & image::AlignedSlots ? dialect_.forQuads : "";
    text_ += join(declareArrays(&ArraySpelling::global), "");
  }

  std::string entryHead() const {
    const image::KernelImage& image = shader_.kernel.image;
    std::string shape =
        image.isTiled() && !image.hasLaunchTile && !shader_.code.isFolded
            ? spellVerbatim(dialect_.fixedShape,
                            {utostr(image.tile[0]), utostr(image.tile[1]), utostr(image.tile[2])})
            : dialect_.anyShape.str();
    std::vector<std::string> parameters = declareArrays(&ArraySpelling::parameter);
    parameters.insert(parameters.begin(), dialect_.inlineWordsParameter.str());
    return spellVerbatim(dialect_.entry, {shape, symbolStem(image), join(parameters, ",\n    ")});
  }

  void printFunction(Function& function, const Steps& steps) {
    Variables variables(function, steps);
    auto nameOf = [&](const Value* value) {
      const auto* callee = dyn_cast<Function>(value);
      return callee ? functions_.lookup(const_cast<Function*>(callee)) : variables.nameOf(value);
    };
    // Functions other than the entry read no memory but the tables.
    std::vector<std::string> parameters = declareArrays(&ArraySpelling::parameter, Space::Tables);
    Expressions expressions(dialect_, shader_, nameOf, parameters.empty() ? "" : kTablesName);
    BodyPrinter body(expressions, variables, text_);
    if (&function == shader_.kernel.entry) {
      text_ += "\n" + entryHead() + " {\n";
      for (const std::string& declaration : declareArrays(&ArraySpelling::local))
        body.line(declaration);
    } else {
      for (const Argument& argument : function.args())
        parameters.push_back(expressions.typeName(argument.getType()) + " " + nameOf(&argument));
      text_ += spellVerbatim("\n$0 $1($2) {\n", {expressions.typeName(function.getReturnType()),
                                                 nameOf(&function), join(parameters, ", ")});
    }
    body.printBody(steps);
    text_ += "}\n";
  }

  ShaderForm& shader_;
  const Dialect& dialect_;
  FunctionNames functions_;
  std::vector<const WordArray*> arrays_;
  std::string text_;
};

} // namespace

Expected<std::string> print(ShaderForm& shader, const Dialect& dialect) {
  return Printer(shader, dialect).print();
}

} // namespace reamp::compiler::shader
