#include "runtime/devices/vulkan/memory.h"

#include <bit>

namespace reamp::runtime::vulkan {
namespace {

constexpr uint64_t kSmallestCell = 256;
constexpr uint64_t kLargestSharedCell = uint64_t{1} << 20;
constexpr uint64_t kSmallestSlab = uint64_t{1} << 20;
constexpr uint64_t kLeastCellsInSlab = 8;

constexpr VkMemoryPropertyFlags kMappable =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

std::atomic<uint64_t> lastSerial{0};

} // namespace

struct Heap::Slab {
  explicit Slab(const Context& context) : counted(context.countAllocation()), memory(context) {}

  std::shared_ptr<void> counted;
  Owned<VkDeviceMemory, &DeviceApi::vkFreeMemory> memory;
  char* host = nullptr;
  uint64_t cellSize = 0;
  uint64_t cells = 0;
  std::vector<uint64_t> freeOffsets;
};

// Drivers list the types so that the first with the wanted properties is the best.
uint32_t Heap::chooseType(uint32_t allowed) const {
  const VkPhysicalDeviceMemoryProperties& memory = context_.description().memory;
  // The host reads uncached memory many times slower.
  const std::array<VkMemoryPropertyFlags, 2> choices[] = {
      {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0}, {kMappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, kMappable}};
  for (VkMemoryPropertyFlags wanted : choices[kind_ == Kind::Staging])
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
      if ((allowed >> type & 1) && (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
        return type;
  fail(REAMP_UNSUPPORTED, context_.path(), " has no memory for buffers");
}

std::shared_ptr<Heap::Slab> Heap::createSlab(uint64_t cellSize, uint64_t cells, uint32_t allowedTypes) const {
  const VkMemoryAllocateInfo request{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = cellSize * cells,
                                     .memoryTypeIndex = chooseType(allowedTypes)};
  const VkPhysicalDeviceMemoryProperties& memory = context_.description().memory;
  if (uint64_t all = memory.memoryHeaps[memory.memoryTypes[request.memoryTypeIndex].heapIndex].size;
      request.allocationSize > all)
    fail(REAMP_OUT_OF_MEMORY, context_.path(), " could not allocate ", request.allocationSize,
         " bytes: its memory has ", all);

  auto slab = std::make_shared<Slab>(context_);
  context_.check(slab->memory.create(&DeviceApi::vkAllocateMemory, &request), "allocate ",
                 request.allocationSize, " bytes");
  void* host = nullptr;
  if (kind_ == Kind::Staging)
    context_.check(
        context_.api().vkMapMemory(context_.device(), slab->memory.get(), 0, VK_WHOLE_SIZE, 0, &host), "map ",
        request.allocationSize, " bytes");
  slab->host = static_cast<char*>(host);
  slab->cellSize = cellSize;
  slab->cells = cells;
  for (uint64_t cell = cells; cell-- > 0;)
    slab->freeOffsets.push_back(cell * cellSize);
  return slab;
}

// All buffers have the same usage, and so allow the same types.
Heap::Cell::Cell(Heap& heap, const VkMemoryRequirements& needs) : heap_(heap) {
  const uint64_t size = std::bit_ceil(std::max({needs.size, needs.alignment, kSmallestCell}));
  if (size > kLargestSharedCell) {
    slab_ = heap.createSlab(needs.size, 1, needs.memoryTypeBits);
    return;
  }
  std::lock_guard lock(heap.mutex_);
  auto& slabs = heap.withRoom_[size];
  if (slabs.empty())
    slabs.insert(
        heap.createSlab(size, std::max(kSmallestSlab / size, kLeastCellsInSlab), needs.memoryTypeBits));
  slab_ = *slabs.begin();
  offset_ = slab_->freeOffsets.back();
  slab_->freeOffsets.pop_back();
  if (slab_->freeOffsets.empty())
    slabs.erase(slabs.begin());
}

Heap::Cell::~Cell() {
  if (slab_->cells == 1 || !heap_.context_.life().isAlive())
    return;
  std::lock_guard lock(heap_.mutex_);
  auto& slabs = heap_.withRoom_[slab_->cellSize];
  slab_->freeOffsets.push_back(offset_);
  slabs.insert(slab_);
  if (slab_->freeOffsets.size() == slab_->cells && slabs.size() > 1)
    slabs.erase(slab_);
}

VkDeviceMemory Heap::Cell::memory() const {
  return slab_->memory.get();
}

char* Heap::Cell::host() const {
  return slab_->host ? slab_->host + offset_ : nullptr;
}

VulkanBuffer::VulkanBuffer(Heap& heap, uint64_t size)
    : size_(std::max<uint64_t>((size + 3) / 4 * 4, 4)), serial_(++lastSerial), buffer_(heap.context()) {
  const Context& context = heap.context();
  if (uint64_t largest = context.description().largestAllocation; size > largest)
    fail(REAMP_OUT_OF_MEMORY, context.path(), " could not allocate ", size, " bytes: one buffer has at most ",
         largest);
  const VkBufferCreateInfo request{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size_,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT};
  context.check(buffer_.create(&DeviceApi::vkCreateBuffer, &request), "allocate ", size, " bytes");
  VkMemoryRequirements needs{};
  context.api().vkGetBufferMemoryRequirements(context.device(), handle(), &needs);
  const Heap::Cell& cell = cell_.emplace(heap, needs);
  context.check(context.api().vkBindBufferMemory(context.device(), handle(), cell.memory(), cell.offset()),
                "allocate ", size, " bytes");
  host = cell.host();
}

} // namespace reamp::runtime::vulkan
