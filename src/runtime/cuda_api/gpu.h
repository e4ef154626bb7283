#pragma once

#include "runtime/cuda_api/errors.h"

namespace reamp::runtime::cuda_api {

/// One of CUDA's devices. Number 0 is the default accelerator. If that is a real GPU, the other GPUs follow.
class Gpu {
public:
  static Gpu& at(int number);
  static int count();
  /// This thread's.
  static Gpu& current();
  static Gpu* currentIfOpen();
  void makeCurrent();

  int number() const { return number_; }
  Accelerator& accelerator() const { return accelerator_; }
  int attribute(cudaDeviceAttr which) const;
  uint64_t totalMemory() const;

  /// After a fatal fault, every call that needs the device gives that error.
  void fail(const Error& error);
  void checkHealth() const;
  void recover() { failure_ = nullptr; }

private:
  Gpu(int number, Accelerator& accelerator) : number_(number), accelerator_(accelerator) {}
  static Gpu& first();
  static const std::vector<Gpu*>& all();

  int number_;
  Accelerator& accelerator_;
  std::atomic<const Error*> failure_{nullptr};
};

} // namespace reamp::runtime::cuda_api
