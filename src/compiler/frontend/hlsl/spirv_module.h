// The SPIR-V that glslang has just written. For wrong HLSL that is not always well formed, and then the
// reader throws std::logic_error.
#pragma once

#include <glslang/SPIRV/spirv.hpp>
#include <llvm/IR/DerivedTypes.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reamp::compiler::hlsl {

using Id = uint32_t;

struct Instruction {
  spv::Op op;
  llvm::ArrayRef<uint32_t> words; ///< After the first.

  uint32_t operator[](size_t position) const;
  std::string text(size_t position) const;
};

/// Of an id, or of one member of a struct.
struct Notes {
  std::string name;
  std::map<spv::Decoration, uint32_t> decorations;

  bool has(spv::Decoration decoration) const { return decorations.contains(decoration); }
};

struct Type {
  Id id = 0;
  Instruction definition{};
  const Type* element = nullptr; ///< Of a vector, matrix, array, pointer or image.
  unsigned count = 0;
  std::vector<const Type*> members{};
  /// As in a structured buffer: every part is aligned to its scalars.
  llvm::Type* memory = nullptr;
  llvm::Type* scalar = nullptr; ///< Of a value that has no parts.
  uint64_t scalars = 0;

  bool is(spv::Op op) const { return definition.op == op; }
  unsigned parts() const { return members.empty() ? count : members.size(); }
  const Type& part(unsigned number) const { return members.empty() ? *element : *members[number]; }
  /// Throws if a value of it is too large to be taken apart.
  void checkSizeOfValue() const;
  /// The types of all its scalars, in order.
  llvm::SmallVector<llvm::Type*> flat() const;
};

class SpirvModule {
public:
  SpirvModule(std::vector<uint32_t> words, llvm::LLVMContext& context);

  const std::vector<Instruction>& instructions() const { return instructions_; }
  const Type& type(Id id) const { return types_.at(id); }
  const Notes& notes(Id id, std::optional<unsigned> member = std::nullopt) const;

private:
  void addType(const Instruction& definition, llvm::LLVMContext& context);

  std::vector<uint32_t> words_;
  std::vector<Instruction> instructions_;
  std::map<Id, Type> types_;
  std::map<Id, uint32_t> numbers_;
  std::map<std::pair<Id, std::optional<unsigned>>, Notes> notes_;
};

} // namespace reamp::compiler::hlsl
