#include "mock_cuda.h"

#include "image/launch_abi.h"
#include "runtime/devices/cuda/driver_api.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <unistd.h>
#include <utility>
#include <vector>

#include <sys/wait.h>

using namespace reamp;
using namespace reamp::runtime::cuda;
using namespace reamp::test;

namespace reamp::runtime::cuda {

struct OpaqueContext {
  std::array<unsigned, 3> maxGrid;
  bool takesStridedCopiesWithin;
  ContextHandle peer = nullptr;
};

struct Commands {
  std::deque<std::function<void()>> waiting;
  uint64_t submitted = 0;

  void runUpTo(uint64_t count) {
    while (submitted - waiting.size() < count) {
      std::function<void()> command = std::move(waiting.front());
      waiting.pop_front();
      command();
    }
  }
};

struct OpaqueStream {
  ContextHandle context;
  std::shared_ptr<Commands> commands = std::make_shared<Commands>();
};

struct OpaqueEvent {
  std::shared_ptr<Commands> commands = std::make_shared<Commands>();
  uint64_t position = 0;
  int queries = 0;
};

struct OpaqueModule {
  ThreadFunction thread;
  uint32_t argumentSize;
};

} // namespace reamp::runtime::cuda

namespace {

struct State {
  std::mutex mutex;
  std::map<uint64_t, size_t> allocations;
  std::map<uint64_t, ContextHandle> owners;
  std::set<void*> blocks; ///< A tagged address would hide them from LeakSanitizer.
  OpaqueContext contexts[2] = {{{2147483647, 65535, 65535}, true}, {{2147483647, 3, 2}, false}};
};

State& state() {
  static auto* instance = new State;
  return *instance;
}

thread_local ContextHandle current = nullptr;

void require(bool condition, const char* rule) {
  if (!condition) {
    std::fprintf(stderr, "mock libcuda: %s\n", rule);
    std::abort();
  }
}

template <class Body>
Result call(const Body& body) {
  if (int error = mockCuda().stickyError)
    return static_cast<Result>(error);
  require(current, "a context must be current");
  std::lock_guard lock(state().mutex);
  if constexpr (std::is_void_v<decltype(body())>)
    return body(), Result::Success;
  else
    return body();
}

void enqueue(StreamHandle stream, std::function<void()> command) {
  require(stream && stream->context == current, "a stream must belong to the current context");
  stream->commands->waiting.push_back(std::move(command));
  ++stream->commands->submitted;
}

Result await(Commands& commands, uint64_t position) {
  while (mockCuda().isPaused)
    std::this_thread::yield();
  return call([&] { commands.runUpTo(position); });
}

char* bytesAt(uint64_t address, size_t size) {
  auto after = state().allocations.upper_bound(address);
  require(after != state().allocations.begin() &&
              address + size <= std::prev(after)->first + std::prev(after)->second,
          "a copy must stay within live device memory or pinned memory");
  return reinterpret_cast<char*>(address & ~kDeviceBit);
}

uint64_t allocate(size_t size, uint64_t tag) {
  auto address =
      reinterpret_cast<uint64_t>(std::memset(::operator new(size, std::align_val_t{256}), 0xcd, size));
  state().blocks.insert(reinterpret_cast<void*>(address));
  state().allocations[address | tag] = size;
  state().owners[address | tag] = current;
  return address | tag;
}

void release(uint64_t address) {
  require(state().allocations.erase(address) == 1, "only allocated memory can be freed");
  state().owners.erase(address);
  state().blocks.erase(reinterpret_cast<void*>(address & ~kDeviceBit));
  ::operator delete(reinterpret_cast<void*>(address & ~kDeviceBit), std::align_val_t{256});
}

struct Side {
  uint64_t address;
  size_t pitch = 0;
  size_t height = 0;
};

template <class Description>
uint64_t addressOf(const Description& side) {
  uint64_t address = side.type == MemoryType::Host ? reinterpret_cast<uint64_t>(side.host) : side.device;
  require((side.type == MemoryType::Device) == ((address & kDeviceBit) != 0),
          "the memory type must be right");
  return address;
}

Result copy(Side from, Side to, size_t width, size_t rows, size_t slices, StreamHandle stream) {
  return call([&] {
    bool fromDevice = from.address & kDeviceBit;
    bool toDevice = to.address & kDeviceBit;
    require(rows == 1 || (from.pitch >= width && to.pitch >= width), "a pitch must hold a row");
    require(slices == 1 || (from.height >= rows && to.height >= rows), "a height must hold the rows");
    if (rows > 1 && fromDevice && toDevice && !current->takesStridedCopiesWithin)
      return Result::InvalidValue;
    auto ownerOf = [](uint64_t address) { return std::prev(state().owners.upper_bound(address))->second; };
    require(!toDevice || ownerOf(to.address) == current, "a GPU writes its own memory");
    if (fromDevice && ownerOf(from.address) != current) {
      require(ownerOf(from.address) == current->peer, "access to a peer must be enabled");
      mockCuda().peerBytes += width * rows * slices;
    }
    ++mockCuda().copyCalls;
    if (fromDevice != toDevice)
      (toDevice ? mockCuda().uploadedBytes : mockCuda().downloadedBytes) += width * rows * slices;
    enqueue(stream, [=] {
      for (size_t z = 0; z < slices; ++z)
        for (size_t y = 0; y < rows; ++y)
          std::memcpy(bytesAt(to.address + (z * to.height + y) * to.pitch, width),
                      bytesAt(from.address + (z * from.height + y) * from.pitch, width), width);
    });
    return Result::Success;
  });
}

void runGrid(const OpaqueModule& module, const char* arguments, std::array<unsigned, 3> grid,
             std::array<unsigned, 3> block) {
  const auto& header = *reinterpret_cast<const image::LaunchHeader*>(arguments);
  auto begin = [&](int axis) { return axis == 0 ? 0 : uint64_t{header.firstGroup[axis]} * block[axis]; };
  auto end = [&](int axis) {
    return std::min<uint64_t>(begin(axis) + grid[axis] * block[axis], header.size[axis]);
  };
  for (uint64_t z = begin(2); z < end(2); ++z)
    for (uint64_t y = begin(1); y < end(1); ++y)
      for (uint64_t x = begin(0); x < end(0); ++x)
        module.thread(arguments, x, y, z);
}

template <class T, class Value>
Result answer(T* result, Value value) {
  *result = value;
  return Result::Success;
}

} // namespace

