#pragma once

#include "runtime/device/device.h"
#include "runtime/device/grid.h"

namespace reamp::runtime::checked {

/// Turns the numbers of one launch into the user's terms.
class Wording {
public:
  Wording(const Launch& launch, const image::Code& code)
      : image_(launch.image), code_(code), arguments_(launch.arguments), reachable_(launch.reachable) {}

  std::string kernel() const;
  /// As in "blur.cpp:47".
  std::string line(uint32_t site) const;
  std::string thread(const Size3& position) const;
  /// As in "'input'".
  std::string name(uint32_t root) const;

  /// As in "index (512, 1) of 'input', whose extent is (512, 512)".
  std::string element(uint32_t root, int64_t offset) const;
  std::string element(uint32_t root, std::span<const int64_t> index, std::span<const int64_t> extent,
                      bool isOfView) const;

private:
  const image::Slot* slotOf(uint32_t root) const;
  const image::Variable* variableOf(uint32_t root) const;
  std::string elementOfView(uint32_t root, int64_t offset) const;
  std::string elementOfPointer(uint32_t root, int64_t offset) const;
  const Reachable* reachableOf(uint32_t root) const;

  const image::KernelImage& image_;
  const image::Code& code_;
  const char* arguments_;
  std::span<const Reachable> reachable_;
};

} // namespace reamp::runtime::checked
