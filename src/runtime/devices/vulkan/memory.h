#pragma once

#include "runtime/devices/vulkan/context.h"

#include <map>
#include <mutex>
#include <set>

namespace reamp::runtime::vulkan {

/// One kind of memory. Small buffers share slabs, since a driver may allow only 4,096 allocations.
class Heap {
public:
  enum class Kind { Device, Staging };
  struct Slab;

  /// A piece of a slab, which goes back at the end of its life.
  class Cell {
  public:
    Cell(Heap& heap, const VkMemoryRequirements& needs);
    Cell(const Cell&) = delete;
    Cell& operator=(const Cell&) = delete;
    ~Cell();

    VkDeviceMemory memory() const;
    uint64_t offset() const { return offset_; }
    /// Null unless it is staging memory.
    char* host() const;

  private:
    Heap& heap_;
    std::shared_ptr<Slab> slab_;
    uint64_t offset_ = 0;
  };

  Heap(const Context& context, Kind kind) : context_(context), kind_(kind) {}

  const Context& context() const { return context_; }

private:
  uint32_t chooseType(uint32_t allowed) const;
  std::shared_ptr<Slab> createSlab(uint64_t cellSize, uint64_t cells, uint32_t allowedTypes) const;

  const Context& context_;
  Kind kind_;
  std::mutex mutex_;
  std::map<uint64_t, std::set<std::shared_ptr<Slab>>> withRoom_; ///< By the size of their cells.
};

class VulkanBuffer final : public Buffer {
public:
  VulkanBuffer(Heap& heap, uint64_t size);

  static VulkanBuffer& of(Buffer& buffer) { return static_cast<VulkanBuffer&>(buffer); }

  VkBuffer handle() const { return buffer_.get(); }
  uint64_t size() const { return size_; }
  /// Unlike a handle, it is never used again.
  uint64_t serial() const { return serial_; }

  /// The Timeline's: how many barriers came before the last command that used it.
  uint64_t lastEpoch = 0;

private:
  uint64_t size_;
  uint64_t serial_;
  std::optional<Heap::Cell> cell_;
  Owned<VkBuffer, &DeviceApi::vkDestroyBuffer> buffer_;
};

} // namespace reamp::runtime::vulkan