MockCuda& reamp::test::mockCuda() {
  static MockCuda instance;
  return instance;
}

// NOLINTBEGIN(readability-identifier-naming)

// Declaring them first makes the compiler hold each definition to the runtime's idea of it.
extern "C" {
#define REAMP_CUDA_EXPORT(name, symbol, ...) [[gnu::visibility("default")]] Result symbol(__VA_ARGS__);
REAMP_CUDA_FUNCTIONS(REAMP_CUDA_EXPORT)

// The real one may run a helper program, and shuts down at exit.
Result cuInit(unsigned) {
  if (pid_t helper = fork(); helper == 0)
    _exit(0);
  else
    waitpid(helper, nullptr, 0);
  std::atexit([] { mockCuda().stickyError = 4; });
  return Result::Success;
}

Result cuGetErrorName(Result result, const char** name) {
  return answer(name, result == Result::OutOfMemory ? "CUDA_ERROR_OUT_OF_MEMORY" : "CUDA_ERROR_OTHER");
}

Result cuGetErrorString(Result, const char** text) {
  return answer(text, "as the mock decided");
}

Result cuDriverGetVersion(int* version) {
  return answer(version, 12040);
}

Result cuDeviceGetCount(int* count) {
  return answer(count, 2);
}

Result cuDeviceGet(int* device, int ordinal) {
  return answer(device, ordinal);
}

Result cuDeviceGetName(char* name, int size, int device) {
  std::snprintf(name, size, "Mock GPU %d", device);
  return Result::Success;
}

Result cuDeviceGetUuid(Uuid* uuid, int device) {
  return answer(uuid, Uuid{{static_cast<char>(device)}});
}

Result cuDeviceTotalMem_v2(size_t* bytes, int device) {
  return answer(bytes, size_t{1} << (30 + device));
}

Result cuDeviceGetAttribute(int* value, Attribute attribute, int device) {
  const std::array<unsigned, 3>& grid = state().contexts[device].maxGrid;
  const std::map<int, unsigned> values = {{5, grid[0]}, {6, grid[1]}, {7, grid[2]}, {11, 2147483647},
                                          {16, 4},      {17, 0},      {18, 0},      {20, 0},
                                          {75, 9},      {76, 0}};
  return answer(value, values.at(static_cast<int>(attribute)));
}

Result cuDeviceCanAccessPeer(int* isPossible, int device, int peer) {
  return answer(isPossible, device == 1 && peer == 0);
}

Result cuCtxEnablePeerAccess(ContextHandle peer, unsigned) {
  return call([&] {
    require(current == &state().contexts[1] && peer == &state().contexts[0], "the peer must be within reach");
    return std::exchange(current->peer, peer) ? Result::PeerAccessAlreadyEnabled : Result::Success;
  });
}

Result cuDevicePrimaryCtxRetain(ContextHandle* context, int device) {
  return answer(context, &state().contexts[device]);
}

Result cuCtxGetCurrent(ContextHandle* context) {
  return answer(context, current);
}

Result cuCtxSetCurrent(ContextHandle context) {
  return answer(&current, context);
}

Result cuMemAlloc_v2(Address* address, size_t size) {
  return call([&] {
    if (mockCuda().usedMemory + size > mockCuda().memoryLimit)
      return Result::OutOfMemory;
    mockCuda().usedMemory += size;
    ++mockCuda().allocations;
    return answer(address, allocate(size, kDeviceBit));
  });
}

Result cuMemFree_v2(Address address) {
  return call([&] {
    mockCuda().usedMemory -= state().allocations.at(address);
    release(address);
  });
}

Result cuMemGetInfo_v2(size_t* unused, size_t* total) {
  *total = mockCuda().memoryLimit;
  return answer(unused, *total - mockCuda().usedMemory);
}

Result cuMemsetD8Async(Address to, unsigned char byte, size_t size, StreamHandle stream) {
  return call([&] { enqueue(stream, [=] { std::fill_n(bytesAt(to, size), size, byte); }); });
}

Result cuMemHostAlloc(void** data, size_t size, unsigned) {
  return call([&] { *data = reinterpret_cast<void*>(allocate(size, 0)); });
}

Result cuMemFreeHost(void* data) {
  return call([&] { release(reinterpret_cast<uint64_t>(data)); });
}

Result cuMemcpyHtoDAsync_v2(Address to, const void* from, size_t size, StreamHandle stream) {
  return copy({reinterpret_cast<uint64_t>(from)}, {to}, size, 1, 1, stream);
}

Result cuMemcpyDtoHAsync_v2(void* to, Address from, size_t size, StreamHandle stream) {
  return copy({from}, {reinterpret_cast<uint64_t>(to)}, size, 1, 1, stream);
}

Result cuMemcpyDtoDAsync_v2(Address to, Address from, size_t size, StreamHandle stream) {
  return copy({from}, {to}, size, 1, 1, stream);
}

Result cuMemcpy2DAsync_v2(const Copy2d* c, StreamHandle stream) {
  return copy({addressOf(c->from), c->from.pitch}, {addressOf(c->to), c->to.pitch}, c->width, c->height, 1,
              stream);
}

Result cuMemcpy3DAsync_v2(const Copy3d* c, StreamHandle stream) {
  return copy({addressOf(c->from), c->from.pitch, c->from.height},
              {addressOf(c->to), c->to.pitch, c->to.height}, c->width, c->height, c->depth, stream);
}

Result cuStreamCreate(StreamHandle* stream, unsigned) {
  return call([&] { *stream = new OpaqueStream{current}; });
}

Result cuStreamDestroy_v2(StreamHandle stream) {
  return call([&] { delete stream; });
}

Result cuStreamQuery(StreamHandle stream) {
  return call([&] { return stream->commands->waiting.empty() ? Result::Success : Result::NotReady; });
}

Result cuStreamSynchronize(StreamHandle stream) {
  uint64_t position = 0;
  call([&] { position = stream->commands->submitted; });
  return await(*stream->commands, position);
}

Result cuStreamWaitEvent(StreamHandle stream, EventHandle event, unsigned) {
  return call(
      [&] { enqueue(stream, [recorded = *event] { recorded.commands->runUpTo(recorded.position); }); });
}

Result cuEventCreate(EventHandle* event, unsigned) {
  return call([&] { *event = new OpaqueEvent; });
}

Result cuEventDestroy_v2(EventHandle event) {
  delete event; // A lost context takes its events with it.
  return call([] {});
}

Result cuEventRecord(EventHandle event, StreamHandle stream) {
  return call([&] { *event = {stream->commands, stream->commands->submitted}; });
}

// Polling makes progress, but only for those who insist.
Result cuEventQuery(EventHandle event) {
  return call([&] {
    Commands& commands = *event->commands;
    if (!mockCuda().isPaused && ++event->queries > 3)
      commands.runUpTo(event->position);
    return commands.submitted - commands.waiting.size() >= event->position ? Result::Success
                                                                           : Result::NotReady;
  });
}

Result cuEventSynchronize(EventHandle event) {
  return await(*event->commands, event->position);
}

// Each command takes a millisecond.
Result cuEventElapsedTime(float* milliseconds, EventHandle earlier, EventHandle later) {
  return call([&] { *milliseconds = static_cast<float>(later->position - earlier->position); });
}

Result cuModuleLoadDataEx(ModuleHandle* module, const void* text, unsigned count, JitOption* options,
                          void** values) {
  return call([&] {
    require(count == 2 && options[0] == JitOption::ErrorLog, "the log must be asked for");
    uint64_t address = std::strtoull(static_cast<const char*>(text), nullptr, 10);
    if (address == 0) {
      std::snprintf(static_cast<char*>(values[0]), reinterpret_cast<size_t>(values[1]),
                    "line 1: syntax error");
      return static_cast<Result>(218);
    }
    ++mockCuda().modules;
    return answer(module, new OpaqueModule{reinterpret_cast<ThreadFunction>(address), 0});
  });
}

Result cuModuleUnload(ModuleHandle module) {
  return call([&] { delete module; });
}

// The entry's name is the size of the argument block, which real PTX would declare.
Result cuModuleGetFunction(FunctionHandle* function, ModuleHandle module, const char* name) {
  module->argumentSize = std::strtoul(name, nullptr, 10);
  return answer(function, reinterpret_cast<FunctionHandle>(module));
}

// Only grid kernels need these two, and the mock runs none.
Result cuFuncGetAttribute(int*, FunctionAttribute, FunctionHandle) {
  return Result::InvalidValue;
}

Result cuFuncSetAttribute(FunctionHandle, FunctionAttribute, int) {
  return Result::InvalidValue;
}

Result cuLaunchHostFunc(StreamHandle stream, void (*function)(void*), void* context) {
  return call([&] { enqueue(stream, [=] { function(context); }); });
}

Result cuLaunchKernel(FunctionHandle function, unsigned gridX, unsigned gridY, unsigned gridZ,
                      unsigned blockX, unsigned blockY, unsigned blockZ, unsigned, StreamHandle stream,
                      void** parameters, void**) {
  return call([&] {
    require(gridX <= current->maxGrid[0] && gridY <= current->maxGrid[1] && gridZ <= current->maxGrid[2],
            "the grid must be within the device's limits");
    require(blockX * blockY * blockZ - 1 < 1024 && blockZ <= 64,
            "the block must be within the device's limits");
    ++mockCuda().grids;
    const OpaqueModule& module = *reinterpret_cast<ModuleHandle>(function);
    bool isIndirect = module.argumentSize > image::kMaxPtxParameterSize;
    const char* start = static_cast<const char*>(parameters[0]);
    std::vector<char> parameter(start, start + (isIndirect ? sizeof(Address) : module.argumentSize));
    enqueue(stream, [=] {
      const char* arguments = parameter.data();
      if (isIndirect)
        arguments = bytesAt(*reinterpret_cast<const Address*>(arguments), module.argumentSize);
      runGrid(module, arguments, {gridX, gridY, gridZ}, {blockX, blockY, blockZ});
    });
  });
}

// NOLINTEND(readability-identifier-naming)
}
