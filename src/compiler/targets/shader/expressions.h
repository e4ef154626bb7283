#pragma once

#include "compiler/targets/shader/dialect.h"

namespace reamp::compiler::shader {

/// Spells the types, constants and operations of the shader form. Integers are unsigned in the text.
class Expressions {
public:
  /// `nameOf` gives the variable that holds a value, or the name of a function, or else nothing. `context` is
  /// what each call passes before its own arguments.
  Expressions(const Dialect& dialect, const ShaderForm& shader,
              std::function<std::string(const llvm::Value*)> nameOf, std::string context)
      : dialect_(dialect), shader_(shader), nameOf_(std::move(nameOf)), context_(std::move(context)) {}

  std::string typeName(const llvm::Type* type) const;

  /// A variable, a constant or, for an instruction that has no variable, its operation.
  std::string value(const llvm::Value* value) const;

  /// For a WordAccess, without its guard.
  std::string operation(const llvm::Instruction& instruction) const;

private:
  std::string integer(const llvm::APInt& number) const;
  std::string real(const llvm::APFloat& number) const;
  std::string convert(const std::string& type, const std::string& text) const;
  std::string asSigned(const llvm::Value* operand) const;
  std::string binary(const llvm::BinaryOperator& instruction) const;
  std::string comparison(const llvm::CmpInst& instruction) const;
  std::string conversion(const llvm::CastInst& instruction) const;
  std::string call(const llvm::CallInst& instruction) const;
  std::string intrinsic(const llvm::CallInst& instruction) const;
  std::string access(const WordAccess& access, const llvm::BasicBlock& block) const;
  std::vector<std::string> arguments(const llvm::CallInst& instruction) const;

  const Dialect& dialect_;
  const ShaderForm& shader_;
  std::function<std::string(const llvm::Value*)> nameOf_;
  std::string context_;
};

} // namespace reamp::compiler::shader
