// Turns one entry's SPIR-V into the IR that Clang would have made. A value is the list of its scalars.
// Offsets in memory are worked out anew by Direct3D's rules, since glslang follows Vulkan's.
#pragma once

#include "compiler/frontend/hlsl/source_text.h"
#include "compiler/frontend/hlsl/spirv_module.h"
#include "compiler/kernel/kernel_source.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/NoFolder.h>

namespace reamp::compiler::hlsl {

/// Thrown for what the shader cannot be compiled with.
using Refusal = Remark;
using Scalars = llvm::SmallVector<llvm::Value*, 4>;
/// Folding would make poison of what Direct3D defines.
using Builder = llvm::IRBuilder<llvm::NoFolder>;

/// The module that all the entries of a file go into.
struct Output {
  Output(llvm::LLVMContext& context, const std::string& path);
  std::unique_ptr<llvm::Module> finish();

  std::unique_ptr<llvm::Module> module;
  llvm::DIBuilder lines;
  llvm::DIFile* file;
};

class Translator {
public:
  Translator(const SpirvModule& spirv, const Annotations& annotations, Output& output);

  KernelSource translate(const std::string& name);

private:
  struct Place {
    llvm::Value* address = nullptr;
    const Type* type = nullptr;
    bool isPacked = false;        ///< As in a constant buffer.
    bool isRowMajor = false;      ///< Of the matrices in it, in SPIR-V's sense.
    unsigned componentStride = 0; ///< Of a vector whose components are not neighbours.
    bool isBuffer = false;        ///< If so, the address is that of the parameter.
  };

  // translator.cpp: functions and control flow.
  [[noreturn]] void refuse(const std::string& what) const;
  void declare(const Instruction& instruction);
  llvm::Function* addFunction(const std::string& name, llvm::Type* result,
                              llvm::ArrayRef<llvm::Type*> parameters);
  void declareFunction(const Instruction& instruction);
  void beginFunction(llvm::Function& function);
  void endFunction();
  void noteLine(const Instruction& instruction);
  bool translateControl(const Instruction& instruction);
  Scalars callFunction(Id function, llvm::ArrayRef<Id> arguments);
  llvm::BasicBlock* block(Id label);
  llvm::Value* callLibrary(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);
  llvm::Value* scalar(Id id) const { return values_.at(id).front(); }

  // memory.cpp
  bool translateMemory(const Instruction& instruction);
  void definePointer(Id id, const Type& pointer, llvm::Value* address);
  llvm::Value* allocate(const Type& type, const std::string& name);
  Place partOf(Place whole, llvm::Value* index);
  void load(const Place& place, Scalars& scalars);
  void store(const Place& place, llvm::ArrayRef<llvm::Value*> scalars);
  bool storeTable(const Place& place, const Scalars& scalars);
  llvm::Value* atomic(const Instruction& instruction);
  unsigned sizeOf(const Type& type) const;
  unsigned packedSize(const Type& type, bool isRowMajor) const;
  /// The offset of each member, and then the end.
  llvm::SmallVector<unsigned> packedOffsets(const Type& record) const;

  // resources.cpp
  void addResource(const Instruction& variable);
  image::Parameter& addImage(const std::string& name, const Type& type);
  void assignRegisters();
  void emitKernel(Id entry);
  Scalars systemValue(Id variable);

  // textures.cpp
  std::optional<Scalars> translateImage(const Instruction& instruction);
  llvm::Value* texelPlace(const Scalars& coordinates, const Instruction& instruction, size_t optionsAt);
  Scalars sample(const Instruction& instruction);
  Scalars fromWords(llvm::Value* words, const Type& type);

  // operations.cpp
  std::optional<Scalars> translateOperation(const Instruction& instruction);
  std::optional<Scalars> translateComposite(const Instruction& instruction);
  std::optional<Scalars> translateAlgebra(const Instruction& instruction);
  llvm::Value* translateScalar(spv::Op op, llvm::Type* result, llvm::ArrayRef<llvm::Value*> x);
  Scalars eachScalar(const Type& result, llvm::ArrayRef<Id> operands,
                     llvm::function_ref<llvm::Value*(llvm::Type*, llvm::ArrayRef<llvm::Value*>)> compute);
  llvm::Value* dot(llvm::ArrayRef<llvm::Value*> a, llvm::ArrayRef<llvm::Value*> b);

  // intrinsics.cpp
  Scalars translateIntrinsic(const Instruction& instruction);
  llvm::Value* scalarIntrinsic(uint32_t number, llvm::ArrayRef<llvm::Value*> x);
  std::optional<Scalars> geometricIntrinsic(uint32_t number, llvm::ArrayRef<Id> operands);
  llvm::Value* determinant(llvm::ArrayRef<llvm::Value*> matrix, unsigned size);

  const SpirvModule& spirv_;
  const Annotations& annotations_;
  Output& output_;
  Builder builder_;
  KernelSource kernel_;
  SourcePosition position_;
  std::map<Id, Scalars> values_;
  std::map<Id, const Type*> types_; ///< Of the values.
  std::map<Id, Place> places_;
  std::map<Id, llvm::Function*> functions_;
  /// Every function takes these first, since each thread has its own.
  std::vector<Instruction> variables_;
  std::map<Id, llvm::BasicBlock*> blocks_;
  std::vector<Instruction> phis_;
  llvm::Function* function_ = nullptr;
  unsigned nextArgument_ = 0;
  /// In GetDimensions of a structured buffer: the stride, and the stores until glslang's own, which is
  /// Vulkan's.
  uint32_t stride_ = 0;
  unsigned storesUntilStride_ = 0;
};

} // namespace reamp::compiler::hlsl
