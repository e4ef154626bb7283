// Coherence against a model. REAMP_TEST_SEEDS sets the number of runs, each of 150 operations.
#include "harness.h"

#include "runtime/core/accelerator.h"
#include "runtime/core/cached_copies.h"

#include <algorithm>
#include <optional>
#include <random>

namespace reamp::test {
namespace {

constexpr Index kShape = {4, 5, 6};
constexpr uint32_t kSize = 120;

/// Runs random operations on one source, beside a plain array that knows where each element is valid.
class Model {
public:
  enum Home { HostMemory, Nowhere, Staging, GpuArray, SimdArray, kHomes };

  /// Where a copy leaves its data is the runtime's choice, so traffic is counted only without copies.
  Model(unsigned seed, bool withCopies)
      : random_(seed), withCopies_(withCopies), home_(static_cast<Home>(seed % kHomes)), root_(makeRoot()) {
    check(reamp_queue_create(mockGpu(0), REAMP_QUEUING_IMMEDIATE, &locations_[3].queue));
    startAfresh();
  }
  Model(const Model&) = delete;
  ~Model() { reamp_queue_release(locations_[3].queue); }

  void step() {
    View& view = views_[pick(views_.size())];
    const Location& location = locations_[pick(std::size(locations_))];
    switch (pick(withCopies_ ? 17 : 13)) {
    case 0:
    case 1:
      view = randomView();
      break;
    case 2:
    case 3:
      update(view, location);
      break;
    case 4:
      readInKernel(view, location);
      break;
    case 5:
      accessOnHost(view, false);
      break;
    case 6:
    case 7:
      accessOnHost(view, true);
      break;
    case 8:
      synchronize(view, location);
      break;
    case 9:
      discard(view);
      break;
    case 10:
      refresh(view);
      break;
    case 11:
      accessThroughProjection(view);
      break;
    case 12:
      if (pick(4) == 0)
        destroyAllViews();
      break;
    case 13:
      runtime::evictCachedCopies(static_cast<runtime::Accelerator&>(*mockGpu(pick(2))), 1 << 20);
      break;
    case 14:
      copyOut(view);
      break;
    case 15:
      copyIn(view);
      break;
    default:
      copyWithin(view);
      break;
    }
  }

  void finish() { home_ == HostMemory ? destroyAllViews() : expectValues(root_, root_.read()); }

private:
  static constexpr unsigned kHost = 1;
  static constexpr unsigned kChecked = 2;
  static constexpr unsigned kGpus = 4 | 8;

  struct Location {
    reamp_queue* queue;
    unsigned place;
  };

  struct Element {
    std::optional<uint32_t> value;
    unsigned places = 0;
    bool isDiscarded = false;
  };

  uint32_t pick(size_t count) { return random_() % count; }
  unsigned homePlace() const { return home_ == Nowhere ? 0 : home_ == GpuArray ? 4 : kHost; }

  View makeRoot() {
    switch (home_) {
    case HostMemory:
      return View::over(memory_, kShape);
    case Nowhere:
      return View::homeless(kShape);
    case Staging:
      return View::staging(gpuQueue(0), kShape);
    case GpuArray:
      return View::array(gpuQueue(0), kShape);
    default:
      return View::array(queueOf("simd"), kShape);
    }
  }

  void startAfresh() {
    for (uint32_t i = 0; i < kSize; ++i)
      elements_[i] =
          home_ == HostMemory ? Element{memory_[i], kHost, false} : Element{std::nullopt, homePlace(), true};
    views_.assign(4, root_);
  }

  /// The last to go is any section, and yet all of the source is written back.
  void destroyAllViews() {
    const View whole = View::homeless(kShape);
    root_ = whole;
    auto destroy = [&] { views_.clear(); };
    home_ == HostMemory ? expectAccess(whole, kHost, false, destroy) : destroy();
    if (home_ == HostMemory)
      expectValues(whole, memory_);
    root_ = makeRoot();
    startAfresh();
  }

