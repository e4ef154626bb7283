#pragma once

#include "runtime/devices/d3d11/queries.h"
#include "runtime/devices/d3d11/raw_buffer.h"

#include <deque>
#include <map>

namespace reamp::runtime::d3d11 {

/// Bytes on their way to the host. The GPU copies them into staging buffers, which the host may read only
/// while they are mapped. So whoever waits for them does the rest. Each member takes the context's lock.
class Downloads {
public:
  explicit Downloads(Context& context) : context_(context) {}

  void add(const RawBuffer& from, char* to, const Transfer& transfer, Completion completion);

  /// The number of pieces so far.
  uint64_t count() const { return count_; }
  /// Delivers that many, and waits if it must.
  void deliver(uint64_t count);

private:
  struct Piece {
    Com<ID3D11Buffer> staging;
    uint32_t capacity;
    char* to;
    Transfer unpacking;
    std::shared_ptr<Query> arrival;
  };

  void addPiece(const RawBuffer& from, char* to, const Transfer& piece, bool keepsGaps);
  Com<ID3D11Buffer> takeStaging(uint32_t capacity);
  void deliverOldest();

  Context& context_;
  std::deque<Piece> pending_;
  std::atomic<uint64_t> count_{0};
  std::multimap<uint32_t, Com<ID3D11Buffer>> idle_;
};

} // namespace reamp::runtime::d3d11
