// How the host learns that commands have finished, and when.
#pragma once

#include "runtime/devices/d3d11/context.h"

#include <chrono>

namespace reamp::runtime::d3d11 {

/// Its members need the context's lock, except where they wait.
class Query {
public:
  Query(Context& context, D3D11_QUERY kind);

  void begin() { context_.commands().Begin(query_.get()); }
  void end() { context_.commands().End(query_.get()); }

  /// As Fence::wait, and stores the answer.
  template <class Answer>
  bool await(uint64_t nanoseconds, Answer& answer) const {
    return await(nanoseconds, &answer, sizeof answer);
  }
  bool await(uint64_t nanoseconds, void* answer = nullptr, UINT size = 0) const;

private:
  Context& context_;
  Com<ID3D11Query> query_;
};

/// A reading of the GPU's clock.
class Reading {
public:
  /// As Timestamp::since. It takes the context's lock.
  int64_t since(const Reading& earlier) const;

private:
  friend class Clock;
  Reading(Context& context, std::shared_ptr<Query> bracket);

  Query ticks_;
  std::shared_ptr<Query> bracket_;
  std::chrono::steady_clock::time_point onHost_ = std::chrono::steady_clock::now();
};

/// Ticks have a frequency only inside the bracket of a disjoint query. Commands whose times overlap share
/// one.
class Clock {
public:
  explicit Clock(Context& context) : context_(context) {}

  /// Needs the context's lock.
  Reading read(Edge edge);

private:
  Context& context_;
  std::shared_ptr<Query> bracket_;
  unsigned openCommands_ = 0;
};

} // namespace reamp::runtime::d3d11