  /// As `view[i][j][k]`, which counts as an access to `view`.
  void accessThroughProjection(const View& view) {
    const uint32_t n = pick(view.size());
    const bool writes = pick(2);
    struct Plane {
      reamp_view head;
      int32_t extent[2];
      uint32_t pitch;
    };
    expectAccess(view, kHost, writes, [&] {
      if (!reamp_view_is_on_host(&view.head, writes))
        reamp_view_note_projection(view.ref(), writes);
      Plane plane{view.head, {view.extent[1], view.extent[2]}, view.pitch[1]};
      plane.head.first += n / view.extent[2] / view.extent[1] * view.pitch[0];
      if (!reamp_view_is_on_host(&plane.head, writes))
        check(reamp_view_access_host({&plane.head, 2, sizeof(uint32_t)}, writes));
    });
    uint32_t& actual = reinterpret_cast<uint32_t*>(reamp_view_host_origin(&view.head))[view.place(n)];
    std::optional<uint32_t>& expected = elements_[view.place(n)].value;
    ASSERT_EQ(actual, expected.value_or(actual));
    if (writes)
      expected = actual = random_();
  }

  Index randomOrigin(const View& parent, Index size) {
    Index origin{};
    for (int d = 0; d < 3; ++d)
      origin[d] = pick(parent.extent[d] - size[d] + 1);
    return origin;
  }

  View randomView() {
    View parent = pick(2) ? root_ : pick(2) ? views_[0] : root_.reshaped(pick(15), {3, 5, 7});
    Index size = parent.extent;
    if (pick(4) == 0)
      return parent;
    for (int32_t& length : size)
      length = pick(3) ? pick(length) + 1 : length;
    return parent.section(randomOrigin(parent, size), size);
  }

  void expectValues(const View& view, const Values& values) {
    for (uint32_t n = 0; n < view.size(); ++n)
      ASSERT_EQ(values[n], elements_[view.place(n)].value.value_or(values[n])) << "element " << n;
  }

  /// Runs an operation that needs the view at `place`, and checks that exactly the stale elements move.
  void expectAccess(const View& view, unsigned place, bool writes, const std::function<void()>& operation) {
    uint64_t uploaded = mockCuda().uploadedBytes;
    uint64_t downloaded = mockCuda().downloadedBytes;
    uint64_t direct = mockCuda().peerBytes;
    for (uint32_t n = 0; n < view.size(); ++n) {
      Element& element = elements_[view.place(n)];
      if (!element.isDiscarded && !(element.places & place)) {
        const bool isFromPeer = element.places == 4 && place == 8;
        direct += isFromPeer ? 4 : 0;
        uploaded += place & kGpus && !isFromPeer ? 4 : 0;
        downloaded += element.places & ~kGpus || isFromPeer ? 0 : 4;
        element.places |= place;
      }
      if (writes)
        element = {element.value, place, false};
    }
    operation();
    if (!withCopies_) {
      EXPECT_EQ(mockCuda().uploadedBytes, uploaded);
      EXPECT_EQ(mockCuda().downloadedBytes, downloaded);
      EXPECT_EQ(mockCuda().peerBytes, direct);
    }
  }

  /// Calls `start` with or without an event, and waits.
  void complete(const std::function<reamp_status(reamp_event**)>& start) {
    reamp_event* event = nullptr;
    check(start(pick(2) ? &event : nullptr));
    if (event)
      check(reamp_event_get(event));
    reamp_event_release(event);
  }

  void update(const View& view, const Location& location) {
    uint32_t add = random_();
    expectAccess(view, location.place, true, [&] { check(launchScale(location.queue, view, view, add)); });
    for (uint32_t n = 0; n < view.size(); ++n)
      if (std::optional<uint32_t>& value = elements_[view.place(n)].value)
        value = 3 * *value + add;
  }

  void readInKernel(const View& view, const Location& location) {
    View result = View::homeless(view.extent);
    expectAccess(view, location.place, false, [&] { check(launchScale(location.queue, view, result, 0)); });
    // The launch stays queued while the source moves on.
    auto before = elements_;
    update(views_[0], locations_[pick(std::size(locations_))]);
    Values values = result.read();
    for (uint32_t n = 0; n < view.size(); ++n)
      if (std::optional<uint32_t> value = before[view.place(n)].value)
        ASSERT_EQ(values[n], 3 * *value);
  }

  void accessOnHost(const View& view, bool writes) {
    Values values(view.size());
    expectAccess(view, kHost, writes, [&] {
      for (uint32_t n = 0; n < view.size(); ++n)
        values[n] = view.at(n, writes);
    });
    expectValues(view, values);
    for (uint32_t n = 0; writes && n < view.size(); ++n)
      elements_[view.place(n)].value = view.at(n) = random_();
  }

