#include "runtime/core/submission.h"

#include "runtime/core/cached_copies.h"

#include <algorithm>

namespace reamp::runtime {
namespace {

/// Holds each source that the kernel uses, once. Taking them in the order of their addresses avoids deadlock.
class SourceLocks {
public:
  explicit SourceLocks(std::span<const Capture> captures) : sources_(captures.size()) {
    for (size_t i = 0; i < captures.size(); ++i)
      if (captures[i].firstAlias == i)
        sources_[count_++] = captures[i].source;
    std::ranges::sort(held());
    std::ranges::for_each(held(), &Source::lock);
  }
  ~SourceLocks() { std::ranges::for_each(held(), &Source::unlock); }

private:
  std::span<Source*> held() const { return sources_.items().first(count_); }

  InlineArray<Source*, kUsualCaptures> sources_;
  size_t count_ = 0;
};

trace::Label describeLaunch(const Submission& submission) {
  const image::KernelImage& image = submission.kernel.image();
  trace::Label label{"launch", trace::nameOf(image), {}};
  uint64_t threads = 1;
  for (int32_t size : submission.domain)
    threads *= size;
  label.details.text("file", image.file).number("line", image.line).text("function", image.name);
  label.details.text("extent", describeExtent(submission.domain)).number("threads", threads);
  const std::array<uint32_t, 3> tile =
      image.isGrid()
          ? std::to_array(reinterpret_cast<const image::GridHeader*>(submission.closure.data())->tile)
          : image.tile;
  if (tile[0] != 0)
    label.details.text(
        "tile", describeExtent(std::vector<int32_t>(tile.rend() - std::min(image.rank, 3U), tile.rend())));
  return label;
}

void nameSources(const image::KernelImage& image, std::span<const Capture> captures) {
  for (size_t i = 0; i < image.slots.size(); ++i) {
    bool isRead = false;
    for (size_t alias = 0; alias < image.slots.size(); ++alias)
      isRead |= captures[alias].source == captures[i].source && image.slots[alias].read;
    std::lock_guard lock(*captures[i].source);
    captures[i].source->history().noteCapture(image.slots[i].name, isRead);
  }
}

void enqueue(const Submission& submission, const auto& beforeLaunch) {
  Queue& queue = submission.queue;
  ArgumentBlock block(submission.kernel.image(), submission.closure, submission.domain, submission.captures);
  const Launch launch = withRoom(queue.accelerator(), 0, [&] {
    return submission.kernel.prepare(queue.accelerator(), block, !submission.exceedsDomain);
  });
  queue.stream(); // Starting it can fail.
  beforeLaunch();
  queue.run([&] { return describeLaunch(submission); }, [&](Stream& stream) { stream.launch(launch); });
  queue.submitted();
}

// The sources are not held while the kernel runs, so threads that share their inputs run side by side.
void launchInPlace(const Submission& submission) {
  for (const Capture& capture : submission.captures) {
    if (!capture.isUsed || capture.source->isHostOnly())
      continue;
    std::lock_guard lock(*capture.source);
    capture.source->acquireOnHost(capture.layout, capture.writes ? Access::Write : Access::Read);
  }
  enqueue(submission, [] {});
}

void orderUses(Queue& queue, std::span<const Capture> captures) {
  for (const Capture& capture : captures) {
    Access access = capture.writes ? Access::Write : Access::Read;
    if (capture.isUsed && queue.accelerator().info().isSynchronous)
      capture.replica->storage.uses().awaitOnHost(access);
    else if (capture.isUsed)
      capture.replica->storage.uses().add(queue, access);
  }
}

void launchOnReplicas(const Submission& submission) {
  Queue& queue = submission.queue;
  const std::span<Capture> captures = submission.captures;
  SourceLocks locks(captures);
  for (Capture& capture : captures) {
    if (!capture.isUsed)
      continue;
    capture.replica = &capture.source->replicaAt(capture.place);
    capture.source->fetch(capture.layout, *capture.replica, &queue, Completion::Now);
  }
  try {
    enqueue(submission, [&] { orderUses(queue, captures); });
  } catch (...) {
    for (const Capture& capture : captures)
      if (capture.writes)
        capture.source->distrust(capture.layout, *capture.replica);
    throw;
  }
  for (const Capture& capture : captures)
    if (capture.writes)
      capture.source->markWritten(capture.layout, *capture.replica);
}

} // namespace

void submit(const Submission& submission) {
  Accelerator& accelerator = submission.queue.accelerator();
  submission.kernel.checkSupport(accelerator);
  submission.queue.accessLock().awaitTurn();
  if (trace::isOn())
    nameSources(submission.kernel.image(), submission.captures);
  if (accelerator.info().worksInPlace && std::ranges::none_of(submission.captures, &Capture::place))
    launchInPlace(submission);
  else
    launchOnReplicas(submission);
}

} // namespace reamp::runtime
