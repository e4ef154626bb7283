#pragma once

#include "runtime/devices/opencl/resources.h"

namespace reamp::runtime::opencl {

/// One variant of a kernel, built from the disk cache or else from its source.
class BuiltKernel {
public:
  BuiltKernel(Context& context, const image::KernelImage& image, const image::Code& code);

  const image::Code& code() const { return code_; }
  cl_kernel handle() const { return kernel_.get(); }
  /// Null if the code has none.
  Buffer* tables() const { return tables_.get(); }
  /// The device's, lowered by what this kernel's registers allow.
  const ShaderLimits& limits() const { return limits_; }
  /// A kernel's arguments are state, so this is held from setting them until it is queued.
  std::mutex& mutex() { return mutex_; }

private:
  bool buildFromBinary(const std::string& binary);
  void buildFromSource(const image::KernelImage& image);
  cl_int build();
  cl_int createKernel();
  std::string binary() const;

  Context& context_;
  const image::Code& code_;
  ShaderLimits limits_;
  Owned<cl_program, &Api::clReleaseProgram> program_;
  Owned<cl_kernel, &Api::clReleaseKernel> kernel_;
  std::unique_ptr<DeviceBuffer> tables_;
  std::mutex mutex_;
};

/// Whether a large tile fits is known only after building, and on some drivers only after a launch.
class KernelProgram final : public Program {
public:
  KernelProgram(Context& context, const image::KernelImage& image, const image::Code& code);

  BuiltKernel& current() const { return *current_; }
  /// Changes to the folded variant. Returns false if there is none, or if `refused` is that one.
  bool foldInsteadOf(const BuiltKernel& refused) const;

private:
  Context& context_;
  const image::KernelImage& image_;
  BuiltKernel first_;
  mutable std::mutex foldingMutex_;
  mutable std::optional<BuiltKernel> folded_;
  mutable std::atomic<BuiltKernel*> current_{&first_};
};

} // namespace reamp::runtime::opencl
