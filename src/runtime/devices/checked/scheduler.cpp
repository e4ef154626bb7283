#include "runtime/devices/checked/scheduler.h"

#include "runtime/device/host_device.h"
#include "runtime/devices/checked/fiber.h"
#include "runtime/devices/checked/inspector.h"
#include "runtime/devices/checked/warp.h"
#include "runtime/support/per_thread.h"

#include <bit>

namespace reamp::runtime::checked {
namespace {

class Scheduler {
public:
  Scheduler(const Launch& launch, const CheckedProgram& program)
      : program_(program), wording_(launch, program.code), findings_(wording_, program.printed),
        order_(launch.image, launch.arguments), inspector_(launch, program.code, order_, wording_, findings_),
        members_(volumeOf(order_.tileSize())), mayEndEarly_(launch.image.language == image::Language::Cuda) {
    for (uint32_t local = 0; local < members_.size(); ++local) {
      members_[local].thread = {&kHooks, launch.arguments, inspector_.areas(), {}, {}, {}};
      std::ranges::copy(positionIn(order_.tileSize(), local), members_[local].thread.local);
    }
    if (has(Kind::Fence))
      order_.expectFences();
  }

  void run() {
    running = this;
    const bool waits = has(Kind::Barrier) || has(Kind::Warp);
    stacks_.reserve(waits ? members_.size() : 1, program_.code.scratchSize);
    if (waits) {
      forEachTile([&] { runWithBarriers(); });
    } else {
      // The caller's stack may be too small for the kernel's variables.
      const std::function<void()> all = [&] { forEachTile([&] { runWithoutBarriers(); }); };
      Fiber fiber;
      fiber.start(stacks_[0], all);
      fiber.resume();
    }
    findings_.conclude();
  }

private:
  using Kind = image::Site::Kind;

  /// A thread of the present tile.
  struct Member {
    image::checked::Thread thread{};
    Fiber fiber;
    uint32_t barrier = 0; ///< The site at which it waits.
    bool hasAborted = false;
  };

  bool has(Kind kind) const { return std::ranges::count(program_.code.sites, kind, &image::Site::kind) != 0; }

  void forEachTile(const auto& runTile) {
    const Size3 counts = order_.tileCounts();
    const Size3 size = order_.tileSize();
    for (uint32_t z = 0; z < counts[2]; ++z) {
      for (uint32_t y = 0; y < counts[1]; ++y) {
        for (uint32_t x = 0; x < counts[0]; ++x) {
          const Size3 tile{x, y, z};
          for (Member& member : members_) {
            for (unsigned axis = 0; axis < 3; ++axis) {
              member.thread.tile[axis] = tile[axis];
              member.thread.global[axis] = tile[axis] * size[axis] + member.thread.local[axis];
            }
          }
          order_.beginTile();
          inspector_.beginTile();
          runTile();
        }
      }
    }
  }

  uint32_t placeOf(const Member& member) const { return &member - members_.data(); }

  void select(Member& member) {
    current_ = &member;
    order_.runThread(placeOf(member));
  }

  void runWithoutBarriers() {
    for (Member& member : members_) {
      select(member);
      program_.entry(&member.thread);
    }
  }

  void runWithBarriers() {
    const std::function<void()> body = [this] { program_.entry(&current_->thread); };
    for (Member& member : members_) {
      member.fiber.start(stacks_[placeOf(member)], body);
      member.hasAborted = false;
    }
    for (;;) {
      for (size_t first = 0; first < members_.size(); first += image::kWarpSize)
        runWarp(first, std::min<size_t>(members_.size() - first, image::kWarpSize));
      const auto waiting =
          std::ranges::find_if(members_, [](const Member& member) { return !member.fiber.hasEnded(); });
      if (waiting == members_.end())
        return;
      order_.passBarrier(checkBarrier(*waiting));
    }
  }

