#include "harness.h"

#include "runtime/core/accelerator.h"
#include "runtime/devices/cuda/cuda_device.h"

#include <list>
#include <numeric>
#include <sys/wait.h>
#include <unistd.h>

namespace reamp::test {
namespace {

uint64_t bytesOf(Index extent) {
  return sizeof(uint32_t) * extent[0] * extent[1] * extent[2];
}

struct Scale {
  View in;
  View out;
  uint32_t add;

  static void run(const char* arguments, uint32_t x, uint32_t y, uint32_t z) {
    element(arguments, 1, x, y, z) = 3 * element(arguments, 0, x, y, z) + closureOf<Scale>(arguments).add;
  }
};

} // namespace

testing::AssertionResult failsWith(reamp_status actual, reamp_status expected, const std::string& text) {
  if (actual == expected && std::string(reamp_last_error()).find(text) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << actual << ", last error: " << reamp_last_error();
}

void check(reamp_status status) {
  if (status != REAMP_OK)
    throw std::runtime_error(reamp_last_error());
}

View::View(reamp_source* source, Index extent)
    : extent(extent), pitch{static_cast<uint32_t>(extent[1] * extent[2]), static_cast<uint32_t>(extent[2])} {
  head.source = source;
}

View::View(const View& other) : extent(other.extent), pitch(other.pitch) {
  head = {other.head.origin, other.head.source, other.head.first, reamp_view_stamp(&other.head)};
  reamp_source_retain(head.source);
}

View& View::operator=(View other) {
  std::swap(head, other.head);
  extent = other.extent;
  pitch = other.pitch;
  return *this;
}

View::~View() {
  reamp_source_drop(head.source);
}

View View::over(Values& values, Index extent) {
  reamp_source* source = nullptr;
  check(reamp_source_create_over_host(values.data(), bytesOf(extent), 1, &source));
  return {source, extent};
}

View View::homeless(Index extent) {
  reamp_source* source = nullptr;
  check(reamp_source_create_homeless(bytesOf(extent), &source));
  return {source, extent};
}

View View::array(reamp_queue* queue, Index extent, reamp_access access) {
  reamp_source* source = nullptr;
  check(reamp_source_create_array(queue, bytesOf(extent), access, &source));
  return {source, extent};
}

View View::staging(reamp_queue* associated, Index extent) {
  reamp_source* source = nullptr;
  check(reamp_source_create_staging(queueOf("cpu"), associated, bytesOf(extent), &source));
  return {source, extent};
}

View View::section(Index origin, Index size) const {
  View part = *this;
  part.head.first += origin[0] * pitch[0] + origin[1] * pitch[1] + origin[2];
  part.extent = size;
  return part;
}

View View::reshaped(uint32_t first, Index size) const {
  reamp_source_retain(head.source);
  View other(head.source, size);
  other.head.first = first;
  return other;
}

uint32_t View::place(uint32_t n) const {
  return head.first + n / extent[2] / extent[1] * pitch[0] + n / extent[2] % extent[1] * pitch[1] +
         n % extent[2];
}

uint32_t& View::at(uint32_t n, bool writes) const {
  if (!reamp_view_is_on_host(&head, writes))
    check(reamp_view_access_host(ref(), writes));
  return reinterpret_cast<uint32_t*>(reamp_view_host_origin(&head))[place(n)];
}

Values View::read() const {
  Values values(size());
  check(reamp_copy_to_host(ref(), values.data(), nullptr));
  return values;
}

void View::write(const Values& values) const {
  check(reamp_copy_from_host(values.data(), values.size(), ref(), nullptr));
}

unsigned seedCount() {
  const char* wanted = std::getenv("REAMP_TEST_SEEDS");
  return wanted ? std::stoul(wanted) : 100;
}

Values sequence(size_t size, uint32_t first) {
  Values values(size);
  std::iota(values.begin(), values.end(), first);
  return values;
}

reamp_device* device(const char* path) {
  reamp_device* found = nullptr;
  check(reamp_device_find(path, &found));
  return found;
}

reamp_queue* queueOf(const char* path) {
  return reamp_device_default_queue(device(path));
}

reamp_device* mockGpu(int ordinal) {
  static const std::array<reamp_device*, 2> gpus = [] {
    runtime::DeviceList devices = runtime::cuda::openDevices(REAMP_MOCK_CUDA);
    return std::array<reamp_device*, 2>{new runtime::Accelerator(std::move(devices[0])),
                                        new runtime::Accelerator(std::move(devices[1]))};
  }();
  return gpus[ordinal];
}

reamp_queue* gpuQueue(int ordinal) {
  return reamp_device_default_queue(mockGpu(ordinal));
}

Kernel::Kernel(image::CpuEntry entry, ThreadFunction thread, const std::vector<Use>& views,
               uint32_t closureSize, uint32_t rank, image::checked::Entry checkedEntry)
    : entries{entry, asEntry(checkedEntry)} {
  image.file = "test.cpp";
  image.line = 7;
  image.rank = rank;
  image.domainOffset = kDomainOffset;
  image.closureOffset = kClosureOffset;
  image.closureSize = closureSize;
  image.argumentSize = kClosureOffset + closureSize;
  for (uint32_t i = 0; i < views.size(); ++i) {
    uint32_t offset = i * sizeof(View);
    image.slots.push_back({"view" + std::to_string(i), image::CaptureKind::View, offset,
                           kClosureOffset + offset, 3, sizeof(uint32_t), views[i] == Read,
                           views[i] == Written});
  }
  using enum image::Target;
  for (image::Target target : {Checked, Sse2, Avx2, Avx512, Neon, Ptx})
    image.codes.emplace_back().target = target;
  image.codes.front().nativeIndex = 1;
  image.codes.back().program = std::to_string(reinterpret_cast<uintptr_t>(thread));
  image.codes.back().entry = std::to_string(image.argumentSize);
}

const reamp_kernel* Kernel::compiled() {
  // A real kernel is a constant that lasts as long as its program.
  static auto* all = new std::list<Compiled>;
  if (!compiled_) {
    compiled_ = &all->emplace_back();
    compiled_->bytes = image::writeImage(image);
    compiled_->kernel = {reinterpret_cast<const unsigned char*>(compiled_->bytes.data()),
                         compiled_->bytes.size(), reinterpret_cast<void (*const*)()>(entries.data()),
                         &compiled_->state};
  }
  return &compiled_->kernel;
}

reamp_status Kernel::launch(reamp_queue* queue, const void* closure, std::span<const int32_t> domain) {
  return reamp_launch(queue, compiled(), closure, image.closureSize, domain.data(), domain.size());
}

uint32_t& element(const char* arguments, size_t slot, uint32_t x, uint32_t y, uint32_t z) {
  const View& view = (&closureOf<View>(arguments))[slot];
  auto* base = reinterpret_cast<uint32_t*>(image::bindingOf(arguments, slot).address & ~kDeviceBit);
  return base[view.head.first + z * view.pitch[0] + y * view.pitch[1] + x];
}

reamp_status launchScale(reamp_queue* queue, const View& in, const View& out, uint32_t add) {
  static Kernel* kernel = [] {
    auto* made = new Kernel(Kernel::of<Scale::run>({Kernel::Read, Kernel::Written}, sizeof(Scale)));
    made->image.threadCost = 20;
    made->compiled();
    return made;
  }();
  Scale closure{in, out, add};
  return kernel->launch(queue, &closure, out.extent);
}

Values scaled(Values values, uint32_t add) {
  for (uint32_t& value : values)
    value = 3 * value + add;
  return values;
}

bool succeedsInChild(const std::function<bool()>& body) {
  pid_t child = fork();
  if (child == 0) {
    try {
      _exit(body() ? 0 : 1);
    } catch (...) {
      _exit(2);
    }
  }
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

} // namespace reamp::test

int main(int argc, char** argv) {
  for (const char* name :
       {"CPPAMP_DEFAULT_ACCELERATOR", "REAMP_AS_GPU", "REAMP_SEPARATE_MEMORY", "REAMP_SIMD_LEVEL"})
    unsetenv(name);
  setenv("REAMP_THREADS", "3", 1);
  testing::InitGoogleTest(&argc, argv);
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  return RUN_ALL_TESTS();
}