  void synchronize(const View& view, const Location& location) {
    bool toHome = home_ != Nowhere && pick(2);
    bool writes = pick(2);
    bool leavesItQueued = pick(3) == 0;
    auto start = [&](reamp_event** event) {
      return reamp_view_synchronize(view.ref(), toHome ? nullptr : location.queue,
                                    writes ? REAMP_ACCESS_READ_WRITE : REAMP_ACCESS_READ, event);
    };
    expectAccess(view, toHome ? homePlace() : location.place, writes, [&] {
      reamp_event* event = nullptr;
      leavesItQueued ? check(start(&event)) : complete(start);
      reamp_event_release(event);
    });
    for (uint32_t n = 0; toHome && home_ == HostMemory && !leavesItQueued && n < view.size(); ++n)
      ASSERT_EQ(memory_[view.place(n)], elements_[view.place(n)].value.value_or(memory_[view.place(n)]));
  }

  void discard(const View& view) {
    check(reamp_view_discard(view.ref()));
    for (uint32_t n = 0; n < view.size(); ++n)
      elements_[view.place(n)] = {std::nullopt, elements_[view.place(n)].places, true};
  }

  void refresh(const View& view) {
    if (home_ == HostMemory)
      for (const Location& location : locations_)
        check(reamp_queue_wait(location.queue));
    check(reamp_view_refresh(view.ref()));
    for (uint32_t n = 0; home_ != Nowhere && n < view.size(); ++n) {
      Element& element = elements_[view.place(n)];
      element = {std::nullopt, homePlace(), false};
      if (home_ == HostMemory)
        element.value = memory_[view.place(n)] = random_();
    }
  }

  View otherData(Index extent) {
    reamp_queue* queue = locations_[pick(std::size(locations_))].queue;
    return pick(3) == 0 ? View::homeless(extent)
           : pick(2)    ? View::array(queue, extent)
                        : View::staging(queue, extent);
  }

  void copyOut(const View& view) {
    Values values(view.size());
    View other = otherData(view.extent);
    bool isDirect = pick(2);
    if (!isDirect)
      complete([&](reamp_event** event) { return reamp_copy(view.ref(), other.ref(), event); });
    complete([&](reamp_event** event) {
      return reamp_copy_to_host((isDirect ? view : other).ref(), values.data(), event);
    });
    expectValues(view, values);
  }

  void copyIn(const View& view) {
    bool isDirect = pick(2);
    Values values = sequence(isDirect ? pick(view.size() + 1) : view.size(), random_());
    View other = otherData(view.extent);
    other.write(values);
    complete([&](reamp_event** event) {
      return isDirect ? reamp_copy_from_host(values.data(), values.size(), view.ref(), event)
                      : reamp_copy(other.ref(), view.ref(), event);
    });
    other.at(0) = 0;
    for (uint32_t n = 0; n < values.size(); ++n)
      elements_[view.place(n)] = {values[n], 0, false};
  }

  void copyWithin(const View& from) {
    if (from.extent[2] > kShape[2])
      return;
    View to = root_.section(randomOrigin(root_, from.extent), from.extent);
    complete([&](reamp_event** event) { return reamp_copy(from.ref(), to.ref(), event); });
    auto before = elements_;
    for (uint32_t n = 0; n < from.size(); ++n)
      elements_[to.place(n)] = before[from.place(n)];
  }

  std::mt19937 random_;
  bool withCopies_;
  Home home_;
  Location locations_[5] = {{queueOf("simd"), kHost},
                            {queueOf("checked"), kChecked},
                            {gpuQueue(0), 4},
                            {nullptr, 4},
                            {gpuQueue(1), 8}};
  Values memory_ = sequence(kSize);
  std::array<Element, kSize> elements_;
  View root_;
  std::vector<View> views_;
};

void runModels(bool withCopies) {
  for (unsigned seed = 0; seed < seedCount() && !testing::Test::HasFailure(); ++seed) {
    Model model(seed, withCopies);
    for (int step = 0; step < 150 && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
      model.step();
    }
    model.finish();
  }
}

TEST(Coherence, MovesExactlyWhatIsStale) {
  runModels(false);
}

TEST(Coherence, AgreesWithAPlainArray) {
  runModels(true);
}

} // namespace
} // namespace reamp::test
