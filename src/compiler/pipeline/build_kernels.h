// The compiler's back half: from a front end's device module to code for every target.
#pragma once

#include "compiler/kernel/kernel_source.h"

#include <memory>
#include <span>

namespace llvm {
class Module;
}

namespace reamp::compiler {

struct BackendOptions {
  std::string hostTriple;
  std::vector<image::Target> targets; ///< Empty means all that suit the host.
  bool fuseMultiplyAdd = true;        ///< False under -ffp-contract=off.
  bool keepsDebugInfo = false;        ///< True under -g.
  bool wantsRemarks = false;
  bool verify = false;    ///< Check the IR after each step.
  std::string dumpFolder; ///< If set, each stage of each kernel is written there.
};

struct BuiltKernels {
  /// Null after an error. Otherwise it has the host's triple and the device module's context, and is
  /// optimised: it needs code generation alone. For each kernel it defines an external reamp_kernel named
  /// KernelSource::symbol, in a COMDAT of that name with the local symbols that only it uses.
  std::unique_ptr<llvm::Module> module;
  std::vector<KernelDiagnostic> diagnostics;
};

/// `device` is nvptx64 IR as Clang's code generator leaves it, before any pass, with line tables. A
/// tile_static variable is either a global in address space 3, or an alloca with the llvm.var.annotation
/// "reamp.tile_static"; no constructor or destructor runs on it. LLVM's targets must be initialised.
BuiltKernels buildKernels(const llvm::Module& device, std::span<const KernelSource> kernels,
                          const BackendOptions& options);

} // namespace reamp::compiler