  /// Until each of its lanes has ended or waits at a barrier.
  void runWarp(size_t first, size_t count) {
    for (uint32_t ready = ~0U;; order_.passWarpOperation()) {
      uint32_t alive = 0;
      for (size_t lane = 0; lane < count; ++lane) {
        Member& member = members_[first + lane];
        if (ready >> lane & 1 && !member.fiber.hasEnded()) {
          select(member);
          member.fiber.resume();
        }
        alive |= member.fiber.hasEnded() ? 0 : 1U << lane;
      }
      if (!warp_.isWaiting())
        return;
      const Warp::Meeting meeting = warp_.meet(alive, program_.code.sites);
      ready = meeting.lanes;
      select(members_[first + std::countr_zero(ready)]);
      if (meeting.missing != 0)
        findings_.add({Fault::Barrier, 0, meeting.site, meeting.site}, [&] {
          return concat(inspector_.headline("divergent warp operation", meeting.site),
                        ": its mask names lane ", std::countr_zero(meeting.missing),
                        ", which waits elsewhere");
        });
    }
  }

  uint32_t joinWarp(const Warp::Request& request) {
    const uint32_t lane = placeOf(*current_) % image::kWarpSize;
    warp_.arrive(lane, request);
    current_->fiber.suspend();
    return warp_.resultOf(lane);
  }

  /// Returns what the barrier fences.
  uint32_t checkBarrier(Member& waiting) {
    const auto stray = std::ranges::find_if(members_, [&](const Member& member) {
      return member.fiber.hasEnded() ? !member.hasAborted && !mayEndEarly_
                                     : member.barrier != waiting.barrier;
    });
    if (stray == members_.end())
      return program_.code.sites[waiting.barrier].detail;
    select(waiting);
    const bool hasEnded = stray->fiber.hasEnded();
    findings_.add({Fault::Barrier, 0, waiting.barrier, hasEnded ? waiting.barrier : stray->barrier}, [&] {
      return concat(inspector_.headline("divergent barrier", waiting.barrier), ": ",
                    wording_.thread(order_.threadOf(order_.segmentOf(placeOf(*stray)))), " of the same tile ",
                    hasEnded ? "has ended without reaching it"
                             : "waits at another, at " + wording_.line(stray->barrier));
    });
    return Fences::OfTile | Fences::OfBuffers;
  }

  void reach(uint32_t site) {
    const image::Site& place = program_.code.sites[site];
    if (place.kind == Kind::Barrier) {
      current_->barrier = site;
      current_->fiber.suspend();
    } else if (place.kind == Kind::Fence) {
      order_.noteFence(place.detail);
    } else if (place.kind == Kind::Abort) {
      current_->hasAborted = true;
    } else {
      findings_.add({Fault::Division, 0, site, site},
                    [&] { return inspector_.headline("integer division by zero", site); });
    }
  }

  [[gnu::tls_model("initial-exec")]] static inline thread_local Scheduler* running = nullptr;
  static const image::checked::Hooks kHooks;

  const CheckedProgram& program_;
  Wording wording_;
  Findings findings_;
  ThreadOrder order_;
  Inspector inspector_;
  Stacks& stacks_ = perThread<Stacks>();
  std::vector<Member> members_;
  bool mayEndEarly_; ///< Whether a barrier does not wait for threads that have ended.
  Warp warp_;
  Member* current_ = nullptr;
};

const image::checked::Hooks Scheduler::kHooks = {
    .access = [](const Area* area, char* address,
                 uint32_t site) { return running->inspector_.access(*area, address, site); },
    .copy =
        [](const Area* toArea, char* to, uint32_t writingSite, const Area* fromArea, char* from,
           uint32_t readingSite, uint64_t size) {
          running->inspector_.copy(*toArea, to, writingSite, *fromArea, from, readingSite, size);
        },
    .fill =
        [](const Area* area, char* address, uint32_t site, uint32_t byte, uint64_t size) {
          running->inspector_.fill(*area, address, site, static_cast<char>(byte), size);
        },
    .badIndex =
        [](const Area* area, const int64_t* numbers, uint32_t rank, uint32_t isOfView, uint32_t site) {
          running->inspector_.badIndex(*area, {numbers, rank}, {numbers + rank, rank}, isOfView != 0, site);
        },
    .reach = [](uint32_t site) { running->reach(site); },
    .areaOf = [](uint64_t storedPointer, const Area* own,
                 uint32_t count) { return running->inspector_.areaOf(storedPointer, {own, count}); },
    .warp = [](uint32_t site, uint32_t mask, uint32_t value,
               uint32_t lane) { return running->joinWarp({site, mask, value, lane}); },
};

} // namespace

void runChecked(const Launch& launch) {
  Scheduler(launch, static_cast<const CheckedProgram&>(launch.program)).run();
}

} // namespace reamp::runtime::checked
