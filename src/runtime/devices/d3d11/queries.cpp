#include "runtime/devices/d3d11/queries.h"

#include "runtime/device/polling.h"

namespace reamp::runtime::d3d11 {
namespace {

/// Until all commands so far have finished, or for a millisecond. A plain sleep may take 16.
class Nap {
public:
  explicit Nap(Context& context) : event_(CreateEventW(nullptr, FALSE, FALSE, nullptr), CloseHandle) {
    std::lock_guard lock(context);
    if (const auto device = Com<IDXGIDevice2>::from(context.device().get()); device && event_)
      device->EnqueueSetEvent(event_.get());
  }

  void take() const {
    if (WaitForSingleObject(event_.get(), 1) == WAIT_FAILED)
      Sleep(1);
  }

private:
  std::unique_ptr<void, decltype(&CloseHandle)> event_;
};

} // namespace

Query::Query(Context& context, D3D11_QUERY kind) : context_(context) {
  const D3D11_QUERY_DESC request{kind, 0};
  context.check(context.device()->CreateQuery(&request, query_.put()), "make a query");
}

bool Query::await(uint64_t nanoseconds, void* answer, UINT size) const {
  auto isAnswered = [&] {
    std::lock_guard lock(context_);
    const HRESULT result = context_.commands().GetData(query_.get(), answer, size,
                                                       nanoseconds == 0 ? D3D11_ASYNC_GETDATA_DONOTFLUSH : 0);
    context_.check(result, "finish its commands");
    return result == S_OK;
  };
  // An emulator needs the processor.
  const auto pollingTime = context_.description().info.isEmulated ? kGpuPollingTime / 20 : kGpuPollingTime;
  const bool isReached = pollAndWait(nanoseconds, pollingTime, isAnswered, [&] {
    for (const Nap nap(context_); !isAnswered(); context_.checkPresence())
      nap.take();
  });
  // A removed device may answer every query.
  context_.checkPresence();
  return isReached;
}

Reading::Reading(Context& context, std::shared_ptr<Query> bracket)
    : ticks_(context, D3D11_QUERY_TIMESTAMP), bracket_(std::move(bracket)) {
  ticks_.end();
}

int64_t Reading::since(const Reading& earlier) const {
  auto secondsOf = [](const Reading& reading) -> std::optional<long double> {
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock{};
    UINT64 ticks = 0;
    reading.bracket_->await(REAMP_WAIT_FOREVER, clock);
    reading.ticks_.await(REAMP_WAIT_FOREVER, ticks);
    if (clock.Disjoint || clock.Frequency == 0)
      return std::nullopt;
    return static_cast<long double>(ticks) / clock.Frequency;
  };
  const std::optional<long double> begin = secondsOf(earlier);
  const std::optional<long double> end = secondsOf(*this);
  // The clock has changed its pace, as when a laptop is unplugged.
  if (!begin || !end)
    return std::chrono::nanoseconds(onHost_ - earlier.onHost_).count();
  return static_cast<int64_t>((*end - *begin) * std::nano::den);
}

Reading Clock::read(Edge edge) {
  if (!bracket_) {
    bracket_ = std::make_shared<Query>(context_, D3D11_QUERY_TIMESTAMP_DISJOINT);
    bracket_->begin();
  }
  Reading reading(context_, bracket_);
  openCommands_ += edge == Edge::Begin;
  openCommands_ -= edge == Edge::End;
  if (openCommands_ == 0)
    std::exchange(bracket_, nullptr)->end();
  return reading;
}

} // namespace reamp::runtime::d3d11
