#pragma once

#include "runtime/core/argument_block.h"
#include "runtime/core/fast_variant.h"

#include <deque>

namespace reamp::runtime {

/// What the runtime keeps for a reamp_kernel: its parsed image, and the programs that devices made of it.
/// Lookups take no lock. Threads that race to fill in the same part each do the work, and one wins.
class Kernel {
public:
  static Kernel& of(const reamp_kernel& kernel);

  const image::KernelImage& image() const { return image_; }

  /// As in "the kernel at blur.cpp:41".
  std::string describe() const;

  /// Throws unless the accelerator can run the kernel.
  void checkSupport(Accelerator& accelerator) { variantsFor(accelerator); }

  /// Chooses the best code whose assumptions hold for these arguments, and makes them ready for it.
  Launch prepare(Accelerator& accelerator, const ArgumentBlock& block, bool mayBeFast);

  /// The last of the variants that the accelerator would run.
  const image::Code& plainestCode(Accelerator& accelerator) {
    return *variantsFor(accelerator).bestFirst.back().code;
  }
  const Program& plainestProgram(Accelerator& accelerator) {
    return programOf(variantsFor(accelerator).bestFirst.back(), accelerator);
  }

private:
  struct Variant {
    const image::Code* code = nullptr;
    std::atomic<Program*> program{nullptr};
  };

  struct Variants {
    Accelerator* accelerator = nullptr;
    std::deque<FastVariant> fast;
    std::deque<Variant> bestFirst;
    std::string refusal; ///< Why there is no variant that assumes nothing.
    Variants* next = nullptr;
  };

  explicit Kernel(const reamp_kernel& kernel);

  Variants& variantsFor(Accelerator& accelerator);
  std::unique_ptr<Variants> selectVariants(Accelerator& accelerator) const;
  const Program& generalProgram(Variants& variants, const ArgumentBlock& block);
  const Program& programOf(Variant& variant, Accelerator& accelerator);

  reamp_kernel kernel_;
  image::KernelImage image_;
  std::atomic<Variants*> variants_{nullptr};
  Kernel* older_ = nullptr;
};

} // namespace reamp::runtime
