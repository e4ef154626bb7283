#pragma once

#include "compiler/kernel/kernel_form.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/ValueSymbolTable.h>
#include <llvm/Support/SourceMgr.h>

#include <stdexcept>

namespace reamp::compiler {

/// A kernel of tiles of 64 threads, written as LLVM text. Root 2 is a slot that is only read, root 3 a
/// tile variable, and root 4 a constant table.
class ParsedKernel {
public:
  explicit ParsedKernel(const std::string& body, const std::string& otherFunctions = "") {
    std::string text = "define void @kernel() {\n" + body + "\n}\n" + otherFunctions + R"(
      declare i32 @reamp.local_id.i32(i32) memory(none)
      declare i32 @reamp.global_id.i32(i32) memory(none)
      declare i32 @reamp.argument.i32(i32) memory(none)
      declare i32 @reamp.load.i32(i32, i32, i32, i32, i32)
      declare i32 @reamp.load.i32.3i1(i32, i32, i1, i32, i32)
      declare void @reamp.store.void(i32, i32, i32, i32, i32, i32)
      declare void @reamp.barrier.void(i32))";
    llvm::SMDiagnostic error;
    form.module = llvm::parseAssemblyString(text, error, context_);
    if (!form.module)
      throw std::invalid_argument(error.getMessage().str() + " in: " + error.getLineContents().str());
    form.entry = form.module->getFunction("kernel");
    form.roots = {{RootKind::Null, "", 0, ""},
                  {RootKind::Arguments, "", 64, ""},
                  {RootKind::Slot, "", 0, ""},
                  {RootKind::Tile, "", 256, ""},
                  {RootKind::Constant, "", 4, "abcd"}};
    form.image.tile = {64, 1, 1};
    form.image.slots.emplace_back().read = true;
  }

  llvm::Value* operator[](llvm::StringRef name) const {
    llvm::Value* value = form.entry->getValueSymbolTable()->lookup(name);
    if (!value)
      throw std::invalid_argument("no value is named " + name.str());
    return value;
  }

private:
  llvm::LLVMContext context_;

public:
  KernelForm form;
};

} // namespace reamp::compiler
