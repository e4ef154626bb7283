#include "runtime/devices/cuda/dma.h"

#include <algorithm>

namespace reamp::runtime::cuda {
namespace {

template <class Side>
Side sideOf(DmaMemory memory, const Placement& place) {
  Side side{};
  side.type = memory.type;
  if (memory.type == MemoryType::Host)
    side.host = reinterpret_cast<const void*>(memory.base + place.offset);
  else
    side.device = memory.base + place.offset;
  side.pitch = place.rowPitch;
  return side;
}

Result queueRow(const DriverApi& api, StreamHandle stream, DmaMemory from, DmaMemory to,
                const Transfer& transfer) {
  uint64_t source = from.base + transfer.from.offset;
  uint64_t target = to.base + transfer.to.offset;
  if (from.type == MemoryType::Host)
    return api.memcpyHtoD(target, reinterpret_cast<const void*>(source), transfer.width, stream);
  if (to.type == MemoryType::Host)
    return api.memcpyDtoH(reinterpret_cast<void*>(target), source, transfer.width, stream);
  return api.memcpyDtoD(target, source, transfer.width, stream);
}

// InvalidValue stands for any shape that the driver cannot take.
Result queueStrided(const Context& context, StreamHandle stream, DmaMemory from, DmaMemory to,
                    const Transfer& transfer) {
  if (std::max(transfer.from.rowPitch, transfer.to.rowPitch) > context.maxPitch())
    return Result::InvalidValue;
  if (transfer.slices == 1) {
    Copy2d copy = {sideOf<Copy2d::Side>(from, transfer.from), sideOf<Copy2d::Side>(to, transfer.to),
                   transfer.width, transfer.rows};
    return context.api().memcpy2d(&copy, stream);
  }
  if (transfer.from.slicePitch % transfer.from.rowPitch != 0 ||
      transfer.to.slicePitch % transfer.to.rowPitch != 0)
    return Result::InvalidValue;
  Copy3d copy = {sideOf<Copy3d::Side>(from, transfer.from), sideOf<Copy3d::Side>(to, transfer.to),
                 transfer.width, transfer.rows, transfer.slices};
  copy.from.height = transfer.from.slicePitch / transfer.from.rowPitch;
  copy.to.height = transfer.to.slicePitch / transfer.to.rowPitch;
  return context.api().memcpy3d(&copy, stream);
}

} // namespace

void queueDma(const Context& context, StreamHandle stream, DmaMemory from, DmaMemory to,
              const Transfer& transfer) {
  bool isRow = transfer.rows == 1;
  Result result = isRow ? queueRow(context.api(), stream, from, to, transfer)
                        : queueStrided(context, stream, from, to, transfer);
  if (isRow || result != Result::InvalidValue)
    return context.check(result, "copy ", transfer.bytes(), " bytes");
  splitTransfer(transfer, transfer.slices > 1 ? transfer.width * transfer.rows : transfer.width,
                [&](const Transfer& piece) { queueDma(context, stream, from, to, piece); });
}

} // namespace reamp::runtime::cuda
