// Copies and fills of whole objects, while memory is exposed.
#pragma once

namespace llvm {
class Function;
}

namespace reamp::compiler {

/// Reads a local array that only ever holds a constant's bytes from that constant, so that each thread
/// need not make its own copy.
void shareConstantArrays(llvm::Function& function);

/// Turns copies and fills into loads and stores. Returns whether there were any.
bool expandBlockOperations(llvm::Function& function);

} // namespace reamp::compiler
