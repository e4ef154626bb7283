#pragma once

#include "runtime/devices/vulkan/api.h"

namespace reamp::runtime::vulkan {

/// Starts every driver that `loader` finds. Returns nothing if there is none.
std::optional<InstanceApi> createInstance(const char* loader);

/// Collects the drivers' warnings and errors on this thread while it lives. Vulkan has no other compile log.
class MessageLog {
public:
  MessageLog();
  MessageLog(const MessageLog&) = delete;
  MessageLog& operator=(const MessageLog&) = delete;
  ~MessageLog();

  /// Each message has ": " or "; " before it.
  const std::string& text() const { return text_; }

private:
  std::string text_;
};

} // namespace reamp::runtime::vulkan
