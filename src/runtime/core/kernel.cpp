#include "runtime/core/kernel.h"

#include "runtime/support/error.h"

namespace reamp::runtime {
namespace {

image::KernelImage readImageOf(const reamp_kernel& kernel) {
  try {
    return image::readImage({kernel.image, kernel.image_size});
  } catch (const image::InvalidImage& error) {
    fail(REAMP_FAILED, "cannot load a kernel: ", error.what());
  }
}

} // namespace

Kernel::Kernel(const reamp_kernel& kernel) : kernel_(kernel), image_(readImageOf(kernel)) {}

Kernel& Kernel::of(const reamp_kernel& kernel) {
  if (!kernel.runtime_state)
    fail(REAMP_INVALID_ARGUMENT, "the kernel has no word for the runtime's state");
  std::atomic_ref<void*> state(*kernel.runtime_state);
  void* known = state.load(std::memory_order_acquire);
  if (!known) [[unlikely]] {
    std::unique_ptr<Kernel> fresh(new Kernel(kernel));
    if (state.compare_exchange_strong(known, fresh.get())) {
      // After dlclose the word is gone, but work that uses the kernel may still be queued.
      static std::atomic<Kernel*> newest{nullptr};
      fresh->older_ = newest.exchange(fresh.get());
      return *fresh.release();
    }
  }
  return *static_cast<Kernel*>(known);
}

std::string Kernel::describe() const {
  return concat("the kernel ", image_.isGrid() ? concat("'", image_.name, "' ") : "", "at ", image_.file, ":",
                image_.line);
}

Kernel::Variants& Kernel::variantsFor(Accelerator& accelerator) {
  for (;;) {
    Variants* newest = variants_.load(std::memory_order_acquire);
    for (Variants* variants = newest; variants; variants = variants->next)
      if (variants->accelerator == &accelerator)
        return *variants;
    std::unique_ptr<Variants> fresh = selectVariants(accelerator);
    fresh->next = newest;
    if (variants_.compare_exchange_strong(newest, fresh.get()))
      return *fresh.release();
  }
}

std::unique_ptr<Kernel::Variants> Kernel::selectVariants(Accelerator& accelerator) const {
  const DeviceInfo& info = accelerator.info();
  if (!accelerator.runsKernels())
    fail(REAMP_UNSUPPORTED, "concurrency::parallel_for_each is not supported on the selected accelerator \"",
         info.description, "\".");
  if (image_.usesDouble && !info.supportsLimitedDouble)
    fail(REAMP_UNSUPPORTED, describe(), " uses double, which ", info.path, " does not support");

  auto variants = std::make_unique<Variants>();
  variants->accelerator = &accelerator;
  std::vector<std::string_view> targetNames;
  std::string refusal;
  for (image::Target target : info.targets) {
    targetNames.push_back(image::targetName(target));
    for (const image::Code& code : image_.codes) {
      if (code.target != target)
        continue;
      if (!code.refusal.empty()) {
        refusal = code.refusal;
        continue;
      }
      if (code.isFast()) {
        if (!FastVariant::isTurnedOff())
          variants->fast.emplace_back(kernel_, image_, code, accelerator);
        continue;
      }
      variants->bestFirst.emplace_back().code = &code;
      if (code.assumptions == 0)
        return variants;
    }
    if (!variants->bestFirst.empty() && variants->bestFirst.back().code->assumptions == image::FittingTile) {
      variants->refusal = refusal;
      return variants;
    }
  }
  if (refusal.empty())
    refusal =
        concat("it was built without the target", targetNames.size() > 1 ? "s " : " ", listed(targetNames));
  fail(REAMP_UNSUPPORTED, describe(), " cannot run on ", info.path, ": ", refusal);
}

Launch Kernel::prepare(Accelerator& accelerator, const ArgumentBlock& block, bool mayBeFast) {
  Variants& variants = variantsFor(accelerator);
  const Program* fast = nullptr;
  for (auto variant = variants.fast.begin(); mayBeFast && !fast && variant != variants.fast.end();
       ++variant) {
    fast = variant->prepare(block.data(), block.facts());
    if (fast && !variant->needsGeneralVariant())
      return {variant->image(), *fast, block.data(), block.buffers()};
  }
  return {image_, generalProgram(variants, block), block.data(), block.buffers(), fast, block.reachable()};
}

const Program& Kernel::generalProgram(Variants& variants, const ArgumentBlock& block) {
  Accelerator& accelerator = *variants.accelerator;
  std::string excess;
  for (Variant& variant : variants.bestFirst) {
    const uint32_t doubts = variant.code->assumptions & ~block.facts();
    if (doubts == image::FittingTile)
      excess = accelerator.device().describeTileExcess(image_, *variant.code, block.data());
    if (doubts == 0 || (doubts == image::FittingTile && excess.empty()))
      return programOf(variant, accelerator);
  }
  fail(REAMP_UNSUPPORTED, describe(), " cannot run on ", accelerator.info().path, ": its tile has ", excess,
       "; ", variants.refusal);
}

const Program& Kernel::programOf(Variant& variant, Accelerator& accelerator) {
  Program* known = variant.program.load(std::memory_order_acquire);
  if (!known) [[unlikely]] {
    const trace::Call call(trace::Cause::Load, &image_);
    std::unique_ptr<Program> fresh = accelerator.device().load(kernel_, image_, *variant.code);
    if (variant.program.compare_exchange_strong(known, fresh.get()))
      return *fresh.release();
  }
  return *known;
}

} // namespace reamp::runtime
