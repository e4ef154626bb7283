#include "runtime/devices/opencl/transfers.h"

namespace reamp::runtime::opencl {
namespace {

/// One side of a strided transfer, as a box in an array that starts where the memory does.
struct Box {
  Box(Memory memory, const Placement& place, const Transfer& transfer)
      : host(memory.host ? memory.host + place.offset : nullptr), rowPitch(place.rowPitch),
        slicePitch(transfer.slices > 1 ? place.slicePitch : 0) {
    size_t offset = host ? 0 : place.offset;
    if (slicePitch != 0) {
      origin[2] = offset / slicePitch;
      offset %= slicePitch;
    }
    origin[1] = offset / rowPitch;
    origin[0] = offset % rowPitch;
  }

  size_t bytesLeftInRow() const { return rowPitch - origin[0]; }
  bool holdsRows(size_t rows) const {
    return slicePitch == 0 || (slicePitch % rowPitch == 0 && origin[1] + rows <= slicePitch / rowPitch);
  }

  char* host;
  size_t rowPitch;
  size_t slicePitch;
  size_t origin[3] = {};
};

cl_int queueRow(const Api& api, cl_command_queue queue, Memory from, Memory to, const Transfer& row) {
  if (from.host)
    return api.clEnqueueWriteBuffer(queue, to.buffer, CL_FALSE, row.to.offset, row.width,
                                    from.host + row.from.offset, 0, nullptr, nullptr);
  if (to.host)
    return api.clEnqueueReadBuffer(queue, from.buffer, CL_FALSE, row.from.offset, row.width,
                                   to.host + row.to.offset, 0, nullptr, nullptr);
  return api.clEnqueueCopyBuffer(queue, from.buffer, to.buffer, row.from.offset, row.to.offset, row.width, 0,
                                 nullptr, nullptr);
}

// CL_INVALID_VALUE stands for any shape that the driver cannot take.
cl_int queueBox(const Api& api, cl_command_queue queue, Memory from, Memory to, const Transfer& transfer) {
  const Box source(from, transfer.from, transfer);
  const Box target(to, transfer.to, transfer);
  const size_t region[3] = {transfer.width, transfer.rows, transfer.slices};
  if (!source.holdsRows(transfer.rows) || !target.holdsRows(transfer.rows))
    return CL_INVALID_VALUE;
  if (from.host)
    return api.clEnqueueWriteBufferRect(queue, to.buffer, CL_FALSE, target.origin, source.origin, region,
                                        target.rowPitch, target.slicePitch, source.rowPitch,
                                        source.slicePitch, source.host, 0, nullptr, nullptr);
  if (to.host)
    return api.clEnqueueReadBufferRect(queue, from.buffer, CL_FALSE, source.origin, target.origin, region,
                                       source.rowPitch, source.slicePitch, target.rowPitch, target.slicePitch,
                                       target.host, 0, nullptr, nullptr);
  cl_int result = api.clEnqueueCopyBufferRect(queue, from.buffer, to.buffer, source.origin, target.origin,
                                              region, source.rowPitch, source.slicePitch, target.rowPitch,
                                              target.slicePitch, 0, nullptr, nullptr);
  // The drivers' test for overlap is coarse.
  return result == CL_MEM_COPY_OVERLAP ? CL_INVALID_VALUE : result;
}

} // namespace

void queueTransfer(const Context& context, cl_command_queue queue, Memory from, Memory to,
                   const Transfer& transfer) {
  auto queuePart = [&](const Transfer& part) { queueTransfer(context, queue, from, to, part); };
  if (transfer.rows == 1)
    return context.check(queueRow(context.api(), queue, from, to, transfer), "copy ", transfer.width,
                         " bytes");

  size_t left = std::min(Box(from, transfer.from, transfer).bytesLeftInRow(),
                         Box(to, transfer.to, transfer).bytesLeftInRow());
  if (left < transfer.width) {
    queuePart({left, transfer.rows, transfer.slices, transfer.from, transfer.to});
    return queuePart({transfer.width - left, transfer.rows, transfer.slices,
                      transfer.from.advanced(left, 0, 0), transfer.to.advanced(left, 0, 0)});
  }
  if (cl_int result = queueBox(context.api(), queue, from, to, transfer); result != CL_INVALID_VALUE)
    return context.check(result, "copy ", transfer.bytes(), " bytes");
  splitTransfer(transfer, transfer.slices > 1 ? transfer.width * transfer.rows : transfer.width, queuePart);
}

} // namespace reamp::runtime::opencl
