#pragma once

#include "runtime/core/source.h"

namespace reamp::runtime {

/// Where the threads of one launch leave what they print and how they failed. It is an ordinary source, so no
/// device knows of it, and only the parts that are used ever move.
class MessageLog {
public:
  MessageLog();

  const reamp_view* view() const { return &whole_.view; }

  /// Waits for the kernel, prints its messages in the order of their threads, and throws the first failure.
  void deliver(const image::KernelImage& image, std::span<const int32_t> domain, const char* closure) const;

private:
  struct Window {
    reamp_view view;
    int32_t extent;
  };

  Window window(uint32_t first, uint32_t count) const;
  std::vector<reamp_message> read(uint32_t first, uint32_t count) const;

  SourceReference source_;
  Window whole_;
};

} // namespace reamp::runtime
