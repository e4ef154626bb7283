#pragma once

#include "runtime/devices/vulkan/timeline.h"

#include <future>

namespace reamp::runtime::vulkan {

/// Does the host's half of asynchronous downloads, in their order. Vulkan cannot call the host, so this has a
/// thread for as long as there is work.
class Unpacker {
public:
  struct Download {
    std::shared_ptr<Batch> batch; ///< Submitted. It fills `staging`.
    std::unique_ptr<VulkanBuffer> staging;
    char* to = nullptr;
    std::vector<Transfer> transfers;
  };

  std::shared_future<void> add(Download download);
  void finish();

private:
  void work();

  std::mutex mutex_;
  std::deque<std::pair<Download, std::promise<void>>> waiting_;
  std::shared_future<void> newest_;
  bool hasThread_ = false;
};

} // namespace reamp::runtime::vulkan
