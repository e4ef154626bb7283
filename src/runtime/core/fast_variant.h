#pragma once

#include "runtime/core/accelerator.h"

namespace reamp::runtime {

/// The fast variant of one kernel on one accelerator. It decides which launches gain from it.
class FastVariant {
public:
  FastVariant(const reamp_kernel& kernel, const image::KernelImage& image, const image::Code& code,
              Accelerator& accelerator);

  /// Whether the program asked for the general variants alone.
  static bool isTurnedOff();

  /// Null if the launch is better off without it. Otherwise the arguments' header is made ready for it.
  const Program* prepare(char* arguments, uint32_t facts);

  /// Whether it runs only the interior, and leaves the rest to the general variant.
  bool needsGeneralVariant() const { return image::isCpu(code().target); }

  /// The kernel as the device sees it: with this code alone, and on a GPU with the smaller tile.
  const image::KernelImage& image() const { return image_; }

private:
  const image::Code& code() const { return image_.codes.front(); }
  bool hasSmallCounters(const char* arguments, uint64_t points) const;
  void allowStreaming(char* arguments, uint64_t points) const;
  image::Box wholeCellsOf(image::Box box) const;
  void shareOutPoints(image::LaunchHeader& header, uint64_t edgePoints) const;
  const Program* program();

  const reamp_kernel& kernel_;
  const image::KernelImage& original_;
  image::KernelImage image_;
  Accelerator& accelerator_;
  bool isForced_;
  uint64_t fewestPoints_;
  std::atomic<Program*> program_{nullptr};
  std::atomic<bool> isBeyondDevice_{false};
};

} // namespace reamp::runtime
