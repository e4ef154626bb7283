#include "runtime/core/launch.h"

#include "runtime/core/message_log.h"
#include "runtime/core/submission.h"
#include "runtime/support/error.h"

#include <algorithm>

namespace reamp::runtime {
namespace {

constexpr uint64_t kMostUntiledPoints = UINT32_MAX;
constexpr uint64_t kMostTiledPoints = uint64_t{1} << 62;

/// The words are Visual C++'s, since programs compare them.
void checkDomain(const Kernel& kernel, std::span<const int32_t> domain) {
  const image::KernelImage& image = kernel.image();
  auto refuse = [](const char* scope, const auto&... reason) {
    fail(REAMP_INVALID_DOMAIN, "concurrency::parallel_for_each", scope, ": unsupported compute domain, ",
         reason...);
  };
  for (size_t d = 0; d < domain.size(); ++d)
    if (domain[d] < 1)
      refuse("", "the extent of dimension ", d, " of the compute domain (", domain[d],
             ") cannot be smaller than or equal to 0.");

  uint64_t most = image.isTiled() ? kMostTiledPoints : kMostUntiledPoints;
  uint64_t points = 1;
  for (size_t d = 0; d < domain.size(); ++d) {
    bool overflows = __builtin_mul_overflow(points, static_cast<uint64_t>(domain[d]), &points);
    if (overflows || points > most)
      refuse("", "The number of threads requested (", overflows || d + 1 < domain.size() ? "at least " : "",
             overflows ? UINT64_MAX : points, ") exceeds the limit (", most, ").");
  }

  for (size_t d = 0; image.isTiled() && d < domain.size(); ++d)
    if (size_t axis = domain.size() - 1 - d; axis < 3 && domain[d] % image.tile[axis] != 0)
      refuse(" (tiling)", "the extent of dimension ", d, " of the compute domain (", domain[d],
             ") cannot be evenly divided by the extent of dimension ", d, " of the tile (", image.tile[axis],
             ").");
}

const reamp_view* capturedView(const image::Slot& slot, const char* closure) {
  const char* place = closure + slot.captureOffset;
  return slot.kind == image::CaptureKind::ArrayReference ? *reinterpret_cast<const reamp_view* const*>(place)
                                                         : reinterpret_cast<const reamp_view*>(place);
}

Capture readCapture(const Kernel& kernel, const image::Slot& slot, const reamp_view* view) {
  try {
    const reamp_view_ref ref = {view, slot.rank, slot.elementSize};
    Source& source = sourceOf(ref);
    if (slot.read && slot.written && !source.allowsReadWrite())
      fail(REAMP_UNSUPPORTED, "texture::set, and both reading and writing one texture, need 32 bits per "
                              "scalar element; write through a texture_view that the kernel does not read");
    if ((view->origin.offset & (slot.alignment - 1)) != 0)
      fail(REAMP_INVALID_ARGUMENT,
           "reinterpret_as has left its elements at a byte that is not a multiple of ", slot.alignment);
    // The compiler calls a slot written when it cannot rule that out.
    bool writes = slot.written && source.isWritable();
    return {view,    &source, Layout::of(ref, source.size()), slot.read || slot.written, writes, 0, nullptr,
            nullptr, nullptr};
  } catch (const Error& error) {
    fail(error.status(), kernel.describe(), " captures '", slot.name, "', but ", error.what());
  }
}

Queue& chooseQueue(const LaunchRequest& request, Kernel& kernel, std::span<const Capture> captures) {
  Queue* queue = request.queue;
  for (size_t i = 0; i < captures.size(); ++i) {
    const image::Slot& slot = kernel.image().slots[i];
    Queue* home = captures[i].source->homeQueue();
    bool isTexture = captures[i].source->isTexture();
    if ((slot.kind != image::CaptureKind::ArrayReference && !isTexture) || !home || home == queue)
      continue;
    if (!queue) {
      queue = home;
      continue;
    }
    kernel.checkSupport(queue->accelerator());
    if (!request.queue)
      kernel.checkSupport(home->accelerator());
    fail(REAMP_INVALID_ARGUMENT, "concurrency::parallel_for_each: ", kernel.describe(),
         isTexture ? " captures the texture '" : " captures the array '", slot.name,
         "', which lives on another accelerator_view (of ", home->accelerator().info().path,
         ") than the launch (of ", queue->accelerator().info().path, ")");
  }
  return queue ? *queue : request.defaultQueue();
}

bool overlapInProgramMemory(const Source& a, const Source& b) {
  auto aBegin = reinterpret_cast<uintptr_t>(a.programMemory());
  auto bBegin = reinterpret_cast<uintptr_t>(b.programMemory());
  return &a != &b && aBegin && bBegin && aBegin < bBegin + b.size() && bBegin < aBegin + a.size();
}

/// Distinct sources never alias on a GPU. So where a device works in place, a written source whose memory
/// overlaps another's gets a replica of its own.
void choosePlaces(std::span<Capture> captures, Accelerator& accelerator) {
  for (Capture& capture : captures)
    capture.place = placeOf(accelerator);
  for (const Capture& writer : captures) {
    auto collides = [&](const Capture& other) {
      return other.isUsed && overlapInProgramMemory(*writer.source, *other.source);
    };
    if (!writer.place && writer.writes && std::ranges::any_of(captures, collides))
      for (Capture& capture : captures)
        if (capture.source == writer.source)
          capture.place = &accelerator;
  }
}

void forEachTwin(std::span<const Capture> captures, bool Capture::* isConcerned, void (Twin::*action)()) {
  for (size_t i = 0; i < captures.size(); ++i) {
    Twin* twin = captures[i].source->twin();
    if (twin && captures[i].firstAlias == i && std::ranges::any_of(captures, [&](const Capture& alias) {
          return alias.firstAlias == i && alias.*isConcerned;
        })) [[unlikely]]
      (twin->*action)();
  }
}

} // namespace

void launch(const LaunchRequest& request) {
  Kernel& kernel = Kernel::of(request.kernel);
  const image::KernelImage& image = kernel.image();
  if (request.domain.size() != image.rank || request.closure.size() != image.closureSize)
    fail(REAMP_INVALID_ARGUMENT, kernel.describe(), " has rank ", image.rank, " and an object of ",
         image.closureSize, " bytes, but was given rank ", request.domain.size(), " and ",
         request.closure.size(), " bytes");
  checkDomain(kernel, request.domain);

  const trace::Call call(trace::Cause::Launch, &image);
  std::unique_ptr<MessageLog> log;
  if (image.hasMessageLog()) [[unlikely]]
    log = std::make_unique<MessageLog>();

  InlineArray<Capture, kUsualCaptures> storage(image.slots.size());
  std::span<Capture> captures = storage.items();
  for (size_t i = 0; i < captures.size(); ++i) {
    const image::Slot& slot = image.slots[i];
    const reamp_view* view = slot.kind == image::CaptureKind::MessageLog
                                 ? log->view()
                                 : capturedView(slot, request.closure.data());
    // Built in place: copying the freshly stored fields stalls the processor for a fifth of a small launch.
    new (&captures[i]) Capture(readCapture(kernel, slot, view));
    while (captures[captures[i].firstAlias].source != captures[i].source)
      ++captures[i].firstAlias;
  }

  Queue& queue = chooseQueue(request, kernel, captures);
  choosePlaces(captures, queue.accelerator());
  forEachTwin(captures, &Capture::isUsed, &Twin::pull);
  submit({kernel, queue, request.closure, request.domain, captures});
  forEachTwin(captures, &Capture::writes, &Twin::push);
  if (log) [[unlikely]]
    log->deliver(image, request.domain, request.closure.data());
}

} // namespace reamp::runtime
