#pragma once

#include "runtime/core/kernel.h"

struct reamp_module {};

namespace reamp::runtime::compute {

/// What `reamp compile` has written, loaded for good.
class Module final : public reamp_module {
public:
  /// `origin` names the bytes in messages.
  static Module& load(std::string_view bytes, const std::string& origin);
  static Module& loadFile(const std::string& path);

  std::span<Kernel* const> kernels() const { return kernels_; }
  /// Without a name, the only one.
  Kernel& kernel(const char* name) const;

private:
  Module(std::string_view library, const std::string& origin);

  std::vector<Kernel*> kernels_;
};

} // namespace reamp::runtime::compute
