// The steps of lowering, one file each. lower_kernel.cpp has their order.
#pragma once

#include "compiler/lowering/lowering.h"

namespace reamp::compiler {

/// Copies a kernel into a module of its own, lays out its argument block, and gives it an entry without
/// parameters.
KernelForm extractKernel(const llvm::Module& device, const KernelSource& source,
                         bool describesVariables = false);

/// Gives the functions of a grid kernel the addresses of CUDA's variables and of the launch's tile memory,
/// and adds the variables to the parameters.
void addImplicitParameters(KernelSource& source, llvm::Module& module);
void bindImplicitParameters(const KernelForm& kernel);
/// Reads a grid kernel's parameters from the argument block.
llvm::SmallVector<llvm::Value*> loadParameters(llvm::IRBuilderBase& builder, llvm::Function& body,
                                               const image::KernelImage& image);

/// Turns `printf` and `assert` into writes to the message log.
void lowerPrinting(Lowering& lowering);
bool prints(const llvm::Module& module);

/// Gives a grid kernel the bodies of its language's functions.
void linkBuiltinLibrary(Lowering& lowering);

/// Nothing in a kernel throws, so cleanups never run.
void removeUnwinding(Lowering& lowering);

/// Gives Direct3D's meaning to what C++ leaves undefined, and withdraws Clang's promises that it never
/// happens.
void defineEdgeCases(Lowering& lowering);

/// Gives each `__reamp_math_` function its body.
void linkMathLibrary(Lowering& lowering);

/// Turns what reamp/detail/intrinsics.h declares into operations, and tile_static variables into globals.
void lowerBuiltins(Lowering& lowering);

/// Whether it is one of those that lowerMessages replaces.
bool isMessageBuiltin(const llvm::Function& function);

/// Refuses what cannot be inlined: recursion, indirect calls and missing bodies.
void checkCallGraph(Lowering& lowering);

/// Inlines everything but large pure functions of scalars that are called often. Those would cost far more
/// time in code generation than they save at run time.
void inlineCalls(Lowering& lowering);

/// Inlines all calls but those of functions that are marked `noinline`.
void flatten(llvm::Function& function);

/// Those that were inlined everywhere, and those that only dead code called.
void eraseUnusedFunctions(KernelForm& kernel);

/// The function and those that `flatten` would inline into it.
std::vector<llvm::Function*> calleesFirst(llvm::Function& function);

/// Whether it takes and gives only numbers.
bool hasScalarSignature(const llvm::Function& function);

/// Gives the debug functions their log and the numbers of their texts, and lets them end the thread. Only now
/// do they know the user's line.
void lowerMessages(Lowering& lowering);

/// Moves variables into registers and unrolls short loops, each of which enables the other.
void simplifyKernel(Lowering& lowering);
void simplifyFunction(Lowering& lowering, llvm::Function& function);

/// Replaces each pointer by a root and an offset, and each access by one for each root that it may reach.
void resolveRoots(Lowering& lowering);

/// Gives each access the cheapest limit that keeps it inside its root, or none where none is needed.
void boundAccesses(Lowering& lowering);

/// Expands the operations that LLVM's optimiser introduced and that targets need not know.
void finishScalarCode(Lowering& lowering);

/// Records in the image what the finished code really does.
void describeKernel(Lowering& lowering);

} // namespace reamp::compiler
