#include "runtime/core/byte_copy.h"
#include "runtime/cuda_api/streams.h"
#include "runtime/cuda_api/symbols.h"

using namespace reamp::runtime;
using namespace reamp::runtime::cuda_api;

namespace {

/// Rows of bytes, somewhere.
struct Rows {
  const void* start;
  uint64_t rowPitch = 0;
  uint64_t slicePitch = 0;
};

/// One side of a copy, and what keeps it alive.
struct Side {
  SharedAllocation allocation;
  CopyEnd end;
  Placement placement;
};

bool isEmpty(const cudaExtent& extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

Side locate(const Rows& rows, const cudaExtent& extent, bool mustBeKnown, const char* role) {
  const __uint128_t sliceBytes = __uint128_t{extent.height - 1} * rows.rowPitch + extent.width;
  if ((extent.height > 1 && rows.rowPitch < extent.width) ||
      (extent.depth > 1 && rows.slicePitch < sliceBytes))
    refuse(cudaErrorInvalidPitchValue, "the rows or slices of the ", role, " overlap");
  SharedAllocation allocation = Allocations::all().find(addressOf(rows.start));
  if (!rows.start || (mustBeKnown && !allocation))
    refuse(cudaErrorInvalidValue, "the ", role,
           rows.start ? " is not memory of the device" : " is a null pointer");
  const uint64_t offset = allocation ? addressOf(rows.start) - allocation->address() : 0;
  const uint64_t room = allocation ? allocation->size() - offset : INT64_MAX;
  if (sliceBytes > room || __uint128_t{extent.depth - 1} * rows.slicePitch > room - sliceBytes)
    refuse(cudaErrorInvalidValue, "the ", role, " has only ", room, " bytes left in its allocation");
  const CopyEnd end = allocation ? CopyEnd{&allocation->source()} : CopyEnd{nullptr, rows.start};
  return {std::move(allocation), end, {offset, rows.rowPitch, rows.slicePitch}};
}

Transfer transferOf(const cudaExtent& extent, Placement from, Placement to) {
  if (extent.height > 1)
    return {extent.width, extent.height, extent.depth, from, to};
  return {extent.width, extent.depth, 1, {from.offset, from.slicePitch}, {to.offset, to.slicePitch}};
}

void copyRows(const Rows& to, const Rows& from, const cudaExtent& extent, cudaMemcpyKind kind,
              cudaStream_t handle, Completion completion) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault)
    refuse(cudaErrorInvalidMemcpyDirection, static_cast<int>(kind), " is not a cudaMemcpyKind");
  const std::shared_ptr<CudaStream> stream = CudaStream::of(handle);
  if (isEmpty(extent))
    return;
  const Side reader =
      locate(from, extent, kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice, "source");
  const Side writer =
      locate(to, extent, kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice, "destination");
  auto isOnDevice = [](const Side& side) { return side.allocation && !side.allocation->isOnHost(); };
  Queue& queue = stream->beginCommand();
  if (!isOnDevice(reader) && !isOnDevice(writer))
    stream->synchronize();
  // Registered memory is not pinned, so a device cannot write there later.
  const bool mayBeLate =
      completion == Completion::Later && !(writer.allocation && writer.allocation->isProgramMemory());
  copyBytes(reader.end, writer.end, transferOf(extent, reader.placement, writer.placement), queue,
            mayBeLate ? Completion::Later : Completion::Now);
  if (completion == Completion::Later || (isOnDevice(reader) && isOnDevice(writer)))
    return;
  // A download has come after all that the stream held. Only a fault of that work is still to be reported.
  if (isOnDevice(writer))
    stream->synchronize();
  else
    concludeWait(stream->gpu());
}

void fillRows(const Rows& to, int byte, const cudaExtent& extent, cudaStream_t handle) {
  const std::shared_ptr<CudaStream> stream = CudaStream::of(handle);
  if (isEmpty(extent))
    return;
  const Side writer = locate(to, extent, true, "destination");
  fillBytes(*writer.end.source, transferOf(extent, {}, writer.placement), static_cast<char>(byte),
            stream->beginCommand());
}

Rows rowsOf(const cudaPitchedPtr& memory, const cudaPos& corner) {
  const uint64_t slicePitch = memory.pitch * memory.ysize;
  const uint64_t offset = corner.x + corner.y * memory.pitch + corner.z * slicePitch;
  return {memory.ptr ? static_cast<char*>(memory.ptr) + offset : nullptr, memory.pitch, slicePitch};
}

void copyVolume(const cudaMemcpy3DParms& copy, cudaStream_t stream, Completion completion) {
  if (copy.srcArray || copy.dstArray)
    refuse(cudaErrorNotSupported, "CUDA's arrays are not covered");
  copyRows(rowsOf(copy.dstPtr, copy.dstPos), rowsOf(copy.srcPtr, copy.srcPos), copy.extent, copy.kind, stream,
           completion);
}

Rows inSymbol(const void* symbol, size_t offset, size_t size, cudaMemcpyKind kind, cudaMemcpyKind usualKind) {
  const SharedAllocation value = Symbols::all().variable(symbol, Gpu::current());
  if (kind != usualKind && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
    refuse(cudaErrorInvalidMemcpyDirection, "the symbol is on the device");
  if (offset > value->size() || size > value->size() - offset)
    refuse(cudaErrorInvalidValue, "the symbol has only ", value->size(), " bytes");
  return {static_cast<char*>(value->pointer()) + offset};
}

} // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return respond([&] { copyRows({to}, {from}, {size, 1, 1}, kind, nullptr, Completion::Now); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return respond([&] { copyRows({to}, {from}, {size, 1, 1}, kind, stream, Completion::Later); });
}

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return respond([&] {
    copyRows({to, toPitch}, {from, fromPitch}, {width, height, 1}, kind, nullptr, Completion::Now);
  });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return respond([&] {
    copyRows({to, toPitch}, {from, fromPitch}, {width, height, 1}, kind, stream, Completion::Later);
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return respond([&] { copyVolume(required(copy, "copy"), nullptr, Completion::Now); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return respond([&] { copyVolume(required(copy, "copy"), stream, Completion::Later); });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return respond([&] {
    copyRows(inSymbol(symbol, offset, size, kind, cudaMemcpyHostToDevice), {from}, {size, 1, 1}, kind,
             nullptr, Completion::Now);
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return respond([&] {
    copyRows(inSymbol(symbol, offset, size, kind, cudaMemcpyHostToDevice), {from}, {size, 1, 1}, kind, stream,
             Completion::Later);
  });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return respond([&] {
    copyRows({to}, inSymbol(symbol, offset, size, kind, cudaMemcpyDeviceToHost), {size, 1, 1}, kind, nullptr,
             Completion::Now);
  });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return respond([&] {
    copyRows({to}, inSymbol(symbol, offset, size, kind, cudaMemcpyDeviceToHost), {size, 1, 1}, kind, stream,
             Completion::Later);
  });
}

cudaError_t cudaMemset(void* to, int byte, size_t size) {
  return cudaMemsetAsync(to, byte, size, nullptr);
}

cudaError_t cudaMemsetAsync(void* to, int byte, size_t size, cudaStream_t stream) {
  return respond([&] { fillRows({to}, byte, {size, 1, 1}, stream); });
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
  return cudaMemset2DAsync(to, pitch, byte, width, height, nullptr);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream) {
  return respond([&] { fillRows({to, pitch}, byte, {width, height, 1}, stream); });
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
  return respond([&] { fillRows(rowsOf(to, {}), byte, extent, nullptr); });
}
