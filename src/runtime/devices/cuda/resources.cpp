#include "runtime/devices/cuda/resources.h"

#include "runtime/device/polling.h"

namespace reamp::runtime::cuda {
namespace {

constexpr size_t kLogSize = 16384;

} // namespace

DeviceBuffer::DeviceBuffer(Context& context, uint64_t size) : memory_(context) {
  Context::Scope scope(context);
  context.check(context.api().memAlloc(memory_.receive(), size), "allocate ", size, " bytes");
  address = memory_.get();
}

PinnedBuffer::PinnedBuffer(Context& context, uint64_t size) : memory_(context) {
  Context::Scope scope(context);
  context.check(context.api().memHostAlloc(memory_.receive(), size, 0), "pin ", size,
                " bytes of host memory");
  host = static_cast<char*>(memory_.get());
}

Marker::Marker(Context& context, StreamHandle stream, bool readsClock) : context_(context), event_(context) {
  Context::Scope scope(context);
  context.check(context.api().eventCreate(event_.receive(),
                                          kEventBlockingSync | (readsClock ? 0 : kEventDisableTiming)),
                "create an event");
  context.check(context.api().eventRecord(handle(), stream), "record an event");
}

bool Marker::isReached() {
  Result result = context_.api().eventQuery(handle());
  if (result != Result::NotReady)
    context_.check(result, "finish its work");
  return result == Result::Success;
}

bool Marker::wait(uint64_t limit) {
  Context::Scope scope(context_);
  return pollAndWait(
      limit, kGpuPollingTime, [this] { return isReached(); },
      [this] { context_.check(context_.api().eventSynchronize(handle()), "finish its work"); });
}

int64_t Marker::since(const Timestamp& earlier) const {
  Context::Scope scope(context_);
  float milliseconds = 0;
  context_.check(
      context_.api().eventElapsedTime(&milliseconds, static_cast<const Marker&>(earlier).handle(), handle()),
      "read its clock");
  return static_cast<int64_t>(double{milliseconds} * 1e6);
}

Module::Module(Context& context, const image::KernelImage& image, const image::Code& code)
    : module_(context), runsGrid_(code.runsGrid) {
  Context::Scope scope(context);
  std::string log(kLogSize, '\0');
  JitOption options[] = {JitOption::ErrorLog, JitOption::ErrorLogSize};
  void* values[] = {log.data(), reinterpret_cast<void*>(kLogSize)};
  Result result = context.api().moduleLoadData(module_.receive(), code.program.c_str(), 2, options, values);
  log.resize(log.find('\0') == std::string::npos ? log.size() : log.find('\0'));
  context.check(result, "compile the kernel at ", image.file, ":", image.line, log.empty() ? "" : ": ", log);
  context.check(context.api().moduleGetFunction(&function_, module_.get(), code.entry.c_str()), "find '",
                code.entry, "' in the kernel at ", image.file, ":", image.line);
  if (!image.isGrid())
    return;
  auto ask = [&](FunctionAttribute attribute) {
    int value = 0;
    context.check(context.api().funcGetAttribute(&value, attribute, function_), "describe a kernel");
    return static_cast<uint32_t>(value);
  };
  mostThreads = ask(FunctionAttribute::MostThreads);
  registers = ask(FunctionAttribute::Registers);
  // The callers keep to their own limits.
  context.check(context.api().funcSetAttribute(function_, FunctionAttribute::MostDynamicSharedBytes,
                                               context.attribute(Attribute::MostSharedBytes) -
                                                   static_cast<int>(ask(FunctionAttribute::SharedBytes))),
                "give a kernel its shared memory");
}

} // namespace reamp::runtime::cuda
