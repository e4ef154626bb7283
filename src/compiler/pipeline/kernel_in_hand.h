#pragma once

#include "compiler/kernel/kernel_source.h"

#include <utility>

namespace reamp::compiler {

/// Lets the report of a crash name the kernel that this thread is building.
class KernelInHand {
public:
  explicit KernelInHand(const KernelSource& source)
      : place_(source.position.file + ":" + std::to_string(source.position.line)),
        outer_(std::exchange(current(), place_.c_str())) {}
  KernelInHand(const KernelInHand&) = delete;
  KernelInHand& operator=(const KernelInHand&) = delete;
  ~KernelInHand() { current() = outer_; }

  /// Its file and line, or nothing. A signal handler may ask.
  static const char* place() { return current(); }

private:
  static const char*& current() {
    static thread_local const char* own = "";
    return own;
  }

  std::string place_;
  const char* outer_;
};

} // namespace reamp::compiler
