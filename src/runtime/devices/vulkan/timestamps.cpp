#include "runtime/devices/vulkan/timestamps.h"

namespace reamp::runtime::vulkan {
namespace {

constexpr uint32_t kQueriesInPool = 512;

class Query final : public Timestamp {
public:
  Query(const Context& context, std::shared_ptr<Timestamps::Pool> pool, uint32_t number,
        std::shared_ptr<Batch> batch)
      : context_(context), pool_(std::move(pool)), number_(number), batch_(std::move(batch)) {}

  bool wait(uint64_t nanoseconds) override { return batch_->wait(nanoseconds); }

  int64_t since(const Timestamp& earlier) const override {
    const Description& device = context_.description();
    const uint64_t elapsed =
        (ticks() - static_cast<const Query&>(earlier).ticks()) & UINT64_MAX >> (64 - device.timestampBits);
    return static_cast<int64_t>(static_cast<double>(elapsed) * device.nanosecondsPerTick);
  }

private:
  uint64_t ticks() const {
    uint64_t value = 0;
    context_.check(context_.api().vkGetQueryPoolResults(context_.device(), pool_->get(), number_, 1,
                                                        sizeof value, &value, sizeof value,
                                                        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                   "read its clock");
    return value;
  }

  const Context& context_;
  std::shared_ptr<Timestamps::Pool> pool_;
  uint32_t number_;
  std::shared_ptr<Batch> batch_;
};

} // namespace

std::unique_ptr<Timestamp> Timestamps::record(Edge edge) {
  if (context_.description().timestampBits == 0)
    return nullptr;
  if (!pool_ || used_ == kQueriesInPool) {
    const VkQueryPoolCreateInfo request{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = kQueriesInPool};
    auto fresh = std::make_shared<Pool>(context_);
    context_.check(fresh->create(&DeviceApi::vkCreateQueryPool, &request), "create a query pool");
    pool_ = std::move(fresh);
    used_ = 0;
  }
  timeline_.keep(pool_);
  const uint32_t number = used_++;
  return std::make_unique<Query>(context_, pool_, number,
                                 timeline_.writeTimestamp(pool_->get(), number, edge));
}

} // namespace reamp::runtime::vulkan
